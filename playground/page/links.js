// A link is the page's address, then `#work=` and the stored form, deflated and in base64url.
// A browser never sends that part of an address to the server.

import { MAX_BYTES, Refusal, read, written } from "./format.js";

const PREFIX = "#work=";

/** That part of an address, or "". An email may have put a full stop or a bracket after it. */
export const linkIn = (hash) => hash.match(`^${PREFIX}[\\w-]*`)?.[0] ?? "";

export async function linkTo(work) {
  const text = new Blob([written(work)]);
  if (text.size > MAX_BYTES) throw new Refusal(`the files are over ${MAX_BYTES / 1e6} MB in all`);
  const packed = await new Response(
    text.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const base64 = btoa(
    Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""),
  );
  return new URL(
    PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""),
    location,
  ).href;
}

export async function workIn(link) {
  const chunks = [];
  try {
    const base64 = link.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const packed = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
    const reader = packed.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    for (let size = 0, chunk; (chunk = (await reader.read()).value); chunks.push(chunk)) {
      if ((size += chunk.length) > MAX_BYTES)
        throw new Refusal(`it holds over ${MAX_BYTES / 1e6} MB`);
    }
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : new Refusal("it is cut short or damaged; copy the whole of it");
  }
  return read(await new Blob(chunks).text());
}

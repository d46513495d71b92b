// Downloads the large parts, each once, and holds their files as blobs for every worker to use.

import { byId } from "./dom.js";

const PARTS = JSON.parse(byId("parts").textContent);
const TITLES = { python: "Python", numpy: "NumPy", gecode: "Gecode" };
const TYPES = { js: "text/javascript", mjs: "text/javascript", wasm: "application/wasm" };
const PATIENCE = 30_000; // milliseconds with no byte

export class DownloadFailure extends Error {}

export class Downloads {
  blobs = {}; // by the file's name
  #started = {}; // a promise for each part

  /** `onProgress` gets a sentence, and the share done. */
  constructor(onProgress) {
    this.onProgress = onProgress;
  }

  /** After a failure, the next call fetches the files that are still missing. */
  get(part) {
    this.#started[part] ??= this.#download(part).catch((error) => {
      delete this.#started[part];
      throw error;
    });
    return this.#started[part];
  }

  async #download(part) {
    const files = PARTS[part].filter((file) => !this.blobs[file.name]);
    const total = files.reduce((sum, file) => sum + file.size, 0);
    const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
    const giveUp = new AbortController();
    let received = 0;
    let timer;
    const count = (bytes) => {
      if (giveUp.signal.aborted) return;
      received += bytes;
      this.onProgress(
        `Downloading ${TITLES[part]}: ${megabytes(received)} of ${megabytes(total)} MB`,
        received / total,
      );
      clearTimeout(timer);
      timer = setTimeout(
        () => giveUp.abort(new DownloadFailure("the server stopped answering")),
        PATIENCE,
      );
    };
    try {
      count(0);
      await Promise.all(
        files.map(
          async (file) => (this.blobs[file.name] = await unpacked(file, count, giveUp.signal)),
        ),
      );
    } catch (error) {
      const cause =
        error instanceof DownloadFailure
          ? error.message
          : "the connection failed, or a file came damaged";
      throw new DownloadFailure(`${TITLES[part]} could not be downloaded: ${cause}.`, {
        cause: error,
      });
    } finally {
      giveUp.abort();
      clearTimeout(timer);
    }
  }
}

async function unpacked({ name, path }, count, signal) {
  const response = await fetch(path, { signal });
  if (!response.ok) {
    const advice = response.status === 404 ? "; if the site has been updated, reload the page" : "";
    throw new DownloadFailure(`the server answered ${response.status}${advice}`);
  }
  const counting = new TransformStream({
    transform(chunk, next) {
      count(chunk.length);
      next.enqueue(chunk);
    },
  });
  const stream = response.body.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip"));
  return new Blob([await new Response(stream).arrayBuffer()], {
    type: TYPES[name.split(".").at(-1)],
  });
}

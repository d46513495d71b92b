// Runs each command in a worker of its own, which is then ended. So Stop always works, and no run
// can leave anything behind for the next. The next worker starts as soon as one ends, and not
// sooner, since starting it would slow a race down.

import { Downloads } from "./downloads.js";

export class Crash extends Error {}

export class Python {
  #next = null; // the promise of a worker that is ready
  #compiled = {}; // while we hold a module, the browser keeps its optimised code for the next worker

  /** `onStatus` gets a sentence, and the share done if that is known. */
  constructor(onStatus) {
    this.onStatus = onStatus;
    this.downloads = new Downloads(onStatus);
  }

  ready() {
    this.#next ??= this.#started().catch((error) => {
      this.#next = null;
      throw error;
    });
    return this.#next;
  }

  /** The report of worker/commands.py. `onProgress` gets "" as it starts, and null if it must wait. */
  async run(command, files, signal, onProgress) {
    for (;;) {
      const worker = await unlessStopped(this.ready(), signal);
      const { blobs, parts } = this.downloads;
      this.#next = null;
      onProgress("");
      const answering = answerTo(
        worker,
        { request: JSON.stringify({ command, files }), blobs, parts },
        onProgress,
      );
      const answer = await unlessStopped(answering, signal).finally(() => end(worker));
      if (!this.downloads.lacks(answer.need)) return JSON.parse(answer.report);
      onProgress(null);
      await unlessStopped(this.downloads.get(answer.need), signal);
    }
  }

  async #started() {
    await this.downloads.get("python");
    this.onStatus("Starting Python…");
    const { blobs } = this.downloads;
    for (const name of Object.keys(blobs).filter((name) => name.endsWith(".wasm"))) {
      this.#compiled[name] ??= await WebAssembly.compileStreaming(new Response(blobs[name]));
    }
    this.script ??= URL.createObjectURL(blobs["worker.js"]);
    const worker = new Worker(this.script, { type: "module" });
    try {
      await answerTo(worker, { blobs });
    } catch (error) {
      end(worker);
      throw error;
    }
    return worker;
  }
}

function answerTo(worker, message, onProgress = () => {}) {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => {
      if (typeof data?.progress === "string") onProgress(data.progress);
      else if (data?.crash) reject(new Crash(String(data.crash)));
      else resolve(data ?? {});
    };
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Crash(event.message ?? "its worker could not start"));
    };
    worker.postMessage(message);
  });
}

function end(worker) {
  worker.onmessage = worker.onerror = null;
  worker.terminate();
}

function unlessStopped(promise, signal) {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
    promise.then(resolve, reject);
  });
}

// Runs Gecode in a worker of MiniZinc's, and gives the lines that the minizinc program would print.

import { Model, init } from "minizinc";

const WARM_UP =
  'include "alldifferent.mzn"; array[1..3] of var 1..3: x; constraint alldifferent(x);';
const ENDINGS = {
  ALL_SOLUTIONS: "==========",
  OPTIMAL_SOLUTION: "==========",
  UNSATISFIABLE: "=====UNSATISFIABLE=====",
};

export class Gecode {
  constructor(addressOf) {
    this.addressOf = addressOf;
  }

  /** Its first search is far slower than the rest, so that one is made here, before any is timed. */
  load() {
    this.loading ??= init({
      workerURL: this.addressOf("minizinc-worker.js"),
      wasmURL: this.addressOf("minizinc.wasm"),
      dataURL: this.addressOf("minizinc.data"),
      numWorkers: 1,
    }).then(() => solving(WARM_UP, 0, true));
    return this.loading;
  }

  solve(text, seed, wantsAll) {
    return new Search(solving(text, seed, wantsAll));
  }
}

function solving(text, seed, wantsAll) {
  const model = new Model();
  model.addString(text);
  const options = { solver: "gecode", "random-seed": seed, "all-solutions": wantsAll };
  return model.solve({ jsonOutput: false, options });
}

class Search {
  #lines = [];
  #wake = () => {};

  constructor(solving) {
    this.cancel = () => solving.cancel();
    solving.on("solution", ({ output }) => this.#add(output.default.trim()));
    solving.on("status", ({ status }) => this.#add(ENDINGS[status] ?? status));
    solving.on("error", ({ message }) => this.#add(`Error: ${message}`));
    solving.on("exit", () => this.#add(undefined)); // which is None to Python
  }

  /** Those that have come since the last call. If none have, it waits for up to `seconds`. */
  async newLines(seconds) {
    if (!this.#lines.length) {
      await new Promise((resolve) => {
        this.#wake = resolve;
        setTimeout(resolve, 1000 * seconds);
      });
    }
    return this.#lines.splice(0);
  }

  #add(line) {
    this.#lines.push(line);
    this.#wake();
  }
}

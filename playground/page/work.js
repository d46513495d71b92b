// The files and the settings. Every change goes through here, and is announced as "change".

import { models, program } from "./site.json";
import { DEFAULTS } from "./format.js";

export const builtIn = (name) => models.find((model) => model.name === name);

export function firstWork() {
  const settings = structuredClone(DEFAULTS);
  settings.program = program.name;
  settings.solvers.unshift(program.name);
  return { files: [{ ...program, pane: "program" }], settings };
}

export class Work extends EventTarget {
  constructor(stored) {
    super();
    this.replaceWith(stored);
  }

  replaceWith({ files, settings }) {
    Object.assign(this, { files, settings });
    this.#mend();
    this.dispatchEvent(new Event("show"));
  }

  /** Call it now, and whenever anything is different. */
  watch(listener) {
    this.addEventListener("show", listener);
    listener();
  }

  file(name) {
    return this.files.find((file) => file.name === name);
  }

  /** What a pane shows: a file, a built-in model, or nothing. */
  shownIn(pane) {
    const name = this.settings[pane];
    return this.file(name) ?? (pane === "model" ? builtIn(name) : undefined);
  }

  namesIn(pane) {
    return this.files.filter((file) => file.pane === pane).map((file) => file.name);
  }

  get ownSolvers() {
    return this.namesIn("program").filter((name) => name.endsWith(".py"));
  }

  set(changes) {
    Object.assign(this.settings, changes);
    this.#mend();
    this.dispatchEvent(new Event("change"));
    this.dispatchEvent(new Event("show"));
  }

  open(pane, name) {
    if (pane === "program" || name === this.settings.model) return this.set({ [pane]: name });
    // One model's clues mean nothing to the next, and a program for boards cannot do a Sudoku.
    const isNoBoard = builtIn(name) && !builtIn(name).board;
    const solvers = this.settings.solvers.filter((solver) => !(isNoBoard && this.file(solver)));
    this.set({ model: name, parameters: {}, given: "", block: "", file: "", solvers });
  }

  /** An edit to a built-in model goes into a copy of it. */
  edit(pane, text) {
    const shown = this.shownIn(pane);
    if (this.files.includes(shown)) {
      shown.text = text;
      return this.set({});
    }
    const name = this.freeName(shown.file);
    this.files.push({ name, pane, text });
    this.set({ [pane]: name });
  }

  /** If another text had that name, it is kept, and this gives its new name. */
  add(name, pane, text) {
    const old = this.file(name);
    if (old?.text === text && old.pane === pane) return null;
    if (old) old.name = this.freeName(name);
    this.files.push({ name, pane, text });
    this.set({});
    return old?.name;
  }

  rename(old, name) {
    const renamed = (value) => (value === old ? name : value);
    const { program, model, file, solveWith, solvers } = this.settings;
    this.file(old).name = name;
    this.set({
      program: renamed(program),
      model: renamed(model),
      file: renamed(file),
      solveWith: renamed(solveWith),
      solvers: solvers.map(renamed),
    });
  }

  remove(name) {
    const { solvers, solveWith } = this.settings;
    this.files = this.files.filter((file) => file.name !== name);
    this.set({
      solvers: solvers.filter((other) => other !== name),
      solveWith: solveWith === name ? "" : solveWith,
    });
  }

  /** `mine.py`, or else `mine_2.py`. */
  freeName(name) {
    const [, stem, suffix] = name.match(/^(.+?)(\.[^.]{1,9})?$/u);
    let free = name;
    for (let number = 2; this.file(free); number++) {
      free = `${[...stem].slice(0, 60).join("")}_${number}${suffix ?? ""}`;
    }
    return free;
  }

  /** No setting may name a file that is not there. */
  #mend() {
    const { settings } = this;
    if (this.file(settings.program)?.pane !== "program")
      settings.program = this.namesIn("program")[0] ?? "";
    if (this.file(settings.model)?.pane !== "model" && !builtIn(settings.model))
      settings.model = DEFAULTS.model;
    if (!this.file(settings.file)) settings.file = "";
  }
}

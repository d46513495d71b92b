// The stored form of a piece of work, which links and the browser's storage share:
//
//   {"version": 1, "files": [{"name", "pane", "text"}], "settings": {...}}
//
// A setting that is missing has its default, so adding one needs no new version.

export const VERSION = 1;
export const MAX_BYTES = 2_000_000;
export const PANES = ["program", "model"];

export const DEFAULTS = {
  program: "", // the file that is open in each pane; a model may be a built-in one instead
  model: "queens",
  parameters: {},
  given: "",
  block: "",
  file: "",
  solvers: ["backtracker", "python-constraint"],
  ticksByModel: {}, // the files among `solvers` when each model was left, with commas between
  others: "",
  first: false,
  unique: false,
  repeat: "3",
  timeLimit: "",
  solveWith: "",
  like: "",
  lesson: "",
  command: "",
};

/** Its message can be shown as it is. */
export class Refusal extends Error {}

// A comma or a plus would split the name in --solver, and a first dash would make it an option.
const NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]{0,79}$/u;

export const isName = (name) => typeof name === "string" && NAME.test(name);

export function asName(text) {
  const name = text
    .trim()
    .replace(/[^\p{L}\p{M}\p{N}_.-]+/gu, "_")
    .slice(-79);
  return isName(name) ? name : `_${name}`;
}

export const written = ({ files, settings }) =>
  JSON.stringify({ version: VERSION, files, settings });

export function read(text) {
  let work;
  try {
    work = JSON.parse(text);
  } catch {
    throw new Refusal("it is damaged");
  }
  if (work?.version > VERSION) throw new Refusal("it is from a newer version of the playground");
  if (work?.version !== VERSION || !areFiles(work.files)) throw new Refusal("it is damaged");
  const settings = Object.entries(DEFAULTS).map(([key, usual]) => {
    const value = work.settings?.[key] ?? structuredClone(usual);
    if (!isLike(value, usual)) throw new Refusal(`its setting "${key}" is damaged`);
    return [key, value];
  });
  const files = work.files.map(({ name, pane, text }) => ({ name, pane, text }));
  return { files, settings: Object.fromEntries(settings) };
}

function areFiles(files) {
  const isFile = (file) =>
    isName(file?.name) && PANES.includes(file.pane) && typeof file.text === "string";
  return (
    Array.isArray(files) &&
    files.every(isFile) &&
    new Set(files.map((f) => f.name)).size === files.length
  );
}

function isLike(value, usual) {
  if (typeof value !== typeof usual || Array.isArray(value) !== Array.isArray(usual)) return false;
  return (
    typeof value !== "object" || Object.values(value).every((item) => typeof item === "string")
  );
}

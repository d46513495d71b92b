// ESLint's recommended rules, for the replay's scripts and the playground's.
// .ci/run installs ESLint and runs it.
const { readdirSync, readFileSync } = require("node:fs");
const js = require("@eslint/js");
const globals = require("globals");

// The page joins its scripts into one, so what each declares at the top is there for the others.
const folder = "queenslab/replay/web";
const shared = readdirSync(folder)
  .filter((name) => name.endsWith(".js"))
  .map((name) => readFileSync(`${folder}/${name}`, "utf8"))
  .flatMap((source) => [...source.matchAll(/^(?:const|let|class|function\*?) (\[.+?\]|\w+)/gm)])
  .flatMap((declaration) => declaration[1].match(/\w+/g));

module.exports = [
  {
    files: [`${folder}/*.js`],
    languageOptions: {
      sourceType: "script",
      globals: { ...globals.browser, ...Object.fromEntries(shared.map((name) => [name, true])) },
    },
    rules: {
      ...js.configs.recommended.rules,
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-unused-vars": ["error", { vars: "local" }],
    },
  },
  ...[
    ["playground/page/*.js", { ...globals.browser, ...globals.worker }],
    ["playground/*.mjs", globals.node],
  ].map(([files, known]) => ({
    files: [files],
    languageOptions: { globals: known },
    rules: js.configs.recommended.rules,
  })),
];

// The driver for JavaScript: see leetcode.py. Node loads it before the student's file, a copy of
// which ends by handing us `queenslabEval`, to reach its names. It keeps to what Node.js 12 has.
const { writeFileSync } = require("fs");

const HAS_THE_FORM = 51;
const ANSWERS_AT_ONE = { solveNQueens: ['[["Q"]]', "[]"], totalNQueens: ["1", "0"] };

const mailbox = process.argv.pop();
const size = process.argv[2];
let prints = 0;

process.stdout.write = () => Boolean(++prints);
Object.defineProperty(process.argv, 2, { get: () => process.exit() }); // only a script wants it
process.once("beforeExit", mailbox === "--probe" ? probe : call);

function method() {
  for (const name of Object.keys(ANSWERS_AT_ONE)) {
    const places = [name, `module.exports.${name}`, `new Solution().${name}`, "module.exports"];
    for (const place of places) {
      try {
        const found = globalThis.queenslabEval(place);
        const isNamed = place.endsWith(name) || found.name === name;
        if (typeof found === "function" && found.length <= 1 && isNamed) {
          return { name, solve: globalThis.queenslabEval(`(n) => ${place}(n)`) };
        }
      } catch {
        // It is not there.
      }
    }
  }
}

// A file that prints by itself may be a script with one size built in, whose function only has
// LeetCode's name. Then it does not answer as LeetCode's would at n=1.
function probe() {
  const { name, solve } = method() || {};
  if (solve && (!prints || ANSWERS_AT_ONE[name].includes(JSON.stringify(solve(1))))) {
    process.exit(HAS_THE_FORM);
  }
}

function call() {
  let reply;
  try {
    prints = 0;
    const value = method().solve(Number(size));
    const isNumber = ["number", "bigint"].includes(typeof value); // JSON would make NaN null
    reply =
      value === undefined && prints
        ? JSON.stringify({ error: "it prints, and returns nothing", line: 0 })
        : `{"value": ${isNumber ? value : JSON.stringify(value) || null}}`;
  } catch (error) {
    const place = /program\.[cm]js:(\d+)/.exec(error && error.stack);
    reply = JSON.stringify({ error: String(error), line: place ? Number(place[1]) : 0 });
  }
  writeFileSync(mailbox, reply);
  process.exit();
}

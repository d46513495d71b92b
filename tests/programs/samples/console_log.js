// Logs one array of all the boards, which Node wraps over many lines.
const n = Number(process.argv[2]);
let boards = [[]];
for (let row = 0; row < n; row++) {
  boards = boards.flatMap((q) =>
    [...Array(n).keys()]
      .filter((col) => q.every((c, r) => c !== col && Math.abs(c - col) !== row - r))
      .map((col) => [...q, col]),
  );
}
console.log(boards);

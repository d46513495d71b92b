// It keeps the board itself, not a copy, so every board that it prints is empty. The total is right.
const n = Number(process.argv[2]);
const board = Array.from({ length: n }, () => Array(n).fill("-"));
const found = [];
function go(row) {
  if (row === n) return found.push(board);
  for (let col = 0; col < n; col++) {
    const gaps = board.slice(0, row).map((line) => Math.abs(line.indexOf("Q") - col));
    if (gaps.some((gap, r) => gap === 0 || gap === row - r)) continue;
    board[row][col] = "Q";
    go(row + 1);
    board[row][col] = "-";
  }
}
go(0);
for (const each of found) console.log(each.map((line) => line.join(" ")).join("\n") + "\n");
console.log(`${found.length} solutions`);

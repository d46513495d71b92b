// The lines on a board: from a square to the piece that rules it out, and the backtracker's scans.

const RIM = 0.35; // a line starts this far from its square's centre, so as not to hide what is there

/**
 * `from` and `to` are each a [variable, value], and `wraps` has the diagonals that the rule wraps.
 * A solid line keeps to the row, column or diagonal that they share. Any other link is dotted.
 */
function attackLine(grid, from, to, wraps) {
  const { names } = grid;
  const [start, end] = [centre(grid.box(...from)), centre(grid.box(...to))];
  if (String(start) === String(end)) return [];
  if (names.kind(from[0]) === "named") return [curvedLine(start, end)];
  const [[layer, row, col], [toLayer, toRow, toCol]] = [names.square(...from), names.square(...to)];
  if (layer !== toLayer) return [curvedLine(start, end)];

  const [down, right, cols] = [toRow - row, toCol - col, names.board.columns.length];
  const joining = wraps.filter((across) => down && (across * down - right) % cols === 0);
  if (joining.length && !joining.some((across) => across * down === right)) {
    return wrappedLine(start, { col, cols, down, across: joining[0] });
  }
  const isStraight = !down || !right || Math.abs(down) === Math.abs(right);
  return [isStraight ? straightLine(start, end) : curvedLine(start, end)];
}

function offCentre([x1, y1], [x2, y2]) {
  const share = (RIM * CELL) / Math.max(Math.abs(x2 - x1), Math.abs(y2 - y1));
  return [x1 + (x2 - x1) * share, y1 + (y2 - y1) * share];
}

function straightLine(start, end) {
  return svg("path", { d: `M${offCentre(start, end)}L${end}`, class: "attack" });
}

function curvedLine(start, end) {
  const [[x1, y1], [x2, y2]] = [start, end];
  const bend = [(x1 + x2) / 2 + (y2 - y1) / 5, (y1 + y2) / 2 - (x2 - x1) / 5];
  return svg("path", { d: `M${offCentre(start, bend)}Q${bend} ${end}`, class: "attack curved" });
}

/** Goes `down` rows along a diagonal, off one side of the board and in at the other. */
function wrappedLine([x, y], { col, cols, down, across }) {
  const [dx, dy] = [across * Math.sign(down), Math.sign(down)];
  const squares = Array.from({ length: Math.abs(down) + 1 }, (_, steps) => {
    const at = (((col + steps * dx) % cols) + cols) % cols;
    return [x + (at - col) * CELL, y + steps * dy * CELL];
  });
  const along = ([cx, cy], share) => [cx + share * dx * CELL, cy + share * dy * CELL];
  const strokes = squares.map((square, steps) => {
    const [first, last] = [steps === 0 ? RIM : -0.5, steps === squares.length - 1 ? 0 : 0.5];
    return `M${along(square, first)}L${along(square, last)}`;
  });
  const passed = squares.slice(1, -1).map(([cx, cy]) => (
    svg("rect", { ...box(cx - CELL / 2, cy - CELL / 2), class: "passed" })
  ));
  return [...passed, svg("path", { d: strokes.join(""), class: "attack" })];
}

/** An arrow `squares` long, up and `across`; only its head if the edge of the board is next. */
function arrow(from, across, squares) {
  const length = Math.max(squares - 0.2, 0.45) * CELL * Math.hypot(across, 1);
  return svg("path", {
    class: "ray",
    d: `M0 -12V${-length}m-4 6l4-6 4 6`,
    transform: `translate(${centre(from)}) rotate(${45 * across})`,
  });
}

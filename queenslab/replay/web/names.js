// What a variable and its values mean in this model: a row, a square, or just a name.

const MOST_NAMED = 6; // the rest are counted, and the board marks them all

const quoted = (rules) => listed(rules.map((rule) => `“${rule.name}”`));
const shortened = (name) => (name.length > 12 ? `${name.slice(0, 11)}…` : name);

class Names {
  constructor({ board, named, arrays, objective }) {
    Object.assign(this, { board, named, arrays, objective });
    const perRow = board?.onePerRow ? 1 : board?.columns.length;
    this.onBoard = board ? board.layers * board.rows * perRow : 0; // these variables come first
  }

  kind(variable) {
    if (variable >= this.onBoard) return "named";
    return this.board.onePerRow ? "row" : "square";
  }

  /** What scene.py says of a variable that is off the board. */
  about(variable) {
    return this.named[variable - this.onBoard];
  }

  /** The array that has this variable as a cell of its grid, if any. */
  arrayOf(variable) {
    return this.arrays.find(({ first, rows, cols }) => (
      variable !== null && first <= variable && variable < first + rows * cols
    ));
  }

  /** "7" or "red". */
  value(variable, value) {
    return String(this.about(variable)?.names?.[value] ?? value);
  }

  /** The same in a sentence, where a name such as "." needs quotation marks. */
  said(variable, value) {
    const text = this.value(variable, value);
    return /[\p{L}\p{N}]/u.test(text) ? text : `“${text}”`;
  }

  isClue(variable, value) {
    return this.about(variable)?.clue === value;
  }

  /** The [layer, row, col] that `variable = value` speaks of. */
  square(variable, value) {
    if (this.board.onePerRow) return [0, variable, value];
    const cols = this.board.columns.length;
    const line = Math.floor(variable / cols);
    return [Math.floor(line / this.board.rows), line % this.board.rows, variable % cols];
  }

  /** The piece that `variable = value` puts on the board, if any. */
  piece(variable, value) {
    if (this.kind(variable) === "named" || value === undefined) return undefined;
    return this.board.pieces[this.board.onePerRow ? 0 : value - 1];
  }

  squareName(variable, value) {
    const [layer, row, col] = this.square(variable, value);
    const name = this.board.columns[col] + (this.board.rows - row);
    return this.board.layers > 1 ? `${name} in layer ${layer + 1}` : name;
  }

  /** "row 5", "c6" or "carry". */
  variable(variable) {
    switch (this.kind(variable)) {
      case "row": return `row ${this.board.rows - variable}`;
      case "square": return this.squareName(variable);
      default: return this.about(variable).name;
    }
  }

  leavesEmpty(variable, value) {
    return this.kind(variable) === "square" && value === 0;
  }

  /** Whether `variable = value` is a piece on one of `squares`, such as the given ones. */
  standsOn(squares, variable, value) {
    if (!this.piece(variable, value)) return false;
    const [, row, col] = this.square(variable, value);
    return squares.some(([r, c]) => r === row && c === col);
  }

  /** "the queen on c6", "c6 empty" or "carry = 1". */
  choice(variable, value, article = "the") {
    if (this.kind(variable) === "named") {
      return `${this.variable(variable)} = ${this.said(variable, value)}`;
    }
    const piece = this.piece(variable, value);
    const square = this.squareName(variable, value);
    return piece ? `${article} ${piece.name} on ${square}` : `${square} empty`;
  }

  /** The same, short enough to label a node. */
  label(variable, value) {
    if (this.kind(variable) === "named") {
      return `${shortened(this.variable(variable))} = ${shortened(this.value(variable, value))}`;
    }
    return this.piece(variable, value) ? this.squareName(variable, value) : "";
  }
}

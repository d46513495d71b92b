// The part of a board that never changes: its squares, then a row of values for each variable
// that is off the board. It also says where each variable and value is drawn.

const CELL = 32; // the size of the pieces' outlines
const EDGE = 16; // room for coordinates
const WIDE = 5 * CELL; // the single cell of a variable with too many values to draw

class Grid {
  constructor(names) {
    this.names = names;
    const { board, named } = names;
    this.layers = Array.from({ length: board?.layers ?? 0 }, (_, at) => boardBlock(board, at));
    this.perTable = Math.max(12, Math.ceil(Math.sqrt(named.length * 12)));
    this.tables = [];
    for (let first = 0; first < named.length; first += this.perTable) {
      this.tables.push(tableBlock(named.slice(first, first + this.perTable)));
    }
    const blocks = [...this.layers, ...this.tables];
    Object.assign(this, arrange(blocks));
    const moved = ({ x, y }) => ({ transform: `translate(${x} ${y})` });
    this.cells = blocks.map((block) => svg("g", moved(block), ...block.parts));
    // A pale halo under each dark border shows it against pruned squares and a dark page.
    this.borders = this.layers.flatMap((layer) => ["halo", "border"].map((className) => (
      svg("path", { ...moved(layer), class: className, d: layer.borders })
    )));
  }

  /** The box of `variable = value`; with no value, that of the whole variable. */
  box(variable, value) {
    const { names } = this;
    if (names.kind(variable) === "named") {
      const index = variable - names.onBoard;
      const table = this.tables[Math.floor(index / this.perTable)];
      const { values } = names.named[index];
      const [x, y] = [table.x + table.indent, table.y + (index % this.perTable) * CELL];
      if (values && value !== undefined) return box(x + values.indexOf(value) * CELL, y);
      return box(x, y, rowWidth(values));
    }
    const [layer, row, col = 0] = names.square(variable, value);
    const { x, y } = this.layers[layer];
    const wholeRow = names.kind(variable) === "row" && value === undefined;
    const width = wholeRow ? names.board.columns.length * CELL : CELL;
    return box(x + EDGE + col * CELL, y + row * CELL, width);
  }
}

const box = (x, y, width = CELL) => ({ x, y, width, height: CELL });
const centre = ({ x, y, width }) => [x + width / 2, y + CELL / 2];
const rowWidth = (values) => (values ? values.length * CELL : WIDE);

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `bold 100px ${getComputedStyle(document.documentElement).fontFamily}`;

/** Measured, not counted: a W is three times as wide as an I, and fonts differ. */
const emsWide = (text) => ruler.measureText(text).width / 100;

/** Text in the middle of a box, made smaller if it would not fit. */
function caption(place, text, className, size = 16) {
  const [x, y] = centre(place);
  const fitted = Math.min(size, (0.88 * place.width) / emsWide(text));
  return svg("text", { x, y, class: className, "font-size": fitted }, text);
}

function cross({ x, y }, className) {
  return svg("path", { class: className, d: `M${x + 10} ${y + 10}l12 12m0-12l-12 12` });
}

function piece({ x, y }, { outline, white }, className) {
  const transform = `translate(${x} ${y})`;
  return svg("path", { d: outline, transform, class: `${className}${white ? " white" : ""}` });
}

function boardBlock({ layers, rows, columns, regions, given, blocked, pieces }, layer) {
  const at = (row, col) => box(EDGE + col * CELL, row * CELL);
  const [width, height] = [columns.length * CELL, rows * CELL];
  const colour = (row, col) => `rgb(${regions[row][col]})`;
  const parts = [];
  let borders = `M${EDGE} 0h${width}v${height}h${-width}z`;
  for (let row = 0; row < rows; row++) {
    columns.forEach((_, col) => {
      const place = at(row, col);
      if (!regions.length) {
        parts.push(svg("rect", { ...place, class: (row + col) % 2 ? "dark" : "light" }));
        return;
      }
      const fill = colour(row, col);
      parts.push(svg("rect", { ...place, class: "region", fill }));
      if (col && fill !== colour(row, col - 1)) borders += `M${place.x} ${place.y}v${CELL}`;
      if (row && fill !== colour(row - 1, col)) borders += `M${place.x} ${place.y}h${CELL}`;
    });
    parts.push(caption(box(-1, row * CELL, EDGE), rows - row, "coordinate", 12));
  }
  const below = (col) => box(EDGE + col * CELL, height - EDGE / 2);
  parts.push(
    ...columns.map((name, col) => caption(below(col), name, "coordinate", 12)),
    ...blocked.map((square) => cross(at(...square), "blocked")),
    ...given.map((square) => piece(at(...square), pieces[0], "given")),
  );
  if (layers === 1) return { parts, borders, width: width + EDGE, height: height + EDGE };
  parts.push(caption(box(EDGE, height + EDGE / 2, width), `layer ${layer + 1}`, "coordinate", 13));
  return { parts, borders, width: width + EDGE, height: height + 2 * EDGE };
}

function tableBlock(variables) {
  const indent = 14 + 12 * largest(variables.map(({ name }) => shortened(name).length));
  const parts = variables.flatMap(({ name, values }, row) => {
    const y = row * CELL;
    const cells = (values ?? [""]).flatMap((value, col) => {
      const place = box(indent + col * CELL, y, values ? CELL : WIDE);
      return [svg("rect", { ...place, class: "light cell" }), caption(place, value, "value")];
    });
    const label = { x: indent - 6, y: y + CELL / 2, class: "name" };
    return [svg("text", label, shortened(name), svg("title", {}, name)), ...cells];
  });
  const width = indent + largest(variables.map(({ values }) => rowWidth(values)));
  return { parts, indent, width, height: variables.length * CELL };
}

/** Gives each block an x and a y, in whichever number of columns comes nearest to a square. */
function arrange(blocks) {
  const inColumns = (across) => {
    let [x, y, width, height] = [0, 0, CELL, CELL];
    blocks.forEach((block, index) => {
      if (index && index % across === 0) [x, y] = [0, height + EDGE / 2];
      Object.assign(block, { x, y });
      [width, height] = [Math.max(width, x + block.width), Math.max(height, y + block.height)];
      x += block.width + EDGE / 2;
    });
    return { width, height };
  };
  const sides = blocks.map((_, index) => largest(Object.values(inColumns(index + 1))));
  return inColumns(sides.indexOf(Math.min(...sides)) + 1);
}

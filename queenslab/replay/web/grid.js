// The part of a board that never changes: its squares, a grid for some arrays, and
// a row of values for each other variable. It also says where each variable and value is drawn.

const CELL = 32; // the size of the pieces' outlines
const EDGE = 16; // room for coordinates
const WIDE = 5 * CELL; // the single cell of a variable with too many values to draw
const WIDEST_CELL = 2 * CELL; // of an array

class Grid {
  constructor(names) {
    this.names = names;
    const { board, named } = names;
    this.layers = Array.from({ length: board?.layers ?? 0 }, (_, at) => boardBlock(board, at));
    this.arrays = new Map(names.arrays.map((array) => [array, arrayBlock(names, array)]));
    const loose = named.map((_, index) => names.onBoard + index).filter((at) => !names.arrayOf(at));
    const perTable = Math.max(12, Math.ceil(Math.sqrt(loose.length * 12)));
    const tables = [];
    this.rows = new Map(); // of the variables in the tables
    for (let first = 0; first < loose.length; first += perTable) {
      const variables = loose.slice(first, first + perTable);
      tables.push(tableBlock(names, variables));
      variables.forEach((variable, row) => this.rows.set(variable, { table: tables.at(-1), row }));
    }
    const bordered = [...this.layers, ...this.arrays.values()];
    const blocks = [...bordered, ...tables];
    Object.assign(this, arrange(blocks));
    const moved = ({ x, y }) => ({ transform: `translate(${x} ${y})` });
    this.cells = blocks.map((block) => svg("g", moved(block), ...block.parts));
    // A pale halo under each dark border shows it against pruned squares and a dark page.
    this.borders = bordered.flatMap((block) => ["halo", "border"].map((className) => (
      svg("path", { ...moved(block), class: className, d: block.borders })
    )));
  }

  /** The box of `variable = value`; with no value, that of the whole variable. */
  box(variable, value) {
    const { names } = this;
    const array = names.arrayOf(variable);
    if (array) {
      const { x, y, at } = this.arrays.get(array);
      const cell = at(variable - array.first);
      return box(x + cell.x, y + cell.y, cell.width);
    }
    if (names.kind(variable) === "named") {
      const [{ table, row }, about] = [this.rows.get(variable), names.about(variable)];
      const [x, y, pitch] = [table.x + table.indent, table.y + row * CELL, cellWidth(about)];
      if (!about.values || value === undefined) return box(x, y, rowWidth(about));
      return box(x + about.values.indexOf(value) * pitch, y, pitch);
    }
    const [layer, row, col = 0] = names.square(variable, value);
    const { x, y } = this.layers[layer];
    const wholeRow = names.kind(variable) === "row" && value === undefined;
    const width = wholeRow ? names.board.columns.length * CELL : CELL;
    return box(x + EDGE + col * CELL, y + row * CELL, width);
  }
}

const box = (x, y, width = CELL) => ({ x, y, width, height: CELL });
const centre = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
const rowWidth = (about) => (about.values ? about.values.length * cellWidth(about) : WIDE);

/** A variable's cells are as wide as the names of its values need, within reason. */
function cellWidth(about) {
  about.ems ??= largest(Object.values(about.names ?? {}).map(emsWide));
  return clamp(Math.ceil(15 * about.ems), CELL, 3 * CELL);
}

/** Of the value written in a cell of a grid. Names are longer than numbers. */
const entrySize = (about) => (about.names && cellWidth(about) > CELL ? 13 : 22);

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

function cross(place, className) {
  const [x, y] = centre(place);
  return svg("path", { class: className, d: `M${x - 6} ${y - 6}l12 12m0-12l-12 12` });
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

/** Lists have their names on the left, and stand one under another like the rows of one table. */
function arrayBlock(names, array) {
  const { name, isList, rows, cols, first, boxes } = array;
  const alike = isList ? names.arrays.filter((other) => other.isList) : [array];
  const pitch = Math.min(largest(alike.map((other) => cellWidth(names.about(other.first)))), WIDEST_CELL);
  const left = isList ? 8 + 13 * largest(alike.map((other) => emsWide(shortened(other.name)))) : EDGE;
  const at = (index) => box(left + (index % cols) * pitch, Math.floor(index / cols) * CELL, pitch);
  const [width, height] = [cols * pitch, rows * CELL];
  const parts = [];
  let borders = `M${left} 0h${width}v${height}h${-width}z`;
  for (let index = 0; index < rows * cols; index++) {
    const [place, about] = [at(index), names.about(first + index)];
    const isClue = about.clue !== null;
    parts.push(svg("rect", { ...place, class: isClue ? "dark cell" : "open cell" }));
    if (isClue) parts.push(caption(place, names.value(first, about.clue), "clue", entrySize(about)));
    const isApart = (other) => boxes && boxes[other] !== boxes[index];
    if (index % cols && isApart(index - 1)) borders += `M${place.x} ${place.y}v${CELL}`;
    if (index >= cols && isApart(index - cols)) borders += `M${place.x} ${place.y}h${pitch}`;
  }

  const label = (place, text) => parts.push(caption(place, text, "coordinate", 11));
  for (let row = 0; row < rows; row++) label(box(-1, row * CELL, left), isList ? shortened(name) : row);
  const next = names.arrays[names.arrays.indexOf(array) + 1];
  let bottom = height;
  if (!(isList && next?.isList && next.cols === cols)) {
    for (let col = 0; col < cols; col++) label(box(at(col).x, bottom - EDGE / 2, pitch), col);
    bottom += EDGE;
  }
  if (!isList && names.arrays.length > 1) {
    label(box(left, bottom - EDGE / 2, width), shortened(name));
    bottom += EDGE;
  }
  return { parts, borders, at, width: left + width, height: bottom };
}

function tableBlock(names, variables) {
  const indent = 14 + 12 * largest(variables.map((at) => shortened(names.variable(at)).length));
  const parts = variables.flatMap((variable, row) => {
    const [about, y] = [names.about(variable), row * CELL];
    const pitch = about.values ? cellWidth(about) : WIDE;
    const cells = (about.values ?? [about.clue ?? ""]).flatMap((value, col) => {
      const place = box(indent + col * pitch, y, pitch);
      const shade = value === about.clue ? "dark" : "light";
      const cell = svg("rect", { ...place, class: `${shade} cell` });
      if (about.clue !== null && value !== about.clue) return [cell]; // a clue has no other value
      return [cell, caption(place, names.value(variable, value), "value")];
    });
    const label = { x: indent - 6, y: y + CELL / 2, class: "name" };
    return [svg("text", label, shortened(about.name), svg("title", {}, about.name)), ...cells];
  });
  const width = indent + largest(variables.map((variable) => rowWidth(names.about(variable))));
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

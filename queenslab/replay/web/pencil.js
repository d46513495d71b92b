// Pencil marks: the values that each open cell of a grid has left.

const MOST_VERDICTS = 3; // for a cell that stands for several values
const MOST_MARKS = 5000; // in one array; past this, a cell shows how many values it has left
const LONGEST_MARK = 3; // letters

/** Whole numbers, or beginnings that tell the names apart; nothing if those would be too long. */
function pencilTexts(names, variable) {
  const about = names.about(variable);
  const whole = about.values?.map((value) => names.value(variable, value));
  if (!whole) return null;
  if (!about.names) return whole.every((text) => text.length <= LONGEST_MARK) ? whole : null;
  const fewest = cellWidth(about) > 1.25 * CELL ? LONGEST_MARK : 1;
  for (let length = fewest; length <= LONGEST_MARK; length++) {
    const texts = whole.map((text) => [...text].slice(0, length).join(""));
    if (distinct(texts).length === texts.length) return texts;
  }
  return null;
}

class PencilMarks {
  constructor(board) {
    Object.assign(this, { board, names: board.names, drawn: new Map() });
    this.texts = new Map(this.names.arrays.map((array) => {
      const texts = pencilTexts(this.names, array.first);
      return [array, texts?.length * array.rows * array.cols <= MOST_MARKS ? texts : null];
    }));
  }

  /** The marks of every open cell. `struck` has the prunings in force, oldest first. */
  draw(struck, assignment) {
    const lost = Map.groupBy(struck, ({ event }) => event.variable);
    return this.names.arrays.flatMap(({ first, rows, cols }) => (
      Array.from({ length: rows * cols }, (_, index) => first + index)
        .filter((variable) => !assignment.has(variable) && this.names.about(variable).clue === null)
        .map((variable) => this.remembered(variable, lost.get(variable) ?? []))
    ));
  }

  /** A step changes one cell or a few, and the rest keep their elements. */
  remembered(variable, entries) {
    const [known, latest] = [this.drawn.get(variable), entries.at(-1)];
    if (known && known.latest === latest) return known.element;
    const element = this.cell(variable, entries.map(({ event }) => event));
    this.drawn.set(variable, { latest, element });
    return element;
  }

  /** A click on the gap that a value left asks about that value, and elsewhere about the latest. */
  cell(variable, events) {
    const { board, names } = this;
    const place = board.grid.box(variable);
    const { values, size } = names.about(variable);
    const left = size - valuesIn(events);
    let parts = events.length ? [this.summary(variable, events, left)] : [];
    if (this.textsOf(variable)) {
      parts = values.map((value) => {
        const event = events.find((each) => each.value === value);
        if (!event) return this.mark(variable, value, left === 1 ? "pencil last" : "pencil");
        return board.struck("gap", [event], svg("rect", this.spot(variable, value)));
      });
    }
    if (!events.length) return svg("g", {}, ...parts);
    return board.struck("narrowed", events.slice(-MOST_VERDICTS), svg("rect", place), ...parts);
  }

  /** For a cell with too many values to mark: "7 left", or the value itself if it is the last. */
  summary(variable, events, left) {
    const place = this.board.grid.box(variable);
    const isLeft = (value) => events.every((event) => !rulesOut(event, value));
    const last = left === 1 ? this.names.arrayOf(variable).values?.find(isLeft) : undefined;
    if (last === undefined) return caption(place, `${figure(left)} left`, "pencil", 10);
    return caption(place, this.names.value(variable, last), "pencil last", 13);
  }

  /** The value that an event prunes, in red where it stood. */
  lost({ kind, variable, value }) {
    if (kind !== "prune" || !this.textsOf(variable)) return [];
    const spot = svg("rect", { ...this.spot(variable, value), class: "lost" });
    return [spot, this.mark(variable, value, "pencil lost")];
  }

  textsOf(variable) {
    return this.texts.get(this.names.arrayOf(variable));
  }

  /** Each value has its own place in a cell, as on a telephone's keys. */
  spot(variable, value) {
    const { values } = this.names.about(variable);
    const cell = this.board.grid.box(variable);
    const across = Math.ceil(Math.sqrt(values.length));
    const down = Math.ceil(values.length / across);
    const [width, height] = [(cell.width - 2) / across, (CELL - 2) / down];
    const index = values.indexOf(value);
    const [col, row] = [index % across, Math.floor(index / across)];
    return { x: cell.x + 1 + col * width, y: cell.y + 1 + row * height, width, height };
  }

  mark(variable, value, className) {
    const text = this.textsOf(variable)[this.names.about(variable).values.indexOf(value)];
    const spot = this.spot(variable, value);
    return caption(spot, text, className, Math.min(1.08 * spot.height, 13));
  }
}

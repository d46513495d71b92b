// What changes on the board: pieces, pruned squares, the square being tried, and the lines.

const MOST_LINES = 4;

class BoardView {
  constructor(element, names, prunes) {
    Object.assign(this, { element, names, grid: new Grid(names), verdicts: new WeakMap() });
    [this.shading, this.marks] = [svg("g"), svg("g", { class: "marks" })];
    this.pencil = prunes ? new PencilMarks(this) : null; // a search that only tests keeps none
    this.widen(0);
    element.append(...this.grid.cells, this.shading, ...this.grid.borders, this.marks);
    element.classList.toggle("with-grid", names.arrays.length > 0);
    element.classList.toggle("coloured", Boolean(names.board?.regions.length));
  }

  /** Shows the whole board, and `margin` more to its right and below it. */
  widen(margin) {
    const [width, height] = [this.grid.width + margin, this.grid.height + margin];
    this.element.setAttribute("viewBox", `-2 -2 ${width + 4} ${height + 4}`);
  }

  /** The board at a step. `asked` holds earlier verdicts, to show in place of the step's event. */
  draw(state, struck, asked) {
    const { names, element } = this;
    const { kind, rules } = state.event;
    const ending = kind === "end" && state.found;
    const choices = choicesAt(ending ? state.found : state.node);
    const assignment = new Map(choices);
    const events = asked ?? [state.event];
    const blamed = new Set(events.flatMap(({ causes }) => causes.map(({ variable }) => variable)));
    const shaded = new Set(struck.filter(isPruning).map(({ event }) => event.variable));
    // The dot that stands for an empty square would spoil the tag of a pruned one.
    const visible = choices.filter((pair) => names.label(...pair) || !shaded.has(pair[0]));
    const inCell = ({ event }) => Boolean(names.arrayOf(event.variable));
    this.shading.replaceChildren(
      ...this.struckMarks(struck.filter((entry) => !inCell(entry)), assignment, state.event),
      ...this.pencil?.draw(struck.filter(inCell).filter(isPruning), assignment) ?? [],
    );
    this.marks.replaceChildren(
      ...events.flatMap((event) => this.highlights(event, assignment)),
      ...visible.flatMap(([variable, value]) => (
        this.chosen(variable, value, blamed.has(variable) ? "piece blamed" : "piece")
      )),
      ...events.flatMap((event) => this.candidate(event)),
      ...events.flatMap((event) => (
        assignment.has(event.variable) ? [] : this.pencil?.lost(event) ?? []
      )),
    );
    const solved = Boolean(ending) || (kind === "solution" && !rules.length);
    element.classList.toggle("solved", solved && !asked);
    const chosen = choices.map((pair) => names.label(...pair)).filter(Boolean);
    element.setAttribute("aria-label", `Board: ${chosen.join(", ") || "empty"}`);
  }

  /** The verdicts behind the pruned or crossed square that `target` is part of, if it is. */
  verdictsAt(target) {
    return this.verdicts.get(target.closest(".struck"));
  }

  chosen(variable, value, className) {
    const { names } = this;
    const place = this.grid.box(variable, value);
    const text = names.value(variable, value);
    if (names.arrayOf(variable)) {
      if (names.isClue(variable, value)) return []; // it is there from the start
      return [caption(place, text, `entry ${className}`, entrySize(names.about(variable)))];
    }
    if (names.kind(variable) === "named") {
      const cell = svg("rect", { ...place, class: `${className} chosen` });
      return [cell, caption(place, text, "value")];
    }
    const standing = names.piece(variable, value);
    if (standing) return [piece(place, standing, className)];
    const [cx, cy] = centre(place);
    return [svg("circle", { cx, cy, r: 2.5, class: "empty" })];
  }

  /** The value under test is drawn faintly: it is not on the board yet. */
  candidate(event) {
    return isTest(event) ? this.chosen(event.variable, event.value, "candidate") : [];
  }

  struckMarks(struck, assignment, latest) {
    const { names, grid } = this;
    const marks = [];
    const cells = new Map(); // one cell may stand for several values
    for (const entry of struck) {
      const { variable, value } = entry.event;
      const place = grid.box(variable, value);
      if (isPruning(entry)) {
        const key = `${place.x} ${place.y}`;
        if (!cells.has(key)) cells.set(key, []);
        cells.get(key).push(entry);
      } else if (variable !== latest.variable || value !== latest.value) {
        const hasOwnCell = names.kind(variable) === "row" || names.about(variable)?.values;
        const parts = [svg("rect", place), cross(place, "rejected")];
        if (hasOwnCell) marks.push(this.struck("crossed", [entry.event], ...parts));
      }
    }
    return [...marks, ...[...cells.values()].map((entries) => this.pruned(entries, assignment))];
  }

  pruned(entries, assignment) {
    const { names } = this;
    const { variable, value } = entries[0].event;
    const place = this.grid.box(variable, value);
    const recent = entries.slice(-MOST_VERDICTS).map(({ event }) => event);
    const rules = new Set(recent.flatMap((event) => event.rules));
    let tag = [...rules].map((rule) => rule.tag).join("+");
    let extent = "all";
    if (names.kind(variable) === "square") {
      const pieces = entries.filter(({ event }) => event.value > 0).length;
      const cannotBeEmpty = pieces < entries.length;
      if (pieces < names.board.pieces.length) extent = cannotBeEmpty ? "must-hold" : "some";
    } else if (names.about(variable)?.values === null) {
      const lost = valuesIn(entries.map(({ event }) => event));
      tag = `${figure(names.about(variable).size - lost)} left: ${tag}`;
    }
    const covered = names.kind(variable) === "square" && assignment.get(variable) > 0;
    const label = caption(place, covered ? "" : tag, "tag", 13);
    if (names.about(variable)?.names) extent += " covering"; // a name would show through its tag
    return this.struck(`pruned ${extent}`, recent, svg("rect", place), label);
  }

  /** A mark that gives its reasons when it is pointed at or clicked. */
  struck(className, events, ...parts) {
    const reasons = events.map((event) => verdict(this.names, event)).join("\n");
    const mark = svg("g", { class: `struck ${className}` }, svg("title", {}, reasons), ...parts);
    this.verdicts.set(mark, events);
    return mark;
  }

  highlights(event, assignment) {
    const { kind, variable, value, causes } = event;
    if (variable === null) return causes.flatMap((cause) => this.culprit(cause));
    const place = this.grid.box(variable, value ?? undefined);
    const focus = svg("rect", { ...place, class: `focus ${kind}` });
    if (kind === "scan") return [focus, ...this.scans(variable, value, assignment)];
    return [...causes.flatMap((cause) => this.culprit(cause)), focus, ...this.lines(event)];
  }

  /** Outlines the values that a cause had left. A forced piece is not placed yet, so it is faint. */
  culprit({ variable, values, placed }) {
    const { names, grid } = this;
    const hasOneCell = names.arrayOf(variable) || names.about(variable)?.values === null;
    const outlined = values.length && !hasOneCell ? values : [undefined];
    const boxes = outlined.map((value) => grid.box(variable, value));
    const forced = !placed && values.length === 1 && names.piece(variable, values[0]);
    const outlines = boxes.map((place) => svg("rect", { ...place, class: "cause" }));
    // Without pencil marks, nothing else would show the value that a cell is forced to take.
    if (!placed && values.length === 1 && names.arrayOf(variable) && !this.pencil) {
      return [...outlines, ...this.chosen(variable, values[0], "candidate")];
    }
    if (!forced) return outlines;
    const square = svg("rect", { ...boxes[0], class: "cause forced" });
    return [square, piece(boxes[0], forced, "candidate")];
  }

  /** A line to each piece that is to blame, or to each square that such a piece has left. */
  lines({ variable, value, rules, causes, why }) {
    if (value === null || (why && causes.length > 1)) return []; // no one piece attacks it
    const { names, grid } = this;
    const pieces = causes.flatMap((cause) => (
      names.kind(cause.variable) === "square" && cause.values.includes(0)
        ? []
        : cause.values.map((left) => [cause.variable, left]).filter((at) => names.piece(...at))
    ));
    if (pieces.length > MOST_LINES) return [];
    const wraps = rules.flatMap((rule) => rule.wraps);
    return pieces.flatMap((attacker) => attackLine(grid, [variable, value], attacker, wraps));
  }

  /** The article's three scans, each as far as the edge of the board or the first piece. */
  scans(row, col, assignment) {
    if (this.names.kind(row) !== "row") return [];
    const from = this.grid.box(row, col);
    return [-1, 0, 1].map((across) => {
      const onBoard = (up) => up <= row && this.names.board.columns[col + across * up];
      let up = 0;
      while (onBoard(up + 1) && assignment.get(row - up) !== col + across * up) up += 1;
      return arrow(from, across, up);
    });
  }
}

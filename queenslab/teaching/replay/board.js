// What changes on the board: pieces, pruned squares, the square being tried, and the lines.

const MOST_LINES = 4;

class Board {
  constructor(element, names) {
    Object.assign(this, { element, names, grid: new Grid(names) });
    [this.shading, this.marks] = [svg("g"), svg("g")];
    element.setAttribute("viewBox", `-2 -2 ${this.grid.width + 4} ${this.grid.height + 4}`);
    element.append(...this.grid.cells, this.shading, ...this.grid.borders, this.marks);
    element.classList.toggle("coloured", Boolean(names.board?.regions.length));
  }

  draw(state, struck) {
    const { names, element } = this;
    const { kind, rules, causes } = state.event;
    const assignment = assignmentAt(state.node);
    const shaded = new Set(struck.filter(isPruning).map(({ event }) => event.variable));
    // The dot that stands for an empty square would spoil the tag of a pruned one.
    const visible = [...assignment].filter((pair) => names.label(...pair) || !shaded.has(pair[0]));
    this.shading.replaceChildren(...this.struckMarks(struck, assignment, state.event));
    this.marks.replaceChildren(
      ...this.highlights(state.event, assignment),
      ...visible.flatMap(([variable, value]) => (
        this.chosen(variable, value, causes.includes(variable) ? "piece blamed" : "piece")
      )),
      ...this.candidate(state.event),
    );
    element.classList.toggle("solved", kind === "solution" && !rules.length);
    const chosen = [...assignment].map((pair) => names.label(...pair)).filter(Boolean);
    element.setAttribute("aria-label", `Board: ${chosen.join(", ") || "empty"}`);
  }

  chosen(variable, value, className) {
    const { names } = this;
    const place = this.grid.box(variable, value);
    if (names.kind(variable) === "named") {
      const cell = svg("rect", { ...place, class: `${className} chosen` });
      return [cell, caption(place, value, "value")];
    }
    const standing = names.piece(variable, value);
    if (standing) return [piece(place, standing, className)];
    const [cx, cy] = centre(place);
    return [svg("circle", { cx, cy, r: 2.5, class: "empty" })];
  }

  /** The value under test is drawn faintly: it is not on the board yet. */
  candidate({ kind, variable, value }) {
    const underTest = ["try", "scan", "reject"].includes(kind);
    return underTest ? this.chosen(variable, value, "candidate") : [];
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
        const hasOwnCell = names.kind(variable) !== "square" && place.width === CELL;
        if (hasOwnCell) marks.push(cross(place, "rejected"));
      }
    }
    return [...marks, ...[...cells.values()].map((entries) => this.pruned(entries, assignment))];
  }

  pruned(entries, assignment) {
    const { names } = this;
    const { variable, value } = entries[0].event;
    const place = this.grid.box(variable, value);
    const recent = entries.slice(-MOST_NAMED);
    const reasons = recent.map(({ event, node }) => verdict(names, event, assignmentAt(node)));
    const rules = new Set(recent.flatMap(({ event }) => event.rules));
    let tag = [...rules].map((rule) => rule.tag).join("+");
    let extent = "all";
    if (names.kind(variable) === "square") {
      const pieces = entries.filter(({ event }) => event.value > 0).length;
      const cannotBeEmpty = pieces < entries.length;
      if (pieces < names.board.pieces.length) extent = cannotBeEmpty ? "must-hold" : "some";
    } else if (place.width > CELL) {
      tag = `${figure(names.named[variable - names.onBoard].size - entries.length)} left: ${tag}`;
    }
    const covered = names.kind(variable) === "square" && assignment.get(variable) > 0;
    return svg(
      "g",
      { class: `pruned ${extent}` },
      svg("title", {}, reasons.join("\n")),
      svg("rect", place),
      caption(place, covered ? "" : tag, "tag", 13),
    );
  }

  highlights({ kind, variable, value, causes }, assignment) {
    const { grid } = this;
    if (variable === null) return [];
    const place = grid.box(variable, value ?? undefined);
    const focus = svg("rect", { ...place, class: `focus ${kind}` });
    if (kind === "scan") return [focus, ...this.scans(variable, value, assignment)];

    const boxOf = (cause) => grid.box(cause, assignment.get(cause));
    const attackers = causes.filter((cause) => this.names.piece(cause, assignment.get(cause)));
    const lines = attackers.length > MOST_LINES ? [] : attackers;
    return [
      ...causes.map((cause) => svg("rect", { ...boxOf(cause), class: "cause" })),
      focus,
      ...lines.map((cause) => attackLine(place, boxOf(cause))),
    ];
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

/** From the rim of one square, so as not to hide what is in it, to the middle of another. */
function attackLine(from, to) {
  const [[x1, y1], [x2, y2]] = [centre(from), centre(to)];
  const skip = (0.35 * CELL) / (Math.max(Math.abs(x2 - x1), Math.abs(y2 - y1)) || 1);
  const d = `M${x1 + (x2 - x1) * skip} ${y1 + (y2 - y1) * skip}L${x2} ${y2}`;
  return svg("path", { d, class: "attack" });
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

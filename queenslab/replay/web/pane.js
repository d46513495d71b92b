// One solver's pane: its board, algorithm, counters, sentence and tree.

const COUNTERS = {
  depth: (state) => state.node?.depth ?? 0,
  nodes: (state) => state.nodes,
  solutions: (state) => state.solutions,
  tested: (state) => state.tested,
  pruned: (state) => state.pruned,
  "dead ends": (state) => state.failures,
};

/** The failure that a backtracker does not announce: that of the variable whose values it rejected. */
function exhausted(struck) {
  const last = struck.at(-1)?.event;
  if (last?.kind !== "reject") return [];
  return [{ kind: "fail", variable: last.variable, value: null, causes: [], rules: [] }];
}

class Pane {
  constructor(search, names) {
    const element = byId("pane").content.firstElementChild.cloneNode(true);
    Object.assign(this, { element, search, names, asked: null, shown: {}, unknownCounters: [] });
    // A long name, such as forward-checking+mrv+lcv, breaks between its parts if it can.
    const parts = search.name.split(/(?=\+)/).map((part) => html("span", {}, part));
    this.part("h2").append(...parts);
    element.setAttribute("aria-label", search.name);
    this.board = new BoardView(this.part(".board"), names, search.prunes);
    this.tree = new Tree(this.part(".tree svg"), search, names);

    this.lines = search.code.map(({ text }) => {
      const line = html("li", {}, text.trim());
      line.style.setProperty("--indent", text.length - text.trimStart().length);
      return line;
    });
    this.part(".code ol").append(...this.lines);
    this.part(".counters").append(...Object.keys(COUNTERS).map((name) => (
      html("div", {}, html("dt", {}, name), html("dd", { "data-counter": name }))
    )));
    this.tree.element.addEventListener("pointermove", (event) => this.point(event));
  }

  part(selector) {
    return this.element.querySelector(selector);
  }

  /** A click on a struck square asks why, as a phone has no tooltips. Any other click stops asking. */
  ask(target) {
    const verdicts = this.board.verdictsAt(target);
    this.asked = verdicts && verdicts[0] !== this.asked?.[0] ? verdicts : null;
  }

  show({ step, waiting }, playing) {
    const { names, search, asked } = this;
    const state = search.states[step];
    setText(this.part(".status"), this.status(state, step, waiting));
    this.part(".sentence").ariaLive = playing ? "off" : "polite";
    if (state === this.shown.state && asked === this.shown.asked) return;
    this.shown = { state, asked };

    // The backtracker finds a dead end as it leaves it. That step still shows the dead end's board.
    const leavesDeadEnd = state.left?.failed === step;
    const seen = leavesDeadEnd ? { ...state, node: state.left, struck: search.states[step - 1].struck } : state;
    // At the end the board shows a solution, and the root's pruning would only hide it.
    const struck = state.event.kind === "end" && state.found ? [] : struckAt(seen);
    this.rules = this.rulesOf(struck.map(({ event }) => event));
    const { kind, rules } = asked?.[0] ?? state.event;
    this.element.dataset.kind = kind;
    const breaksARule = ["place", "solution"].includes(kind) && rules.length > 0;
    this.element.classList.toggle("mistaken", breaksARule || ["leave", "skip"].includes(kind));
    this.drawBoard(seen, struck, asked ?? (leavesDeadEnd ? [state.event, ...exhausted(struck)] : null));
    const said = asked?.map((event) => verdict(names, event)).join(" ");
    setText(this.part(".sentence"), said ?? this.sentence(step));
    const told = asked ? search.states.findLastIndex(({ event }, at) => at <= step && event === asked[0]) : step;
    this.lines.forEach((line, index) => {
      line.ariaCurrent = this.isLit(index, told) ? "step" : null;
    });
    this.showCounters(seen);
    this.tree.element.setAttribute("aria-label", `Search tree of ${counted(state.nodes, "node")}`);
  }

  /** The rules whose tags these events put on the board. A grid's cell has no room for one. */
  rulesOf(events) {
    const isTagged = ({ kind, variable }) => kind === "prune" && !this.names.arrayOf(variable);
    return events.filter(isTagged).flatMap(({ rules }) => rules);
  }

  /** `marked` holds the events to mark, if they are not just the step's own. */
  drawBoard(state, struck, marked) {
    this.board.draw(state, struck, marked);
  }

  sentence(step) {
    return sentence(this.names, this.search, step);
  }

  isLit(index, step) {
    return this.search.code[index].kinds.includes(this.search.states[step].event.kind);
  }

  showCounters(state) {
    for (const counter of this.element.querySelectorAll("[data-counter]")) {
      const name = counter.dataset.counter;
      const count = COUNTERS[name](state);
      setText(counter, this.unknownCounters.includes(name) ? "–" : figure(count));
      setText(counter.previousSibling, count === 1 ? name.replace(/s$/, "") : name);
    }
  }

  /** Scrolls the code no more than it must, by whole rows, to show the lit line and a little around it. */
  followLitLine() {
    const [code, line] = [this.part(".code"), this.part("[aria-current]")];
    if (!line) return;
    const row = parseFloat(getComputedStyle(code).lineHeight);
    const inRows = (pixels) => Math.round(pixels / row);
    const [top, spare] = [inRows(line.offsetTop), Math.max(inRows(code.clientHeight - line.offsetHeight), 0)];
    const margin = Math.round(spare / 4);
    code.scrollTop = row * clamp(inRows(code.scrollTop), top - spare + margin, top - margin);
  }

  status({ pass, best }, step, waiting) {
    const parts = this.names.objective ? [`pass ${pass}`, `best ${best ?? "none"}`] : [];
    if (step === this.search.last) parts.push(this.search.cut ? "cut short" : "finished");
    else parts.push(`${waiting ? "waiting at " : ""}step ${figure(step)}`);
    return parts.join(" · ");
  }

  /** Says where a click on the tree would go. */
  point(event) {
    const mark = this.tree.markAt(event);
    this.tree.element.classList.toggle("pointing", Boolean(mark));
    this.part(".tree title").textContent = mark
      ? `Step ${figure(mark.step)}: ${this.sentence(mark.step)}`
      : "";
  }
}

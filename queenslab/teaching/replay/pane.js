// One solver's pane: its board, algorithm, counters, sentence and tree.

const COUNTERS = {
  depth: (state) => state.node?.depth ?? 0,
  nodes: (state) => state.nodes,
  solutions: (state) => state.solutions,
  tested: (state) => state.tested,
  pruned: (state) => state.pruned,
  "dead ends": (state) => state.failures,
};

class Pane {
  constructor(search, names) {
    const element = byId("pane").content.firstElementChild.cloneNode(true);
    Object.assign(this, { element, search, names });
    this.part("h2").textContent = search.name;
    element.setAttribute("aria-label", search.name);
    for (const part of [".code", ".tree"]) this.part(part).dataset.solver = search.name;
    this.board = new Board(this.part(".board"), names);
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
    // A phone cannot show a tooltip, and a class cannot read one.
    this.board.element.addEventListener("click", ({ target }) => {
      const reason = target.closest(".pruned")?.querySelector("title");
      if (reason) setText(this.part(".sentence"), reason.textContent);
    });
  }

  part(selector) {
    return this.element.querySelector(selector);
  }

  show({ step, waiting }, playing) {
    const state = this.search.states[step];
    setText(this.part(".status"), this.status(state, step, waiting));
    this.part(".sentence").ariaLive = playing ? "off" : "polite";
    if (state === this.state) return;
    this.state = state;

    const struck = struckAt(state);
    this.element.dataset.kind = state.event.kind;
    this.board.draw(state, struck);
    this.showRules(struck);
    setText(this.part(".sentence"), sentence(this.names, this.search, step));
    this.lines.forEach((line, index) => {
      line.ariaCurrent = this.search.code[index].kinds.includes(state.event.kind) ? "step" : null;
    });
    for (const counter of this.element.querySelectorAll("[data-counter]")) {
      setText(counter, figure(COUNTERS[counter.dataset.counter](state)));
    }
    this.tree.element.setAttribute("aria-label", `Search tree of ${counted(state.nodes, "node")}`);
  }

  status({ pass, best }, step, waiting) {
    const parts = this.names.optimises ? [`pass ${pass}`, `best ${best ?? "none"}`] : [];
    if (step === this.search.last) parts.push(this.search.cut ? "cut short" : "finished");
    else parts.push(`${waiting ? "waiting at " : ""}step ${figure(step)}`);
    return parts.join(" · ");
  }

  /** The key to the tags that are on the board now. */
  showRules(struck) {
    const rules = [...new Set(struck.filter(isPruning).flatMap(({ event }) => event.rules))];
    rules.sort((a, b) => a.tag.localeCompare(b.tag));
    this.part(".rules").replaceChildren(
      ...rules.map(({ tag, name }) => html("li", {}, html("b", {}, tag), " ", name)),
    );
  }

  /** Says where a click on the tree would go. */
  point(event) {
    const node = this.tree.nodeAt(event);
    this.tree.element.classList.toggle("pointing", Boolean(node));
    this.part(".tree title").textContent = node
      ? `Step ${figure(node.opened)}: ${sentence(this.names, this.search, node.opened)}`
      : "";
  }
}

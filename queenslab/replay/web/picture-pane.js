// The pane of a model that has a picture. The table of values can be shown beside it.

class PicturePane extends Pane {
  constructor(search, names, picture) {
    super(search, names);
    const drawing = svg("svg", { role: "img" });
    const figure = html("div", { class: "figure" });
    this.board.element.replaceWith(figure);
    const parts = [html("div", { class: "picture" }, drawing), html("p", { class: "left" })];
    figure.append(html("div", {}, ...parts), this.board.element);
    this.picture = new PictureView(drawing, names, picture);
    this.picked = null; // the variable that was clicked, and the state at which it was
  }

  /** A click on a variable's mark brings it into focus, and asks why its latest values went. */
  ask(target) {
    if (!target.closest(".picture")) {
      this.picked = null;
      return super.ask(target);
    }
    const { state } = this.shown;
    const variable = this.picture.variableAt(target);
    const isNew = variable !== null && variable !== this.picked?.variable;
    this.picked = isNew ? { variable, state } : null;
    this.asked = (isNew && this.picture.lost.get(variable)?.slice(-MOST_VERDICTS)) || null;
    this.shown = {};
  }

  drawBoard(state, struck, marked) {
    if (byId("table").checked) super.drawBoard(state, struck, marked);
    if (this.picked?.state !== this.shown.state) this.picked = null;
    const events = this.picked && !this.asked ? [] : marked ?? [state.event];
    const focus = this.picked?.variable ?? events.at(-1).variable;
    const isEnd = state.event.kind === "end" && state.found;
    const choices = choicesAt(isEnd ? state.found : state.node);
    // A value that was rejected earlier is not under test now.
    const shown = this.asked?.map((event) => ({ ...event, kind: "prune" })) ?? events;
    this.picture.draw(choices, struck, shown, focus);
    const isTest = shown.some(({ kind }) => ["try", "scan", "reject"].includes(kind));
    const said = this.picture.describe(focus);
    setText(this.part(".left"), said && isTest ? `Under test: ${said}` : said);
    const chosen = choices.map((pair) => this.names.label(...pair)).filter(Boolean);
    this.picture.element.setAttribute("aria-label", `Picture: ${chosen.join(", ") || "nothing assigned"}`);
  }

  rulesOf(events) {
    return byId("table").checked ? super.rulesOf(events) : [];
  }
}

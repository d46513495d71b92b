// The pane of a model that has a picture. The table of values takes its place on request, or
// stands beside one that leaves some variables out.

class PicturePane extends Pane {
  constructor(search, names, picture) {
    super(search, names);
    const drawing = svg("svg", { role: "img" });
    const figure = html("div", { class: picture.showsAll ? "figure complete" : "figure" });
    this.board.element.replaceWith(figure);
    const parts = [html("div", { class: "picture" }, drawing), html("p", { class: "left" })];
    figure.append(html("div", {}, ...parts), this.board.element);
    this.picture = new PictureView(drawing, names, picture);
    this.picked = null; // the variable that was clicked, at which state, and how many times
  }

  /** A click brings a variable into focus. Each click asks why a value went, from the latest back. */
  ask(target) {
    const before = this.picked;
    this.picked = null;
    if (!target.closest(".picture")) return super.ask(target);
    const variable = this.picture.variableAt(target);
    const clicks = before?.variable === variable ? before.clicks + 1 : 1;
    const verdicts = this.picture.lost.get(variable) ?? [];
    if (variable !== null && clicks <= Math.max(verdicts.length, 1)) {
      this.picked = { variable, clicks, state: this.shown.state };
    }
    this.asked = this.picked && verdicts.length ? [verdicts.at(-clicks)] : null;
    this.shown = {};
  }

  drawBoard(state, struck, marked) {
    if (byId("table").checked) super.drawBoard(state, struck, marked);
    if (this.picked?.state !== this.shown.state) this.picked = null;
    // A value that was rejected earlier is not under test now.
    const asked = this.asked?.map((event) => ({ ...event, kind: "prune" }));
    const events = asked ?? (this.picked ? [] : marked ?? [state.event]);
    const focus = this.picked?.variable ?? events.at(-1).variable;
    const choices = choicesAt(state.event.kind === "end" && state.found ? state.found : state.node);
    this.picture.draw(choices, struck, events, focus);
    setText(this.part(".left"), this.caption(events.at(-1), focus));
    const chosen = choices.map((pair) => this.names.label(...pair)).filter(Boolean);
    this.picture.element.setAttribute("aria-label", `Picture: ${chosen.join(", ") || "nothing assigned"}`);
  }

  /** What the variable in focus has left. A test or an undo has its sentence, and needs no more. */
  caption(event, focus) {
    if (event && (isTest(event) || event.kind === "undo")) return "";
    const count = this.picked && this.picture.lost.get(focus)?.length;
    const more = count > 1 ? ` (reason ${this.picked.clicks} of ${count}: click again)` : "";
    return this.picture.describe(focus) + more;
  }

  rulesOf(events) {
    return byId("table").checked ? super.rulesOf(events) : [];
  }
}

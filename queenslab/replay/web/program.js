// The pane of a user's own program: its source, and its board or else its calls.

const MOST_CALLS_SHOWN = 8;

/** A wrong program may put a piece one square past the edge. */
class ProgramNames extends Names {
  kind() {
    return "row";
  }

  isOff(row, col) {
    return row >= this.board.rows || col >= this.board.columns.length;
  }

  squareName(row, col) {
    return this.isOff(row, col) ? `(${row}, ${col})` : super.squareName(row, col);
  }

  /** A call is not labelled in the tree, as the pane lists those that are open. */
  label(row, col) {
    return row === null ? "" : this.squareName(row, col);
  }
}

class ProgramPane extends Pane {
  constructor(search, data) {
    super(search, new ProgramNames(data));
    const { element, names } = this;
    element.classList.add("program");
    this.part(".code ol").ariaLabel = "Source";
    this.part(".code ol").style.setProperty("--digits", String(this.lines.length).length);
    const placed = search.events.filter(({ kind }) => kind === "place");
    if (placed.some(({ variable, value }) => names.isOff(variable, value))) this.board.widen(CELL);
    if (search.hasBoard) this.part("h2").after(html("span", { class: "reading" }, readAs(search.program)));
    else this.board.element.replaceWith(html("ol", { class: "board calls" }));
    const unknown = ["pruned"];
    if (!search.events.some(({ kind }) => kind === "try")) unknown.push("tested");
    if (!search.hasBoard) unknown.push("solutions", "dead ends");
    this.unknownCounters = unknown;
  }

  isLit(index, step) {
    return this.search.program.lines[step] === index + 1;
  }

  sentence(step) {
    return programSentence(this.names, this.search, step) ?? super.sentence(step);
  }

  drawBoard(state, struck, marked) {
    if (this.search.hasBoard) return super.drawBoard(state, struck, marked);
    const calls = [];
    for (let { node } = state; node; node = node.parent) calls.push(node.event.call || "the file");
    const shown = calls.slice(0, MOST_CALLS_SHOWN).reverse();
    if (calls.length > shown.length) shown.unshift(`${figure(calls.length - shown.length)} more`);
    this.part(".calls").replaceChildren(
      html("li", {}, "The calls now open:"),
      ...shown.map((call) => html("li", { title: call }, call)),
    );
  }
}

function readAs({ reading, confirmedBy }) {
  return `read as ${reading}, ${confirmedBy ? `confirmed by its ${confirmedBy}` : "not confirmed"}`;
}

/** What is said of a program and not of a solver; nothing, for the steps that they share. */
function programSentence(names, search, step) {
  const { confirmedBy, lines } = search.program;
  const state = search.states[step];
  const { kind, variable, value, rules, causes, call } = state.event;
  switch (kind) {
    case "start":
      if (!search.hasBoard) return `Start ${call || "the file"}.`;
      return `Start with an empty board. It is ${readAs(search.program)}.`;
    case "line":
      return `Run line ${lines[step]}.`;
    case "call":
      return `Call ${call} and go one level deeper.`;
    case "return":
      return `Return from ${call}.`;
    case "place": {
      if (!rules.length) return undefined;
      const placing = `Place ${names.choice(variable, value, "a")}`;
      if (names.isOff(variable, value)) return `${placing}, which is off the board.`;
      const others = causes.filter(({ placed }) => placed);
      const subject = others.length ? `With ${culprits(names, others)} it` : "It";
      return `${placing}. ${subject} breaks ${quoted(rules)}.`;
    }
    case "reject":
      if (rules.length) return undefined;
      return `Reject ${names.squareName(variable, value)}${confirmedBy ? ", though no rule forbids it" : ""}.`;
    case "solution":
      if (rules.length && variable === null) return "It counts this board, which has an empty row.";
      if (rules.length) return `It takes this for a solution, but it breaks ${quoted(rules)}.`;
      if (state.node.depth === names.board.rows) return undefined;
      return `Solution ${figure(state.solutions)}. One of its pieces is never stored.`;
    case "leave":
      return `The call returns, and leaves ${names.choice(variable, value)}.`;
    case "skip":
      return `It never places ${names.choice(variable, value, "a")} here, which leads to a solution.`;
    case "missed":
      return "This is a solution, but the program does not report it.";
    case "undo":
      if (state.left.failed !== step) return undefined;
      return `Dead end: it places nothing more, and takes back ${names.choice(variable, value)}.`;
    case "stop":
      return `The run stops here: ${search.cut}.`;
    case "end":
      return programClosing(search, state) + lastShown(names, search, state);
    default:
      return undefined;
  }
}

function programClosing({ cut, stopsAtFirst, hasBoard, program: { answer, confirmedBy } }, { solutions, wrong, nodes }) {
  if (cut) return `The recording ends here: ${cut}.`;
  if (stopsAtFirst) return stoppedAtFirst(nodes);
  const given = answer === null ? "" : counted(answer, "solution");
  if (!confirmedBy) {
    return `The program ends after ${counted(nodes, hasBoard ? "node" : "call")}.${given && ` Its answer is read as ${given}.`}`;
  }
  const found = solutions ? counted(solutions, "solution") : "no solution";
  const wrongly = wrong ? `, ${figure(wrong)} of them wrong,` : "";
  const differs = given && answer !== solutions ? ` But its answer has ${given}.` : "";
  return `The program ends: ${found}${wrongly} in ${counted(nodes, "node")}.${differs}`;
}

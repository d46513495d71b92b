// The files that the File menus start from. Two of them are what `grade --starter` prints.

import { commandFor } from "./commands.js";

const HEURISTIC = `"""Guide a search. A variable is an index from 0, and a value is a whole number.

    state.unassigned     the variables that the search has yet to assign
    state.domains[x]     the values left to x
    state.neighbours(x)  the variables that share a constraint with x
"""


def choose(state):
    """The variable to assign next."""
    return state.unassigned[0]


def order(state, x):
    """Its values, in the order to try them."""
    return sorted(state.domains[x])
`;

const MODEL = `from queenslab import Model, all_different


def build(n=8):
    model = Model()
    q = model.one_per_row(n)  # q[row] is a column
    model.require("columns", all_different(q))
    # your rules go here
    return model
`;

export function startersFor(work, runs) {
  async function printedBy(action, name) {
    const report = await runs.runOnce(() => commandFor(action, work));
    return report?.status === 0 ? { name, text: String(report.printed) } : null;
  }

  return {
    program: {
      program: () => printedBy("starter", "program.py"),
      heuristic: () => ({ name: "heuristic.py", text: HEURISTIC }),
      propagator: () => printedBy("propagator", "propagator.py"),
    },
    model: { model: () => ({ name: "model.py", text: MODEL }) },
  };
}

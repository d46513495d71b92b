// One plain sentence on what has just happened.

const MOST_NAMED = 3; // more causes than this are only marked on the board

function sentence(names, search, step) {
  const state = search.states[step];
  const { kind, variable, value } = state.event;
  const choice = (article) => names.choice(variable, value, article);
  switch (kind) {
    case "start":
      return opening(names, state);
    case "scan":
      return `Is ${names.squareName(variable, value)} safe? Scan up-left, up and up-right.`;
    case "try":
      return `Test ${choice("a")}.`;
    case "place":
      if (names.piece(variable, value)) return `Place ${choice("a")} and go one level deeper.`;
      return names.kind(variable) === "named"
        ? `Set ${choice()} and go one level deeper.`
        : `Leave ${names.variable(variable)} empty and go one level deeper.`;
    case "reject":
    case "prune":
      return verdict(names, state.event, assignmentAt(state.node));
    case "fail":
      return failure(names, state.event);
    case "solution":
      return success(names, state);
    case "undo":
      return `${whyLeave(state.left, step)}, so take back ${choice()}.`;
    default:
      return closing(search, state);
  }
}

const quoted = (rules) => listed(rules.map((rule) => `“${rule.name}”`));

function opening(names, { pass, listing, best }) {
  if (pass === 1) return `Start with ${names.board ? "an empty board" : "nothing assigned"}.`;
  return listing
    ? `Nothing beats ${best ?? "that"}, so start again and list every solution that good.`
    : `Start again, looking for an objective better than ${best ?? "that"}.`;
}

/** Why a value is rejected or pruned, given the assignment at the time. */
function verdict(names, { kind, variable, value, rules, causes }, assignment) {
  const isRow = names.kind(variable) === "row";
  const what = isRow ? names.squareName(variable, value) : names.choice(variable, value, "a");
  const subject = `${kind === "reject" ? "Reject" : isRow ? "Prune" : "Rule out"} ${what}`;
  if (!rules.length) return `${subject}: the solver’s own test refuses it.`;
  if (rules[0].isBound) return `${subject}: the objective could not be good enough.`;

  // Empty squares are worth naming only if no piece shares the blame.
  const pieces = causes.filter((cause) => names.piece(cause, assignment.get(cause)));
  const blamed = pieces.length ? causes.filter((cause) => !isEmpty(cause)) : causes;
  const others = blamed.length <= MOST_NAMED ? listed(blamed.map(describe)) : "the choices so far";
  return `${subject}: ${others && `with ${others} `}it would break ${quoted(rules)}.`;

  function isEmpty(cause) {
    return names.kind(cause) === "square" && !names.piece(cause, assignment.get(cause));
  }

  function describe(cause) {
    if (!assignment.has(cause)) return `anything left for ${names.variable(cause)}`;
    if (isEmpty(cause)) return `${names.variable(cause)} empty`;
    return names.choice(cause, assignment.get(cause));
  }
}

function failure(names, { variable, rules }) {
  if (variable !== null) {
    const option = names.kind(variable) === "row" ? "square" : "value";
    return `Dead end: ${names.variable(variable)} has no ${option} left.`;
  }
  if (rules[0]?.isBound) return "Dead end: the objective cannot be good enough from here.";
  return rules.length ? `Dead end: ${quoted(rules)} can no longer hold.` : "Dead end.";
}

function success(names, { event, solutions, listing, nodes }) {
  if (event.rules.length) {
    return `The solver calls this a solution, but it breaks ${quoted(event.rules)}.`;
  }
  const objective = event.value === null ? "" : `, with objective ${event.value}`;
  if (names.optimises && !listing) return `The best solution so far${objective}.`;
  return `Solution ${figure(solutions)}${objective}, found after ${counted(nodes, "node")}.`;
}

function whyLeave(node, step) {
  if (node.solved < step) return "There may be more solutions";
  if (node.failed === step) return "Dead end: nothing is safe at the next level";
  return node.failed < step ? "That failed" : "Everything below has been tried";
}

function closing(search, { solutions, nodes, best }) {
  if (search.cut) return `The recording ends here: ${search.name} ${search.cut}.`;
  const found = solutions ? counted(solutions, "solution") : "no solution";
  const objective = best === null ? "" : ` with the best objective, ${best},`;
  return `The search is complete: ${found}${objective} in ${counted(nodes, "node")}.`;
}

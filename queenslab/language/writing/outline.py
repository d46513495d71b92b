"""A whole model as mathematics: its variables, its rules, and its objective."""

from collections.abc import Iterator, Sequence

from ..expressions import Condition, Var
from ..model import Model
from .declarations import Declaration, declarations
from .mathematics import Notation

_MOST_LINES = 6  # of one rule
_MOST_ENTRIES = 40  # declarations, or rules


def as_mathematics(model: Model, is_shortened: bool) -> str:
    notation = Notation(is_shortened)
    rules: dict[str, list[Condition]] = {}
    for rule in model.rules:
        rules.setdefault(rule.name, []).extend(rule.constraints)

    def entries(count: int, most: int) -> Iterator[int | str]:
        """The places to show, and a line for those that are left out."""
        if is_shortened and count > most:
            yield from (*range(most - 2), f"… and {count - most + 1:,} more, up to", count - 1)
        else:
            yield from range(count)

    lines, declared, names = [str(model), "", "variables"], list(declarations(model)), list(rules)
    for at in entries(len(declared), _MOST_ENTRIES):
        lines.append("  " + (at if isinstance(at, str) else _declared(declared[at], notation)))
    for at in entries(len(names), _MOST_ENTRIES):
        if isinstance(at, str):
            lines += ["", at]
            continue
        lines += ["", " ".join(names[at].split())]
        constraints = rules[names[at]]
        for place in entries(len(constraints), _MOST_LINES):
            lines.append(
                "  " + (place if isinstance(place, str) else notation.of(constraints[place]))
            )
    if objective := model.objective:
        sense = "maximize" if objective.maximize else "minimize"
        lines += ["", sense, "  " + notation.of(objective.expression)]
    return "\n".join(lines) + "\n"


def _declared(declaration: Declaration, notation: Notation) -> str:
    name, shape, first, note = declaration
    places = f"[{', '.join(f'0..{side - 1}' for side in shape)}]" if shape else ""
    return f"{name}{places} ∈ {_values(first, notation)}" + (f"   ({note})" if note else "")


def _values(variable: Var, notation: Notation) -> str:
    domain: Sequence[int | str] = variable.domain
    if variable.names:
        domain = list(variable.names.values())
    elif len(domain) > 2 and _has_no_gaps(variable.domain):
        return f"{domain[0]}..{domain[-1]}"
    elif isinstance(domain, range):  # it may be far too long to list
        notation = Notation()
    return "{" + ", ".join(notation.listed(domain, str)) + "}"


def _has_no_gaps(domain: Sequence[int]) -> bool:
    return domain[-1] - domain[0] + 1 == len(domain)

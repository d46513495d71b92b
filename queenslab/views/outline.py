"""A whole model as mathematics: its variables, its rules, and its objective."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from ..language.expressions import Condition, Var
from ..language.model import Model
from .declarations import Declaration, declarations
from .mathematics import Notation

_MOST_LINES = 6  # of one rule
_MOST_ENTRIES = 40  # declarations, or rules


def as_mathematics(model: Model, is_shortened: bool) -> str:
    notation = Notation(is_shortened)
    rules: dict[str, list[Condition]] = {}
    for rule in model.rules:
        rules.setdefault(rule.name, []).extend(rule.constraints)

    def shortened(items: Sequence[Any], most: int, write: Callable[[Any], str]) -> list[str]:
        """Each item written. If there are too many, one line stands for those before the last."""
        if not is_shortened or len(items) <= most:
            return list(map(write, items))
        gap = f"… and {len(items) - most + 1:,} more, up to"
        return [*map(write, items[: most - 2]), gap, write(items[-1])]

    def section(title: str, lines: Iterable[str]) -> str:
        return "\n  ".join([" ".join(title.split()), *lines])

    def rule_section(name: str) -> str:
        return section(name, shortened(rules[name], _MOST_LINES, notation.of))

    variables = shortened(list(declarations(model)), _MOST_ENTRIES, partial(_declared, notation))
    sections = [str(model), section("variables", variables)]
    sections += shortened(list(rules), _MOST_ENTRIES, rule_section)
    if objective := model.objective:
        sense = "maximize" if objective.maximize else "minimize"
        sections.append(section(sense, [notation.of(objective.expression)]))
    return "\n\n".join(sections) + "\n"


def _declared(notation: Notation, declaration: Declaration) -> str:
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
    return "{" + ", ".join(notation.each(domain, str)) + "}"


def _has_no_gaps(domain: Sequence[int]) -> bool:
    return domain[-1] - domain[0] + 1 == len(domain)

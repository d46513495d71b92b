"""For a problem with no solution: a minimal set of squares, or else of rules, that is to blame."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from ...language.model import Rule
from ...running.guards import alarm
from ...running.job import Status, Stop
from .explanation import Explanation
from .puzzle import Puzzle, TooHard
from .questions import Clue, Questions
from .reasoning import Deduction, clues_used, refute
from .wording import sentences

Item = TypeVar("Item")


def blame(questions: Questions, known: Explanation) -> Iterator[Explanation]:
    """Explanations that blame less and less; the last is minimal, and has the reasoning."""
    rules, clues = questions.rules, questions.clues

    def blaming(clues: Sequence[Clue]) -> Explanation:
        return replace(known, conflict=tuple(sorted({clue.square for clue in clues})))

    def clues_suffice(kept: list[Clue], dropped: list[Clue]) -> bool:
        # Any solution now must break a dropped clue. Saying so makes the search much shorter.
        hint = [~questions.conditions[dropped[0]]] if len(dropped) == 1 else []
        return questions.solve(rules, kept, *hint) is None

    def named(names: Sequence[str]) -> list[Rule]:
        return [rule for rule in questions.rules if rule.name in names]

    def rules_suffice(kept: list[str], dropped: list[str]) -> bool:
        return questions.solve(named(kept), []) is None

    yield blaming(clues)
    # There may be many minimal sets. One inside a short proof is the easiest to understand.
    if len(clues) > 2 and (proof := _proof(questions, rules, clues)):
        used = clues_used(questions.model, proof, clues)
        clues = used if questions.solve(rules, used) is None else clues
        yield blaming(clues)
    for fewer in shrinking(clues, clues_suffice):
        clues = fewer
        yield blaming(clues)

    known = blaming(clues)
    if not clues:
        for names in shrinking(list(dict.fromkeys(rule.name for rule in rules)), rules_suffice):
            rules, known = named(names), replace(known, rules=tuple(names))
            yield known
    proof = _proof(questions, rules, clues)
    reasoning = sentences(questions.model, proof) if proof else ()
    yield replace(known, status=Status.COMPLETE, reasoning=tuple(reasoning))


def shrinking(
    items: list[Item], suffice: Callable[[list[Item], list[Item]], bool]
) -> Iterator[list[Item]]:
    """Ever smaller lists that `suffice(kept, dropped)`. Nothing can be dropped from the last.

    It drops more at a time while that works, so a few culprits among many are found quickly.
    """
    needed: list[Item] = []
    stride = 1
    yield items
    while items:
        dropped, rest = items[:stride], items[stride:]
        if suffice(needed + rest, dropped):
            items, stride = rest, stride + 1 + stride // 2
            yield needed + items
        elif len(dropped) > 1:
            stride = len(dropped) // 2
        else:
            needed, items = needed + dropped, rest


def _proof(questions: Questions, rules: Sequence[Rule], clues: Sequence[Clue]) -> Deduction | None:
    with suppress(TooHard, Stop), alarm(questions.seconds_left()):
        return refute(Puzzle(questions.model, rules, clues, questions.seconds_left))
    return None

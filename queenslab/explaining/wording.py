"""Puts a proof into sentences, one for each step, with the cases of a split indented."""

from collections.abc import Iterable, Iterator, Sequence
from math import prod

from ..language.board import square_of
from ..language.grids import grids_of
from ..language.model import BLOCKED, Model
from ..language.pieces import PIECE_NAMES
from ..language.squares import column_name
from ..language.variables import name_or_number
from ..words import listed
from .puzzle import Choice, Need, is_on_board, is_square, leaves_empty
from .reasoning import Deduction, steps


def piece_word(model: Model) -> str:
    return PIECE_NAMES.get(model.board.pieces.upper(), "piece")


def sentences(model: Model, proof: Deduction, nesting: int = 0) -> Iterator[str]:
    words, indent = _Words(model), "  " * nesting
    for step in steps(proof):
        if step.has_line and step.nesting == nesting and step.kind != "suppose":
            yield indent + words.sentence(step)
    for supposition, end in proof.cases:
        yield f"{indent}Suppose {words.fact(supposition.choice)}."
        yield from sentences(model, end, nesting + 1)


class _Words:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.classic = {rule.name for rule in model.rules if rule.classic}
        self.cells = {x: (grid, cell) for grid in grids_of(model) for cell, x in grid.cells()}

    def sentence(self, step: Deduction) -> str:
        need, reasons = step.need, "; ".join(self._reasons(step))
        if need.kind == "given":
            return f"{self.name(need.choices[0])} is given, but {reasons}."
        if not need.choices:
            return f"Rule {need.rule!r} can never hold."
        subject, thing = self._subject(need)
        opening = subject if thing == "value" else subject[0].upper() + subject[1:]
        is_one_square = self._is_one_square(need)
        match step.kind:
            case "dead" if is_one_square:
                claim = f"{opening} can be neither filled nor empty"
            case "only" if is_one_square:
                claim = f"There must be {self.fact(step.choice)}"
            case "dead":
                claim = f"{opening} has no {thing} left"
            case "only":
                claim = f"{opening} has only {self._option(step.choice, need)} left"
            case "split":
                left = [self._option(supposition.choice, need) for supposition, _ in step.cases]
                claim = f"{opening} has only {listed(left)} left"
            case _:
                claim = f"{self.name(step.choice)} is out, as it would leave {subject} no {thing}"
        ending = ". Each fails." if step.cases else "."
        return (f"{claim}: {reasons}" if reasons else claim) + ending

    def name(self, choice: Choice) -> str:
        (variable, value), model = choice, self.model
        if not is_on_board(model, variable):
            return f"{self._variable(choice)} = {self._value(choice)}"
        square = self._square(choice)
        if leaves_empty(model, choice):
            return f"an empty {square}"
        several = len(model.board.pieces) > 1
        return f"{model.board.pieces[value - 1]} on {square}" if several else square

    def fact(self, choice: Choice) -> str:
        """`a queen on b4`, where `name` says only `b4`."""
        model = self.model
        is_a_piece = is_on_board(model, choice[0]) and not leaves_empty(model, choice)
        if is_a_piece and len(model.board.pieces) == 1:
            return f"a {piece_word(model)} on {self.name(choice)}"
        return self.name(choice)

    def _variable(self, choice: Choice) -> str:
        return self.model.variables[choice[0]].name

    def _value(self, choice: Choice) -> str:
        return str(name_or_number(self.model.variables[choice[0]], choice[1]))

    def _option(self, choice: Choice, need: Need) -> str:
        """One of a need's choices. In an array, what they all share is not said again."""
        if choice in need.choices and choice[0] in self.cells:
            if need.kind == "variable":
                return self._value(choice)
            if self._block(need.choices):
                return self._variable(choice)
        return self.name(choice)

    def _block(self, choices: Sequence[Choice]) -> str | None:
        """`x[0:3, 6]`, if these choices put one value in each cell of such a block."""
        if len({value for _, value in choices}) > 1 or any(x not in self.cells for x, _ in choices):
            return None
        grids, cells = zip(*(self.cells[x] for x, _ in choices), strict=True)
        spans = [range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=False)]
        is_whole_block = len(cells) > 1 and len(cells) == prod(map(len, spans))
        if not is_whole_block or len({grid.name for grid in grids}) > 1:
            return None
        slices = [_slice(span, side) for span, side in zip(spans, grids[0].shape, strict=True)]
        name: str = grids[0].name
        return name if set(slices) == {":"} else f"{name}[{', '.join(slices)}]"

    def _square(self, choice: Choice) -> str:
        return self.model.board.name(square_of(self.model.board, *choice))

    def _is_one_square(self, need: Need) -> bool:
        """Whether the need is only that one square be filled or be empty."""
        return need.kind == "variable" and is_square(self.model, need.choices[0][0])

    def _subject(self, need: Need) -> tuple[str, str]:
        """What has the need, and what it needs: `("row 3", "square")`."""
        model, variable = self.model, need.choices[0][0]
        if not all(is_on_board(model, x) for x, _ in need.choices):
            if need.kind == "rule" and (block := self._block(need.choices)):
                return f"the {self._value(need.choices[0])} of {block}", "cell"
            if need.kind == "rule":
                return self._rule(need), "choice"
            return model.variables[variable].name, "value"
        if self._is_one_square(need):
            return f"square {self._square(need.choices[0])}", "choice"
        board, squares = model.board, {square_of(model.board, *c) for c in need.choices}
        *_, row, col = min(squares)
        if squares == {(row, c) for c in range(board.cols)}:
            return f"row {board.rows - row}", "square"
        if squares == {(r, col) for r in range(board.rows)}:
            return f"column {column_name(col)}", "square"
        return self._rule(need), "square"

    def _rule(self, need: Need) -> str:
        names = [self.name(choice) for choice in need.choices]
        some = ", ".join(names if len(names) <= 8 else [*names[:6], "...", names[-1]])
        return f"rule {need.rule!r} (which needs one of {some})"

    def _reasons(self, step: Deduction) -> Iterator[str]:
        """Why the need's other choices are out, grouped by what put them out."""
        # The key is the choices and the rule to blame. The rule is "" if it needs no naming, and
        # None if an earlier sentence has given the reason.
        groups: dict[tuple[tuple[Choice, ...], str | None], list[str]] = {}
        for loss in dict.fromkeys(_losses(step.because)):
            by = tuple(made.choice for made in loss.because)
            rule = "" if loss.rule in self.classic and by else loss.rule
            key = (by, rule) if loss.kind == "clash" else ((), None)
            groups.setdefault(key, []).append(self._option(loss.choice, step.need))
        for (by, why), names in groups.items():
            lost, verb = listed(names), "is" if len(names) == 1 else "are"
            empty = [self._square(choice) for choice in by if leaves_empty(self.model, choice)]
            made = [self.name(choice) for choice in by if not leaves_empty(self.model, choice)]
            made += [f"leaving {listed(empty)} empty"] if empty else []
            makers = listed(made)
            if why is None:
                yield f"{lost} {verb} out (above)"
            elif not by:
                yield f"{lost} {verb} blocked" if why == BLOCKED else f"{why!r} forbids {lost}"
            elif not why and by[0][0] in self.cells and lost == self._variable(by[0]):
                yield f"{lost} holds {self._value(by[0])}"
            elif not why:
                attacks = self.classic and is_on_board(self.model, by[0][0])
                yield f"{makers} {'attacks' if attacks else 'rules out'} {lost}"
            else:
                yield f"{makers} {'rules' if len(made) == 1 else 'rule'} out {lost} by {why!r}"


def _slice(span: range, side: int) -> str:
    if len(span) == 1:
        return str(span.start)
    return ":" if len(span) == side else f"{span.start}:{span.stop}"


def _losses(because: Iterable[Deduction]) -> Iterator[Deduction]:
    """These losses. If one rests on an empty square, the losses that emptied it come first."""
    for loss in because:
        for made in loss.because if loss.kind == "clash" else ():
            if made.kind == "empty":
                yield from _losses(made.because)
        yield loss

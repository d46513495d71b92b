"""Reads a drawn board: which sign is an empty square, and what the others stand for."""

from collections import Counter
from collections.abc import Collection, Sequence

from ..language.pieces import BLOCKED_SIGN, EMPTY_SIGN, PIECE_LETTERS
from .cells import BITS, QUEENS, Row, common_width, symbols_of
from .contents import PIECE, Hints, LineError, Mark, Placement, shown

CROSSES = set("xX\u00d7\u2717\u274c")
_BLANKS = {"", " ", "0", *"._-\u00b7\u25a1\u2b1c"}
_SHADES = set("\u25a0\u2b1b\u2591\u2592\u2593")  # the dark squares of a chessboard
_PIECES_BESIDE = {"0": {"1", "2"}, EMPTY_SIGN: {*PIECE_LETTERS, *QUEENS, "1", BLOCKED_SIGN}}


def drawn_board(rows: Sequence[Row], hints: Hints, filler: str | None = None) -> Placement:
    """`filler` is the sign of an empty square, if the form of the file settles that."""
    shape = len(rows), common_width(rows)
    if filler is None and hints.answers:
        rows = _in_usual_signs(off_regions(rows, hints) or rows)
    if filler is None:
        filler = filler_of(symbols_of(rows))
    if filler is None:
        raise _unclear(rows)
    marks = [
        Mark((r, c), cell, row.line)
        for r, row in enumerate(rows)
        for c, cell in enumerate(row.cells)
        if cell != filler
    ]
    return Placement(rows[0].line, shape, marks)


def filler_of(symbols: Collection[str]) -> str | None:
    """The symbol of an empty square; None if these are not the symbols of a board."""
    for filler, pieces in _PIECES_BESIDE.items():
        if set(symbols) - {filler} <= pieces and (filler in symbols or len(symbols) == 1):
            return filler
    if len(symbols) == 1 and "".join(symbols).isalnum():
        return None  # with no piece beside it, a letter is a label
    for pieces in (QUEENS, QUEENS | {BLOCKED_SIGN}, {"*"}, {"1"}):
        others = set(symbols) - pieces
        if len(others) <= 1 and all(len(other) < 2 for other in others):
            return others.pop() if others else EMPTY_SIGN
    return None


def off_regions(rows: Sequence[Row], hints: Hints) -> list[Row] | None:
    """`A#BB` as `.#..`, if the pieces are marked on a copy of the puzzle's regions."""
    regions = hints.regions
    if not regions or [len(row.cells) for row in rows] != list(map(len, regions)):
        return None
    marks = [
        Row(
            line,
            [EMPTY_SIGN if cell == at else cell for cell, at in zip(cells, labels, strict=True)],
        )
        for (line, cells, _), labels in zip(rows, regions, strict=True)
    ]
    is_marked = 1 < len(symbols_of(marks)) <= 3 and len(symbols_of(rows)) > 2
    are_new = (symbols_of(marks) - {EMPTY_SIGN}).isdisjoint(
        label for row in regions for label in row
    )
    return marks if is_marked and are_new and filler_of(symbols_of(rows)) is None else None


def _in_usual_signs(rows: Sequence[Row]) -> Sequence[Row]:
    """`-x--` as `.Q..`. An answer has pieces, so with no known piece, its rarer sign is one."""
    if (symbols := symbols_of(rows)) <= {PIECE, EMPTY_SIGN} or symbols <= BITS:
        return rows
    counts = Counter(cell.strip() for row in rows for cell in row.cells)
    signs = [sign for sign in counts if sign not in _BLANKS]
    usual = dict.fromkeys(_BLANKS, EMPTY_SIGN)
    if QUEENS.intersection(signs):
        usual |= dict.fromkeys(_SHADES | CROSSES, EMPTY_SIGN)
    elif counts.keys() <= {"0", "1", "2"} or counts.keys() <= PIECE_LETTERS | {EMPTY_SIGN}:
        return rows
    elif len(signs) == 1 and (len(counts) > 1 or counts.total() == 1):
        usual[signs[0]] = signs[0] if signs[0] in PIECE_LETTERS else PIECE
    elif len(signs) == len(counts) == 2 and len(set(counts.values())) == 2:
        usual = dict(zip(sorted(signs, key=counts.__getitem__), (PIECE, EMPTY_SIGN), strict=True))
    if any(len(sign) > 1 or sign in "23456789" for sign in signs):
        return rows
    return [Row(r.line, [usual.get(c.strip(), c.strip()) for c in r.cells]) for r in rows]


def _unclear(rows: Sequence[Row]) -> LineError:
    counts = Counter(cell for row in rows for cell in row.cells)
    known = QUEENS | {"1"}
    odd = next((cell for cell, _ in counts.most_common()[::-1] if cell not in known), EMPTY_SIGN)
    return LineError(
        next((row.line for row in rows if odd in row.cells), rows[0].line),
        f"it is unclear what {shown(odd)} stands for; "
        "write Q for a piece, x for a blocked square, and . for an empty one",
    )

"""Finds the rows of cells in one printed line: `. Q . .`, `Solution 1: [1, 3, 0, 2]`, `(0, 1)`."""

import re
from enum import Enum
from functools import lru_cache
from typing import NamedTuple, TypeAlias

_LETTERS = set("QqXxOoKRBNP")  # any other letter belongs to a word
_RULE_SIGNS = set("-=_~*#+")
_BARS = "[|│┃║]"
_GROUP = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_TOKEN = re.compile(r"'[^']*'|\"[^\"]*\"|[^\s,;]+")
_LABEL = re.compile(r"^.*[:?>=\uff1a\uff1f]")
_RULED = re.compile(r"\s*(?=.*[-=+]{2})[-+|=\s]*|[\s─-╿]+")
_NUMBER = re.compile(r"-?[0-9]{1,9}")
_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in [
        (r"\bnp\.\w+\((\d+)(?:\.0)?\)", r"\1"),
        (r"\b([01])\.0*(?=[\s,\]]|$)(?<!^\d\.)", r"\1"),
        (r"\btrue\b", "1"),
        (r"\b(false|none|null)\b", "0"),
        (r"\brow\W{0,3}(\d+)\D{1,24}?\bcol[a-z]*\W{0,3}(\d+)", r"(\1, \2)"),
        (r"\bcol[a-z]*\W{0,3}(\d+)\D{1,24}?\brow\W{0,3}(\d+)", r"(\2, \1)"),
        (r"(?-i:\bQ\d+\b)(?!\s*[:=(])", "Q"),
        (r"[\[(]\d+[\])]\s*:|^\s*#?\d+[.)]\s", "No: "),  # a default in a prompt, or a serial number
    ]
]


class Gap(Enum):
    """What stands between rows."""

    BLANK = "a blank or a ruled line, which may be inside a board"
    BREAK = "words, or the end of a list: a board is over"


class Row(NamedTuple):
    cells: tuple[str, ...]
    label: str = ""  # the letters and the bracket before it, to tell like lines from unlike
    is_packed: bool = False  # its cells had nothing between them

    @property
    def numbers(self) -> list[int] | None:
        return list(map(int, self.cells)) if all(map(_NUMBER.fullmatch, self.cells)) else None

    def follows(self, above: "Row") -> bool:
        """Whether it may be the next row of the same board: it looks alike, and has no heading."""
        looks = [(len(row.cells), row.is_packed, row.label.endswith("[")) for row in (self, above)]
        return looks[0] == looks[1] and (above.has_words or not self.has_words)

    @property
    def has_words(self) -> bool:
        return self.label not in ("", "[")

    @property
    def is_drawn(self) -> bool:
        """It could be a row of a drawing."""
        signs = set(self.cells)
        return len(signs) <= 5 and all(sign in ("0", "1") or _is_sign(sign) for sign in signs)

    @property
    def is_ruled(self) -> bool:
        """It is a ruled line, or an empty row."""
        return len(set(self.cells)) == 1 and self.cells[0] in _RULE_SIGNS


Part: TypeAlias = Row | Gap


@lru_cache(maxsize=4096)  # the rows of drawings repeat
def parts_of(line: str) -> tuple[Part, ...]:
    if not line.strip(" \t,") or _RULED.fullmatch(line):
        is_packed_row = re.fullmatch(r"\s*-+\s*", line)
        return (Row(tuple(line.strip()), "", True),) if is_packed_row else (Gap.BLANK,)
    for pattern, plain in _SPELLINGS:
        line = pattern.sub(plain, line)
    return tuple(_bracketed(line) or _named_squares(line) or [_bare(line)])


def _bracketed(line: str) -> list[Part]:
    groups = list(_GROUP.finditer(line))
    label = _letters(line[: groups[0].start()]) + "[" if groups else ""
    boxes = [group[1].strip() or "." for group in groups if group[0][0] == "["]
    if len(boxes) > 1 and not re.search(r"\],|\[\[", line):  # as [Q][ ][ ][ ]
        row = Row(tuple(boxes), label)
        if row.is_drawn:
            return [row]
    parts: list[Part] = []
    for group in groups:
        parts += (inside := _inside(group[1], label))
        if inside and re.match(r"\s*[\])}]", line[group.end() : group.end() + 9]):
            parts.append(Gap.BREAK)
    pairs = [part for part in parts if isinstance(part, Row) and len(part.cells) == 2]
    return parts + [Gap.BREAK] * (len(pairs) > 1 and not line.rstrip().endswith(","))


def _inside(text: str, label: str) -> list[Part]:
    """What one pair of brackets holds: a row, rows as strings, or `row: column` pairs."""
    if re.fullmatch(r"(\W{0,2}\d+['\"]?\s*[:=]\s*\d+,?\s*)+", text):
        pairs = re.findall(r"(\d+)\D+(\d+)", text)
        return [*(Row(pair, label) for pair in pairs), Gap.BREAK]
    tokens = [token.strip("'\"") for token in _TOKEN.findall(text)]
    row = Row(tuple(token.strip() or "." for token in tokens), label)
    has_strings = any(len(token) > 1 for token in tokens) and re.search("['\"]", text)
    if tokens and not has_strings and (row.numbers or row.is_drawn):
        return [row]
    if named := _named_squares(" ".join(tokens)):
        return named
    rows = [_row(line, label) for token in tokens for line in token.split("\\n") if line]
    return [*filter(None, rows), Gap.BREAK] if rows and all(rows) else []


def _named_squares(line: str) -> list[Part]:
    """As `b4 d3 a2 c1`."""
    tokens = re.split(r"[\s,;]+", _LABEL.sub("", line).strip(" \t,;").lower())
    if not all(re.fullmatch(r"[a-z][1-9][0-9]?", token) for token in tokens):
        return []
    pairs = [(len(tokens) - int(token[1:]), ord(token[0]) - ord("a")) for token in tokens]
    return [*(Row((str(row), str(col))) for row, col in pairs), Gap.BREAK]


def _bare(line: str) -> Part:
    """The row that a line is, or ends with: a label or a prompt may come first."""
    if row := _row(line, ""):
        return row
    label = _LABEL.match(line)
    if label and (row := _row(line[label.end() :], _letters(label[0]) or ":")):
        return Gap.BREAK if row.is_ruled and row.cells != ("*",) else row
    words = re.match(r".*[^\W\d_QqXxOo]\S*\s", line)
    if words and (row := _row(line[words.end() :], _letters(words[0]))):
        return Gap.BREAK if row.is_ruled and row.cells != ("*",) else row
    return Gap.BREAK


def _row(text: str, label: str) -> Row | None:
    if label and _RULED.fullmatch(text):
        return None
    cells = _between_bars(text) or re.split(r"[\s,;]+", text.strip(" \t,;"))
    if len(cells) > 1 and cells[0].isdecimal() and _is_margin(cells[0], cells[1:]):
        cells = cells[1:-1] if cells[-1] == cells[0] else cells[1:]
    is_packed = len(cells) == 1 and len(cells[0]) > 1 and not re.fullmatch(r"-[2-9]", cells[0])
    row = Row(tuple(cells[0] if is_packed else cells), label, is_packed)
    if is_packed and label and re.fullmatch(r"[0-9]*\.{3,}", cells[0]):  # as "Solving n = 1..."
        return None
    return row if all(row.cells) and (row.is_drawn or row.numbers) else None


def _is_margin(number: str, rest: list[str]) -> bool:
    """Whether a number before a row is the row's own, as in `8 . Q . .`, and no cell of it."""
    signs = set("".join(rest[:-1] if rest[-1] == number else rest))
    is_drawing = all(map(_is_sign, signs)) or ("Q" in signs and int(number) > 0)
    return bool(signs) and is_drawing and (int(number) > 1 or len(signs) > 1 or signs == {"Q"})


def _between_bars(text: str) -> list[str]:
    boxes = re.split(_BARS, text)
    if len(boxes) < 2:
        return []
    has_frame = len(boxes[0]) != len(boxes[1]) or not boxes[-1]
    if has_frame and (not boxes[0].strip() or (boxes[0].strip().isdecimal() and not boxes[-1])):
        del boxes[0]
    if len(boxes) > 1 and not boxes[-1].strip() and len(boxes[-1]) < len(boxes[-2]):
        del boxes[-1]
    if len(boxes) == 2 and boxes[0].strip().isdecimal():  # as `1 | 0 1 0 0`
        del boxes[0]
    return [cell for box in boxes for cell in box.split() or ["."]]


def _is_sign(cell: str) -> bool:
    is_plain = len(cell) == 1 and cell not in ":?>()[]{}'\"\ufffd"
    return is_plain and (cell in _LETTERS or not cell.isalnum())


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))

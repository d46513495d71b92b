"""Reads what a program says in words: a total, that there is no solution, or a refusal."""

import re

_NONE = re.compile(
    r"\bno (?!of |more ).{0,20}(solution|way|answer|placement|arrangement|result)"
    r"|not (exist|possible|solvable)"
    r"|n't exist|impossible|unsolvable|(cannot|can't|not) be (solved|placed)|not found"
    r"|^\W*(none|false|null|-1)\W*$|^\s*\[\s*\]\s*$|无解|没有解",
    re.IGNORECASE | re.MULTILINE,
)
_REFUSAL = re.compile(
    r"(least|than|above|below|under|from|minimum\D*|between|[<>≤≥]=?|于) ?(3|4|three|four)\b"
    r"|\b(4|four) (or|and) |\b(must|invalid|too small)\b",
    re.IGNORECASE,
)
_NOT_A_COUNT = re.compile(
    r"\d+[.:]\d+(e-?\d+)?|\d+e-\d+|\d+\s*(m?s|[uµn]s|(milli|micro|nano)?sec\w*)\b"  # a time
    r"|\b(n|size)\s*=\s*\d+|\d+\s*[x\u00d7*]\s*\d+|\d+[- ]?(queens?|皇后)"  # the size
    r"|\([^()]*\)\s*:|\d+\s*(-|to|and|\.\.)\s*\d+|[<>≥≤]=?\s*\d+\)"  # the limits in a prompt
    r"|\b(solution|board|no\.)\s*#?\d+|第\s*\d+"  # the heading of a board
    r"|\d+ (nodes|calls|steps)|\b(nodes|calls|steps|time)\b\D{0,12}\d+",
    re.IGNORECASE,
)
_ABOUT_COUNTS = re.compile(r"solutions?\b|total|count|ways|found|\bmore\b|解|种|共", re.IGNORECASE)
_ALONE = re.compile(r"(.*(\?|\b(n|size|queens|enter)\b.*[:=]))?[\d\s,]+$", re.IGNORECASE)
_WORDS_OF_A_TOTAL = re.compile(
    r"total|number|no|of|solutions?|s|found|there|are|is|for|the|problem|in|count|a|on|board|has"
)
_PIECE = re.compile(r"(?<![\w*#])([QqXx1*#■●♛♕👑]|a1)(?![\w*#])")
_MAX_LINES = 20  # a total is looked for among the first and the last so many


def says_none(text: str) -> bool:
    return bool(_NONE.search("\n".join(_outer_lines(text))))


def refuses(text: str) -> bool:
    """Whether it speaks of a least size, as "N must be at least 4" does. Prompts are left out."""
    return any(_REFUSAL.search(re.sub(r"^.*[:?](\s|$)", "", line)) for line in _outer_lines(text))


def shows_a_piece(text: str) -> bool:
    """Whether a sign that is used for a piece stands alone, in a text that is no refusal."""
    lines = [_bare(re.sub(r"^.*[:?]", "", line)) for line in _outer_lines(text)]
    shown = any(_PIECE.search(line) for line in lines if not _ABOUT_COUNTS.search(line))
    return shown and not (refuses(text) or says_none(text))


def count_in(text: str, n: int) -> int | None:
    """The count in a text that has no boards, if just one number can be it."""
    lines = [line for line in _outer_lines(text) if _numbers(line)]
    lines = [line for line in lines if _ABOUT_COUNTS.search(line)] or lines
    numbers = [number for line in lines for number in _numbers(line)]
    if len(numbers) > 1 and n in numbers:
        numbers.remove(n)
    return numbers[0] if len(set(numbers)) == 1 and len(numbers) <= 2 else None


def total_in(text: str, n: int) -> int | None:
    """The total printed beside boards. Only a line that can mean nothing else is taken for it."""
    totals = {
        count_in(line, n)
        for line in _outer_lines(text)
        if re.search(r"solutions|solution\(s\)|total|found \d+ solution", line, re.IGNORECASE)
        and all(map(_WORDS_OF_A_TOTAL.fullmatch, re.findall(r"[^\W\d_]+", _bare(line).lower())))
        and _numbers(line) != [n]
    } - {None}
    return totals.pop() if len(totals) == 1 else None


def possible_totals(text: str, n: int) -> set[int]:
    """The numbers that stand alone on a line, perhaps after a prompt, or in talk of counts."""
    lines = [
        line for line in _outer_lines(text) if _ABOUT_COUNTS.search(line) or _ALONE.match(line)
    ]
    return {count for line in lines if (count := count_in(line, n)) is not None}


def _numbers(line: str) -> list[int]:
    found = re.findall(r"(?<![0-9])(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,18})(?![0-9])", _bare(line))
    return [int(number.replace(",", "")) for number in found]


def _bare(line: str) -> str:
    return _NOT_A_COUNT.sub(" ", line)


def _outer_lines(text: str) -> list[str]:
    lines = [line[:300] for line in text.splitlines() if line.strip()]
    return lines if len(lines) <= 2 * _MAX_LINES else lines[:_MAX_LINES] + lines[-_MAX_LINES:]

"""English for messages and reports."""

from collections.abc import Sequence


def listed(words: Sequence[str]) -> str:
    """`a, b and c`."""
    if len(words) <= 1:
        return "".join(words)
    return f"{', '.join(words[:-1])} and {words[-1]}"


def plural(number: int, noun: str) -> str:
    """`1 board`, or `1,020 boards`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

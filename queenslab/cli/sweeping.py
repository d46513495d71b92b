"""Reads `--vary` and `--over`: from `edges=40-100:5` to a parameter and its values."""

import argparse
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from ..catalog.recipes import Typed
from ..comparing.sweep import MAX_MODELS, Axes
from ..errors import InputError
from . import options

_NUMBER = r"\s*(-?(?:[0-9]{1,18}(?:\.[0-9]{1,9})?|\.[0-9]{1,9}))\s*"
_RANGE = re.compile(f"{_NUMBER}-{_NUMBER}(?::{_NUMBER})?")
_TOKEN = re.compile(r'"[^"]*"|.', re.DOTALL)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for flag, meaning in [
        (
            "--vary",
            "a row for each value of a parameter: true,false or 4-10 or 0-1:0.1; repeatable",
        ),
        ("--over", "the median and range over these values of a parameter, such as seed=0-29"),
    ]:
        parser.add_argument(flag, action="append", default=[], metavar="KEY=VALUES", help=meaning)


def axes(arguments: argparse.Namespace) -> Axes:
    """The keywords for `load` that are fixed, those that vary, and those of `--over`."""
    fixed = options.settings(arguments) | {"file": arguments.file}
    for key in ("given", "block", "file"):
        if not getattr(arguments, key):
            del fixed[key]
    vary, over = _swept("--vary", arguments.vary), _swept("--over", arguments.over)
    if arguments.n is not None:
        if "n" in vary or "n" in over:
            raise InputError("give n with -n, --vary or --over, and only one of them")
        if len(sizes := options.sizes(arguments.n)) > 1:
            return Axes(fixed, {"n": sizes, **vary}, over)
        fixed["n"] = sizes[0]
    return Axes(fixed, vary, over)


def _swept(flag: str, texts: Sequence[str]) -> dict[str, list[str]]:
    swept: dict[str, list[str]] = {}
    for text in texts:
        key, _, values = text.partition("=")
        items = [item.strip() for item in _items(values)]
        if not key.strip() or not all(items):
            raise InputError(f"{flag} takes KEY=VALUES, such as k=1,2 or k=1-9, not {text!r}")
        own = swept.setdefault(key.strip().replace("-", "_"), [])
        for item in items:
            own += _values(item)
            if len(own) > MAX_MODELS:
                raise InputError(f"{flag} {key} has more values than the limit of {MAX_MODELS:,}")
    return swept


def _items(text: str) -> Iterator[str]:
    """Split at each comma that is outside brackets and double quotes."""
    depth, item = 0, ""
    for token in _TOKEN.findall(text):
        if token == "," and not depth:
            yield item
            item = ""
        else:
            depth += (token in "[{") - (token in "]}")
            item += token
    if depth:
        raise InputError(f"the brackets of {text!r} do not match")
    yield item


def _values(item: str) -> list[str]:
    """Text in double quotes is taken as it is. The model gives the rest their type."""
    if re.fullmatch(r'"[^"]*"', item):
        return [item[1:-1]]
    if not (match := _RANGE.fullmatch(item)):
        return [Typed(item)]
    first, last, step = (Decimal(number or 1) for number in match.groups())
    if match[3] is None and "." in item:
        raise InputError(f"the range {item} needs a step, as in {item}:0.1")
    if step <= 0:
        raise InputError(f"the step of the range {item} must be above 0")
    if last < first:
        raise InputError(f"the range {item} runs backwards")
    steps = min(int((last - first) / step), MAX_MODELS)
    return [Typed(f"{first + k * step:f}") for k in range(steps + 1)]

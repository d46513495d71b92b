"""Does today's surface keep a promise? A line that has grown may still keep it."""

import inspect
import re
from inspect import Parameter

_CALLABLE = re.compile(r"(\S+?)\(([^)].*|)\)")
_BY_POSITION = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
_BY_NAME = (Parameter.KEYWORD_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
_CATCH_ALL = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def broken(promises, present):
    """The promises that no line of `present` keeps."""
    signatures = dict(match.groups() for match in map(_CALLABLE.fullmatch, present) if match)
    columns = [line + "," for line in present if line.startswith("csv ")]

    def is_kept(promise):
        if promise.startswith("csv "):  # new columns come last
            return any(line.startswith(promise + ",") for line in columns)
        match = _CALLABLE.fullmatch(promise)
        return match and match[1] in signatures and takes_every_call(match[2], signatures[match[1]])

    return {promise for promise in promises - present if not is_kept(promise)}


def takes_every_call(before, after):
    """Does every call that fitted the parameters `before` mean the same with those `after`?"""
    old, new = _parameters(before), _parameters(after)
    matched = set()
    for place, parameter in enumerate(old):
        twin = _counterpart(parameter, place, new)
        if twin is None or parameter.default not in (Parameter.empty, twin.default):
            return False
        matched.add(twin.name)
    added = [parameter for parameter in new if parameter.name not in matched]
    return all(p.kind in _CATCH_ALL or p.default is not Parameter.empty for p in added)


def _counterpart(old, place, new):
    for at, candidate in enumerate(new):
        same_place = at == place and candidate.kind in _BY_POSITION
        same_name = candidate.name == old.name and candidate.kind in _BY_NAME
        fits = {
            Parameter.POSITIONAL_ONLY: same_place,
            Parameter.POSITIONAL_OR_KEYWORD: same_place and same_name,
            Parameter.KEYWORD_ONLY: same_name,
            Parameter.VAR_POSITIONAL: at == place and candidate.kind is old.kind,
            Parameter.VAR_KEYWORD: candidate.kind is old.kind,
        }
        if fits[old.kind]:
            return candidate
    return None


def _parameters(text):
    return list(inspect.signature(eval(f"lambda {text}: None")).parameters.values())

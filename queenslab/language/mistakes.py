"""What to say when Python syntax is used in a way that a model cannot mean.

Python evaluates `or`, `if` and `in` at once, before any variable has a value. Left alone,
they would silently state a different problem, so expressions refuse them and show the rewrite.
"""

import re

from ..errors import InputError, caller, mistake

NO_VARIABLES = "uses no variable; for a dictionary write `x.values()`, and for `is` write `==`"

_REWRITES = {
    r"\bnot\s+in\b": "for `x not in (1, 2)` write `(x != 1) & (x != 2)`",
    r"(?<!not )\bin\s*[(\[{]": "for `x in (1, 2)` write `(x == 1) | (x == 2)`",
    r"\bor\b": "for `a == 1 or b == 2` write `(a == 1) | (b == 2)`",
    r"\band\b": "for `a == 1 and b == 2` write `(a == 1) & (b == 2)`",
    r"\bnot\b(?!\s+in\b)": "for `not a == 1` write `~(a == 1)`",
    r"\b(if|while)\b": "for `if a == 1: b == 2` write `~(a == 1) | (b == 2)`",
    r"\ball\(": "for `all(conditions)` pass the conditions to require(), or join them with &",
    r"\bany\(": "for `any(conditions)` write `sum(conditions) >= 1`",
    r"\b(max|min|sorted)\(": "for `max(a, b) <= k` write `(a <= k) & (b <= k)`; "
    "the larger of two is `(a + b + abs(a - b)) // 2`",
    r"[<>=!]=?[^<>=!,()&|]+([<>]|[=!]=)": "for `0 < x < 3` write `(0 < x) & (x < 3)`",
}


def used_as_truth_value() -> InputError:
    source = caller().source
    rewrites = [rewrite for pattern, rewrite in _REWRITES.items() if re.search(pattern, source)]
    return mistake(
        "a variable has no value yet, so Python cannot tell if this is true: "
        + "; ".join(rewrites or _REWRITES.values())
    )


def used_in_set() -> InputError:
    return mistake(
        "an expression cannot go in a set or be a key: for `len(set(q)) == n` write "
        "`all_different(q)`; for `x not in {1, 2}` write `(x != 1) & (x != 2)`"
    )


def used_as_number() -> InputError:
    return mistake(
        "a variable has no value yet, so it cannot be an index or a Python number: "
        "for `table[x]` write `sum(t * (x == i) for i, t in enumerate(table))`, "
        "or use predicate()"
    )


def not_an_integer(value: object) -> InputError:
    if isinstance(value, float):
        return mistake(
            f"expressions hold integers, not {value!r}: use // to divide, "
            "or multiply out, as in `2 * x == 7`"
        )
    return mistake(f"expected an integer or an expression, not {type(value).__name__}")


def true_division() -> InputError:
    return mistake("`/` makes fractions: use //, or multiply out (`a / 2 == b` is `a == 2 * b`)")


def unsupported_operator() -> InputError:
    return mistake(
        "expressions have + - * // % and abs(): for `x ** 2` write `x * x`, "
        "for `a ^ b` write `a != b`, or use predicate()"
    )


def missing_brackets(operator: str) -> InputError:
    example = "~(a == 1)" if operator == "~" else f"(a == 1) {operator} (b == 2)"
    return mistake(
        f"`{operator}` works on conditions only, and binds tighter than a comparison: "
        f"put brackets round each one, as in `{example}`"
    )


def inverted_bool() -> InputError:
    return mistake(
        "& and | work on conditions only: put brackets round each comparison, "
        "and on a plain Python one write `not`, since `~True` is -2"
    )


def list_arithmetic() -> InputError:
    return mistake(
        "a slice of the columns is a list, so + and * would lengthen it: "
        "write `q[r] + r for r in range(k)`, or to join lists `[*q[:k], x]`"
    )


def foreign_variable() -> InputError:
    return mistake("this uses a variable of another model; each load() or Model() has its own")


def not_a_constraint(rule: str, value: object) -> InputError:
    if value is None:
        advice = "got None: does a function lack its `return`?"
    elif callable(value):
        advice = "got a function: write `predicate(function, x, y)`"
    else:
        advice = f"needs conditions such as `x == 1`, not {type(value).__name__}"
    return mistake(f"rule {rule!r} {advice}")

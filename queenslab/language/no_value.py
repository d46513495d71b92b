"""Some expressions have no value at times: `a // b` when `b` is 0, or `x[i]` when `i` is too big.

Then the whole constraint is broken. Each node says what it needs, in its `_precondition`.
"""


class NoValue(ZeroDivisionError):
    """An expression divides by zero, or picks an item that is not there.

    Whatever evaluates an expression turns Python's own ZeroDivisionError into this.
    """

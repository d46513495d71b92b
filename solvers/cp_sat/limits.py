"""How far CP-SAT is trusted, by the size of the numbers in an expression.

small   below 2**30, all of CP-SAT is used
large   up to 2**50, some of its analyses give false proofs, and settings.py turns them off
beyond  its integers may wrap round, so it sees such values only as places in a list
"""

from queenslab import solver_api as ql

LARGE = 2**30  # two such numbers add up to more than 32 bits hold
LARGEST = 2**50  # it gives up near 2**62, and it adds bounds together as it works


def require_fitting(*numbers: int) -> None:
    if max(map(abs, numbers)) > LARGEST:
        raise ql.Unsupported(
            "a number can pass 2**50 in size, the limit for its integers, "
            "and there are too many cases to list"
        )

"""A board as bit masks: bit `col` of a row's mask is set if a queen may stand there."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

MAX_SIDE = 32  # a row is one 32-bit word


def attacked(col: int, distance: int) -> int:
    """The squares that a queen in column `col` attacks in a row that is `distance` away."""
    bit = 1 << col
    return bit | bit << distance | bit >> distance


@dataclass(frozen=True)
class OpenSquares:
    masks: tuple[int, ...]

    @classmethod
    def of(cls, columns: Sequence[Sequence[int]]) -> Self:
        """From each row's open columns. A row with just one closes what its queen attacks."""
        masks = [sum(1 << col for col in row) for row in columns]
        waiting = list(range(len(masks)))
        while forced := [row for row in waiting if masks[row].bit_count() == 1]:
            row = forced[0]
            waiting.remove(row)
            for other in waiting:
                masks[other] &= ~attacked(masks[row].bit_length() - 1, abs(other - row))
        return cls(tuple(masks))

    @property
    def n(self) -> int:
        return len(self.masks)

    @property
    def is_plain(self) -> bool:
        return all(mask.bit_count() == self.n for mask in self.masks)

    @property
    def free_rows(self) -> list[int]:
        """The rows whose queen is not forced."""
        return [row for row, mask in enumerate(self.masks) if mask.bit_count() != 1]

    def likely_solutions(self) -> float:
        """A guess, good to a few powers of ten.

        The plain board has about (n / e**1.94)**n solutions: the columns divide each queen's
        choices by e, and the diagonals by e**0.94 when every row is free.
        """
        free = self.free_rows
        thinning = math.exp(1 + 0.94 * len(free) / self.n)
        return math.prod(self.masks[row].bit_count() / thinning for row in free)

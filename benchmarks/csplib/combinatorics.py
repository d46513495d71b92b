"""Series, partitions, families of words and of sets, and a game of patience."""

from itertools import combinations, pairwise
from random import Random

from .adapter import Adapter


def all_interval_series(m: Adapter, notes: int) -> None:
    """Order the notes so that the intervals between neighbours are all different."""
    note = m.integers("note", notes, 0, notes - 1)
    interval = m.integers("interval", notes - 1, 1, notes - 1)
    m.require("each note once", [m.all_different(note)])
    m.require("each interval once", [m.all_different(interval)])
    m.require("intervals", (interval[i] == abs(note[i + 1] - note[i]) for i in range(notes - 1)))
    m.require("symmetry", [note[0] < note[-1], interval[0] < interval[-1]])


def number_partitioning(m: Adapter, numbers: int, power: int) -> None:
    """Halve the numbers from 1 so that the halves' sums agree in every power up to `power`."""
    in_first = m.booleans("in_first", numbers)
    for k in range(power + 1):
        powers = [number**k for number in range(1, numbers + 1)]
        m.require(f"power {k}", [2 * (in_first * powers).sum() == sum(powers)])
    m.require("symmetry", [in_first[0]])


def equidistant_words(m: Adapter, words: int, symbols: int, copies: int, distance: int) -> None:
    """Words with `copies` of each symbol, every two of which differ in `distance` places."""
    x = m.integers("x", (words, symbols * copies), 0, symbols - 1)
    m.require("copies", ((word == s).sum() == copies for word in x for s in range(symbols)))
    m.require("distances", ((a != b).sum() == distance for a, b in combinations(x, 2)))
    m.require("rows in order", (m.lex_at_most(a, b) for a, b in pairwise(x)))
    m.require("columns in order", (m.lex_at_most(a, b) for a, b in pairwise(x.T)))


def portfolio_design(m: Adapter, portfolios: int, assets: int, size: int) -> None:
    """Portfolios of one size, such that the most assets that any two share is least."""
    holds = m.booleans("holds", (portfolios, assets))
    m.require("sizes", (row.sum() == size for row in holds))
    m.require("rows in order", (m.lex_at_most(b, a) for a, b in pairwise(holds)))
    m.require("columns in order", (m.lex_at_most(b, a) for a, b in pairwise(holds.T)))
    m.minimize(m.maximum([(a * b).sum() for a, b in combinations(holds, 2)]))


def black_hole(m: Adapter, ranks: int, suits: int, fan_size: int, seed: int) -> None:
    """Play every card from the top of its fan, each one rank above or below the card before.

    Card 0, an ace, is played first. The highest rank is next to the ace.
    """
    cards = ranks * suits
    deck = Random(seed).sample(range(1, cards), cards - 1)
    fans = [deck[top : top + fan_size] for top in range(0, len(deck), fan_size)]
    neighbours = [
        [a, b] for a in range(cards) for b in range(cards) if (a - b) % ranks in (1, ranks - 1)
    ]
    card = m.integers("card", cards, 0, cards - 1)
    turn = m.integers("turn", cards, 0, cards - 1)
    m.require("one order", [m.inverse(card, turn)])
    m.require("ace first", [card[0] == 0])
    m.require("next in rank", (m.table([a, b], neighbours) for a, b in pairwise(card)))
    m.require("from the top", (turn[a] < turn[b] for fan in fans for a, b in pairwise(fan)))

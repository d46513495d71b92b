"""Twelve problems from CSPLib to measure solvers on, apart from those that they are tuned on."""

from . import allocation, combinatorics, planning
from .problem import Problem, each

HELD_OUT = [
    Problem(
        "all-interval series",
        7,
        combinatorics.all_interval_series,
        each("notes", (38,), (40,), (42,)),
    ),
    Problem(
        "perfect square",
        9,
        allocation.perfect_square,
        each(
            "sizes",
            ([60, 50, 28, 27, 26, 24, 23, 22, 21, 18, 17, 16, 15, 14, 13, 12, 8, 7, 6, 4, 3, 2],),
            ([80, 59, 38, 32, 31, 30, 29, 28, 27, 24, 22, 21, 20, 18, 17, 10, 8, 7, 4, 3, 2, 1],),
            (
                [
                    86,
                    71,
                    62,
                    59,
                    57,
                    49,
                    47,
                    41,
                    37,
                    36,
                    35,
                    31,
                    28,
                    26,
                    19,
                    17,
                    14,
                    12,
                    10,
                    9,
                    8,
                    4,
                ],
            ),
        ),
    ),
    Problem(
        "bus driver scheduling",
        22,
        allocation.bus_drivers,
        each("pieces shifts seed", (32, 230, 2), (33, 220, 0), (34, 210, 3)),
    ),
    Problem(
        "meeting scheduling",
        46,
        planning.meeting_scheduling,
        each("meetings agents slots seed", (40, 60, 18, 4), (40, 60, 20, 2), (40, 70, 19, 5)),
    ),
    Problem(
        "number partitioning",
        49,
        combinatorics.number_partitioning,
        each("numbers power", (40, 4), (128, 3), (144, 3)),
    ),
    Problem(
        "tank allocation",
        51,
        allocation.tank_allocation,
        each("tanks cargoes seed", (18, 8, 1), (20, 7, 1), (20, 8, 0)),
    ),
    Problem(
        "equidistant frequency arrays",
        55,
        combinatorics.equidistant_words,
        each("words symbols copies distance", (7, 3, 3, 4), (7, 5, 3, 3), (8, 3, 3, 4)),
    ),
    Problem(
        "lot sizing",
        58,
        planning.lot_sizing,
        each("orders items periods seed", (16, 5, 19, 3), (17, 4, 20, 0), (17, 5, 20, 1)),
    ),
    Problem(
        "portfolio design",
        65,
        combinatorics.portfolio_design,
        each("portfolios assets size", (10, 15, 6), (12, 17, 6), (13, 17, 6)),
    ),
    Problem(
        "nursing workload",
        69,
        allocation.nursing_workload,
        each("zones nurses patients seed", (2, 6, 14, 1), (2, 6, 14, 2), (2, 6, 15, 0)),
    ),
    Problem(
        "stochastic assignment",
        77,
        planning.stochastic_assignment,
        each(
            "jobs steps machines scenarios seed", (5, 3, 3, 3, 0), (5, 3, 3, 3, 1), (5, 3, 3, 3, 2)
        ),
    ),
    Problem(
        "black hole",
        81,
        combinatorics.black_hole,
        each("ranks suits fan_size seed", (13, 4, 3, 0), (13, 4, 3, 1), (13, 4, 3, 2)),
    ),
]

"""The problems on which the solvers' settings are tuned."""

from . import arithmetic, designs, graphs, packing, puzzles, scheduling, timetabling
from .problem import Problem, each

TUNING = [
    Problem(
        "car sequencing",
        1,
        scheduling.car_sequencing,
        each("cars seed", (70, 2), (80, 0), (100, 2)),
    ),
    Problem(
        "template design",
        2,
        packing.template_design,
        each("designs templates slots seed", (9, 2, 12, 0), (9, 2, 12, 7), (10, 2, 12, 1)),
    ),
    Problem(
        "quasigroup existence", 3, designs.quasigroup, each("order law", (10, 7), (11, 6), (13, 6))
    ),
    Problem(
        "low autocorrelation",
        5,
        arithmetic.low_autocorrelation,
        each("length", (19,), (20,), (21,)),
    ),
    Problem(
        "social golfers",
        10,
        designs.social_golfers,
        each("groups size weeks", (7, 3, 8), (9, 4, 6), (10, 4, 5)),
    ),
    Problem(
        "nonogram",
        12,
        puzzles.nonogram,
        each("side density seed", (30, 0.33, 4), (30, 0.35, 0), (32, 0.3, 1)),
    ),
    Problem(
        "progressive party",
        13,
        timetabling.progressive_party,
        each("hosts guests periods seed", (13, 29, 5, 1), (14, 28, 6, 0), (18, 32, 6, 3)),
    ),
    Problem("magic square", 19, arithmetic.magic_square, each("side", (8,), (9,), (10,))),
    Problem(
        "Langford's problem",
        24,
        arithmetic.langford,
        each("copies numbers", (3, 13), (4, 15), (5, 18)),
    ),
    Problem(
        "block design",
        28,
        designs.block_design,
        each("points size meetings", (15, 3, 2), (19, 3, 1), (25, 5, 1)),
    ),
    Problem(
        "balanced curriculum",
        30,
        timetabling.balanced_curriculum,
        each("courses periods seed", (70, 16, 1), (80, 14, 4), (110, 18, 3)),
    ),
    Problem("still life", 32, designs.still_life, each("rows cols", (5, 20), (7, 12), (8, 11))),
    Problem(
        "warehouse location",
        34,
        packing.warehouse_location,
        each("warehouses stores seed", (16, 40, 3), (18, 40, 0), (18, 45, 1)),
    ),
    Problem(
        "steel mill slabs",
        38,
        packing.steel_mill,
        each(
            "orders slabs sizes seed",
            (16, 10, [26, 44], 0),
            (16, 10, [26, 44], 6),
            (18, 11, [26, 44], 1),
        ),
    ),
    Problem(
        "rehearsal",
        39,
        scheduling.rehearsal,
        each("pieces players seed", (15, 10, 4), (15, 10, 5), (16, 9, 2)),
    ),
    Problem(
        "covering array",
        45,
        puzzles.covering_array,
        each("strength rows symbols cols", (2, 8, 3, 10), (2, 10, 3, 10), (3, 9, 2, 11)),
    ),
    Problem(
        "graceful graph",
        53,
        graphs.graceful_graph,
        each("vertices edges seed", (7, 19, 1), (7, 20, 0), (7, 21, 0)),
    ),
    Problem(
        "SONET",
        56,
        graphs.sonet,
        each(
            "nodes demands rings size seed", (12, 26, 8, 4, 1), (13, 30, 8, 5, 0), (13, 30, 8, 5, 1)
        ),
    ),
    Problem(
        "project scheduling",
        61,
        scheduling.project_scheduling,
        each("tasks seed", (22, 0), (24, 1), (25, 6)),
    ),
    Problem(
        "winner determination",
        63,
        graphs.winner_determination,
        each("bids items seed", (160, 60, 1), (170, 65, 2), (180, 60, 3)),
    ),
    Problem(
        "test scheduling",
        73,
        timetabling.machine_tests,
        each("tests machines resources seed", (60, 6, 10, 1), (60, 6, 10, 2), (60, 6, 10, 3)),
    ),
    Problem(
        "maximum clique",
        74,
        designs.maximum_clique,
        each("vertices density seed", (100, 0.7, 1), (105, 0.8, 4), (130, 0.5, 0)),
    ),
    Problem(
        "vehicle routing",
        86,
        scheduling.vehicle_routing,
        each("customers vehicles seed", (13, 3, 4), (14, 3, 1), (16, 2, 2)),
    ),
]

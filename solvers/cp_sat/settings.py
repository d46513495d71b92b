"""Which of CP-SAT's methods to use on a model: some for speed, and some to be right."""

from collections.abc import Iterator

from ortools.sat.python import cp_model

from queenslab.solver_api import Goal, Job

from .translation import Translation

_EASY = 5_000  # conflicts: a fraction of a second
_BRIEF, _BEFORE_CORES = 0.025, 0.1  # seconds, by CP-SAT's count of its work
_HARD = 200_000  # conflicts: some seconds
_FULL_PORTFOLIO = 8  # workers
_AT_LEVEL_TWO = ["*max_lp*", "reduced_costs", "pseudo_costs", "lb_tree_search"]  # of its workers
_BESIDE_LEVEL = {  # of linearization, at which the single worker searches
    0: ["quick_restart_no_lp", "max_lp"],
    1: ["no_lp", "max_lp"],
    2: ["no_lp", "default_lp"],
}


def attempts(
    translation: Translation, goal: Goal, job: Job, is_rival: bool
) -> Iterator[cp_model.CpSolver]:
    """Solvers to run in turn, until one finishes."""
    is_puzzle = not (translation.is_numeric or translation.has_large_numbers)
    if is_rival and goal in (Goal.FIRST, Goal.BEST):
        yield _other_ways(translation, goal, job)
    elif goal is Goal.FIRST and is_puzzle and not translation.has_total:
        yield from _quick_then_thorough(translation, goal, job)
    elif goal is Goal.BEST and _suits_cores(translation):
        yield from _with_cores(translation, goal, job)
    else:
        yield _configured(translation, goal, job)


def brief(translation: Translation, goal: Goal, job: Job) -> cp_model.CpSolver:
    """A solver that gives up before a translation in full would be ready."""
    solver = _configured(translation, goal, job)
    solver.parameters.max_deterministic_time = _BRIEF
    return solver


def _quick_then_thorough(
    translation: Translation, goal: Goal, job: Job
) -> Iterator[cp_model.CpSolver]:
    """The analyses that slow an easy puzzle down repay their cost on a hard one."""
    quick, thorough = _configured(translation, goal, job), _plain(translation, goal, job)
    # Many support clauses make the analyses slow and needless, so they are put off.
    quick.parameters.max_number_of_conflicts = _EASY * (10 if translation.is_in_full else 1)
    thorough.parameters.linearization_level = 0
    thorough.parameters.use_sat_inprocessing = not (
        translation.is_yes_or_no or translation.has_supports
    )
    yield from (quick, thorough)


def _with_cores(translation: Translation, goal: Goal, job: Job) -> Iterator[cp_model.CpSolver]:
    """Cores give no solution until the end, so the ordinary search finds one first."""
    quick, first, last = (_configured(translation, goal, job) for _ in range(3))
    quick.parameters.max_deterministic_time = _BEFORE_CORES
    yield quick
    if job.best is None:
        first.parameters.stop_after_first_solution = True
        yield first
    by_cores = _plain(translation, goal, job)
    by_cores.parameters.optimize_with_core = True
    by_cores.parameters.linearization_level = 0
    by_cores.parameters.max_number_of_conflicts = _HARD
    yield from (by_cores, last)


def _suits_cores(translation: Translation) -> bool:
    """Where the relaxation says little about yes-or-no choices, MaxSAT's method is best.

    It raises the bound with each core, which is a set of wishes that cannot all be met. The
    relaxation of a rule on a pair, as in the largest clique, is content with half of each.
    """
    is_loose = translation.has_cases or (translation.is_pairwise and translation.has_equal_weights)
    is_maxsat = translation.is_yes_or_no and is_loose and not translation.has_products
    return is_maxsat and not (translation.has_large_numbers or translation.is_schedule)


def _plain(translation: Translation, goal: Goal, job: Job) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    settings = solver.parameters
    settings.catch_sigint_signal = False  # or it swallows Ctrl-C
    settings.random_seed = job.seed
    settings.num_workers = job.threads or 1  # with one, every run gives the same answer
    settings.absolute_gap_limit = 0  # or it would compare the optimum and its bound as floats
    settings.use_sat_inprocessing = False  # it pays only on hard puzzles with many values
    if translation.has_optional_tasks and goal in (Goal.FIRST, Goal.BEST):
        settings.ignore_subsolvers.extend(_AT_LEVEL_TWO)  # see `_configured`
    return solver


def _other_ways(translation: Translation, goal: Goal, job: Job) -> cp_model.CpSolver:
    """For workers that race a single one. If they are few, each does what that one does not.

    The workers that are left over do local search, which finds a first solution soon.
    """
    solver = _plain(translation, goal, job)
    settings = solver.parameters
    if goal is Goal.FIRST:
        ways = ["quick_restart_no_lp", "max_lp"]
        settings.cut_level = 0
    elif _suits_cores(translation):
        ways = ["default_lp", *_BESIDE_LEVEL[1]]
    else:
        level = _configured(translation, goal, job).parameters.linearization_level
        ways = ["core", *_BESIDE_LEVEL[level]]
    if len(ways) < settings.num_workers < _FULL_PORTFOLIO:
        settings.subsolvers.extend(ways)
        settings.num_full_subsolvers = len(ways)
    return solver


def _configured(translation: Translation, goal: Goal, job: Job) -> cp_model.CpSolver:
    solver = _plain(translation, goal, job)
    settings = solver.parameters
    if goal is not Goal.BEST and not translation.is_numeric:
        _for_a_puzzle(solver, translation, goal)
    elif not translation.has_sums and (translation.is_schedule or not translation.is_numeric):
        settings.linearization_level = 0  # the linear relaxation of a makespan says little
        settings.cp_model_probing_level = 0
    elif goal is Goal.BEST:
        _for_the_best_sum(solver, translation)
    if translation.has_tables:  # trying each row at the start rules out most of them
        settings.cp_model_probing_level = 2
    if translation.has_large_numbers:
        _mind_large_numbers(solver, translation)
    if translation.has_optional_tasks or (
        translation.is_schedule and translation.has_large_numbers
    ):
        # Level 2 takes a fixed last task for the makespan, and requires some other task to be able
        # to start before it, though they may all be absent. That gives false proofs.
        settings.linearization_level = min(settings.linearization_level, 1)
    if not settings.cp_model_presolve:  # with ten workers, it is reported to prove "none" wrongly
        settings.num_workers = min(settings.num_workers, 8)
    if goal in (Goal.ALL, Goal.COUNT):
        settings.enumerate_all_solutions = True
        settings.num_workers = 1  # more would lose or repeat solutions, and still say OPTIMAL
    if translation.fixed_search:
        settings.search_branching = cp_model.FIXED_SEARCH
        settings.use_phase_saving = False  # it would pull the search back to old solutions
    return solver


def _for_a_puzzle(solver: cp_model.CpSolver, translation: Translation, goal: Goal) -> None:
    """These analyses cost a puzzle more time than they save."""
    settings = solver.parameters
    settings.linearization_level = 0
    settings.cp_model_presolve = False
    settings.cp_model_probing_level = 0
    settings.symmetry_level = 0
    if translation.has_total:  # only the relaxation soon sees that 11 queens need 11 rows
        settings.linearization_level = 2 if goal is Goal.FIRST else 1
        settings.cut_level = 1 if goal is Goal.FIRST else 0  # cuts slow a listing down


def _for_the_best_sum(solver: cp_model.CpSolver, translation: Translation) -> None:
    """The linear relaxation of a sum proves its optimum, but most cuts cost more than they save."""
    settings = solver.parameters
    # Level 2 also relaxes clauses, which helps. On products, on cases, and on the many clauses that
    # forbid pairs of values, it only costs time.
    has_value_pairs = translation.is_pairwise and not translation.is_yes_or_no
    is_loose = translation.has_products or translation.has_cases or has_value_pairs
    settings.linearization_level = 1 if is_loose else 2
    settings.cp_model_presolve = not translation.has_total  # slow on a long knapsack
    if translation.is_yes_or_no:  # rounding each constraint is cheap, and strong on these
        settings.add_zero_half_cuts = settings.add_cg_cuts = False
        settings.add_clique_cuts = settings.add_rlt_cuts = False
    elif not (translation.has_circuits or translation.is_schedule):  # their own cuts are strong
        settings.cut_level = 0


def _mind_large_numbers(solver: cp_model.CpSolver, translation: Translation) -> None:
    """Turn off what loses solutions, and still says OPTIMAL, once numbers pass 32 bits."""
    settings = solver.parameters
    settings.auto_detect_greater_than_at_least_one_of = False
    settings.presolve_inclusion_work_limit = 0
    settings.cp_model_probing_level = 0
    settings.num_workers = 1  # further workers bring settings of their own
    # Presolve errs on products and on conditions. Plain equations over wide ranges need it:
    # bounds alone would take 10**12 steps to see that 6*x + 1 == 4*y has no solution.
    is_plain = all(
        constraint.has_linear() and not constraint.enforcement_literal
        for constraint in translation.cp.proto.constraints
    )
    settings.cp_model_presolve = is_plain and translation.is_numeric
    settings.new_linear_propagation = False  # during such steps, the new one cannot be stopped

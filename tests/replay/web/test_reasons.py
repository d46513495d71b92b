"""What the replay page says and draws about a verdict, and about the end."""

import pytest

from queenslab import Model, load, replay, search, solve
from tests.replay.web.browser import (
    counter,
    every_sentence,
    slide,
    square,
    squares_under,
    texts,
)
from tests.solvers.propagation import students

pytestmark = pytest.mark.slow


def ask(page, pane, name):
    page.mouse.click(*square(page, pane, name))
    return texts(page, ".sentence")[pane]


def torus(solvers=None):
    return replay(load("toroidal", n=5, given="a5"), solvers).html


def test_the_board_follows_the_reason_that_was_asked_for(show):
    page = show(torus())
    slide(page, 21)
    before = texts(page, ".sentence")[1]
    assert ask(page, 1, "e4") == (
        "Prune e4: with the given queen on a5 it would break “wrapped rising diagonals”."
    )
    assert squares_under(page, 1, ".attack") == ["e4", "a5"]
    assert squares_under(page, 1, ".focus, .cause") == ["a5", "e4"]

    assert ask(page, 1, "b5") == "Prune b5: row 5 has the given queen on a5."
    assert squares_under(page, 1, ".attack") == ["b5", "a5"]
    for dismissal in ("b5", "d4"):  # the same square, and one that is not pruned
        assert ask(page, 1, dismissal) == before
        assert squares_under(page, 1, ".cause") == ["c4"]
        ask(page, 1, "b5")
    page.click("#back")
    assert texts(page, ".sentence")[1].startswith("Prune e2")


def test_a_small_cross_gives_its_reason_too(show):
    page = show(torus())
    slide(page, 11)
    assert ask(page, 0, "a3") == "Reject a3: with the given queen on a5 it would break “columns”."
    assert squares_under(page, 0, ".attack") == ["a3", "a4", "a5"]
    assert not page.locator(".ray").count()


def test_a_piece_is_blamed_before_it_is_placed(show):
    page = show(torus("arc-consistency"))
    slide(page, 20)
    assert "with the given queen on a5" in ask(page, 0, "e4")

    page = show(replay(load("regions"), "forward-checking").html)
    slide(page, 18)
    assert texts(page, ".sentence") == [
        "Rule out a queen on b6: with the queen forced onto e6 it would break “rows”."
    ]
    assert squares_under(page, 0, ".cause") == ["e6"]
    assert ask(page, 0, "e6") == (
        "Square e6 cannot stay empty: with d7, e7 and f7 empty that would break “regions”."
    )
    assert squares_under(page, 0, ".cause") == ["d7", "e7", "f7"]


def test_the_few_squares_that_a_row_has_left_are_named_and_marked(show):
    page = show(replay(load(n=4), "arc-consistency").html)
    step, said = next((k, s) for k, s in enumerate(every_sentence(page), 1) if "has only" in s)
    assert said.startswith("Prune d2: row 3 has only c3 and d3 left, and with either it would")
    slide(page, step)
    assert squares_under(page, 0, ".cause") == ["c3", "d3"]


def test_many_causes_of_many_sorts_are_marked_and_counted(show):
    page = show(replay(load("peaceable", n=3), "forward-checking", max_steps=400).html)
    step, said = next((k, s) for k, s in enumerate(every_sentence(page), 1) if "marked" in s)
    slide(page, step)
    assert f"with the {len(squares_under(page, 0, '.cause'))} marked squares as they" in said


def test_given_blocked_and_empty_squares_are_spoken_of_plainly(show):
    said = every_sentence(show(replay(load("domination", n=2, given="b2", block="a1")).html))
    assert {
        "Square b2 cannot stay empty: it has a given queen.",
        "Rule out a queen on a1: that square is blocked.",
        "Test whether a2 can stay empty.",
        "Everything below has been tried, so undo the choice to leave a2 empty.",
    } <= set(said)


def test_a_wrapped_diagonal_is_drawn_round_the_edge(show):
    page = show(torus())
    slide(page, 20)
    assert "wrapped rising diagonals" in ask(page, 1, "d3")
    assert squares_under(page, 1, ".attack") == ["d3", "e4", "a5"]


def test_a_link_that_follows_no_line_is_not_drawn_as_one(show):
    page = show(replay(load("superqueens", n=5), "forward-checking").html)
    said = every_sentence(page)
    slide(page, next(step for step, text in enumerate(said, 1) if text.startswith("Prune c4")))
    assert page.locator(".attack").count() == page.locator(".attack.curved").count() == 1


@pytest.mark.parametrize(
    ("name", "parameters"), [("regions", {}), ("queens", {"n": 5}), ("domination", {"n": 3})]
)
def test_the_end_shows_the_last_or_best_solution(show, name, parameters):
    model = load(name, **parameters)
    page = show(replay(model).html)
    page.click("#end")
    last = solve(model, "backtracker", limit=None).solutions[-1]
    board = ", ".join(map(model.board.name, last.squares))
    assert page.get_by_label(f"Board: {board}", exact=True).count() == 2
    assert not page.locator(".pruned").count()
    page.click("#previous-solution")
    assert page.get_by_label(f"Board: {board}", exact=True).count() == 2
    assert all(text.startswith("Solution") for text in texts(page, ".sentence"))


def test_an_end_without_a_true_solution_shows_none(show):
    model = load(n=4)
    model.require("corner", model.columns[0] == 0, is_safe=lambda board, row, col: True)
    page = show(replay(model).html)
    page.click("#end")
    assert page.get_by_label("Board: empty").count() == 2
    assert not page.locator(".solved").count()


@pytest.mark.parametrize(
    ("name", "solver", "said"),
    [
        (
            "knapsack",
            "forward-checking",
            {
                "Start with nothing assigned. The objective is to maximise"
                " the total value of take.",
                "Rule out take[6] = 1: with take[2] = 1 and take[3] forced to 1 it would break"
                " “capacity”, since 3 + 11 + 9 = 23 is over 20.",
                "Dead end: “capacity” can no longer hold, since 7 + 3 + 5 + 9 = 24 is over 20.",
                "Rule out take[5] = 0: the total value of take (maximised) must beat 43, but it"
                " would be 9 + 20 + at most (5 + 3), so at most 37.",
                "Dead end: the total value of take (maximised) must equal 45, but it is"
                " 9 + 14 + 16 = 39.",
            },
        ),
        (
            "tsp",
            "gac",
            {
                "Dead end: “one tour” can no longer hold, since"
                " 0 → 4 → 2 → 0 closes after 3 of the 6 places."
            },
        ),
    ],
)
def test_a_reason_gives_its_figures(show, name, solver, said):
    assert said <= set(first_sentence_too(show(replay(load(name), solver).html)))


def first_sentence_too(page):
    return texts(page, ".sentence") + every_sentence(page)


def test_a_short_tour_that_the_solver_has_not_seen_is_pointed_out(show):
    assert (
        "Set next[1] = 0 and go one level deeper. 0 → 1 → 0 closes after 2 of the 6 places, but"
        " this solver tests for that only once every place has a successor."
    ) in every_sentence(show(replay(load("tsp"), "backtracker", max_steps=20).html))


def test_a_run_is_one_step_that_counts_all_its_values(show):
    page = show(replay(load("job-shop", jobs=[[[0, 15], [1, 15]]])).html)
    slide(page, 3)
    assert texts(page, ".sentence")[0] == (
        "Test and reject job 0[1] = 0 to 14: it would break “tasks in order”, since job 0[0] runs"
        " from 0 to 15, and job 0[1] would start at 14 or earlier."
    )
    assert (counter(page, "tested"), counter(page, "pruned")) == ([16, 0], [0, 15])
    slide(page, 2)
    assert texts(page, ".sentence")[1].startswith("Rule out job 0[1] = 0 to 14: it would break")


def test_the_start_mentions_given_pieces(show):
    assert texts(show(torus()), ".sentence") == ["Start with only the given queen."] * 2


def test_a_cell_that_is_blamed_for_its_forced_value_shows_it(show):
    page = show(replay(load("zebra"), "backtracker", max_steps=400).html)
    step = next(k for k, s in enumerate(every_sentence(page), 1) if "forced to Norwegian" in s)
    slide(page, step)
    assert "Norwegian" in texts(page, ".board .entry.candidate")


def test_a_removal_of_the_users_has_a_reason_only_if_there_is_one(show):
    said = every_sentence(show(replay(load(n=4), search(students.too_eager)).html))
    assert "Prune a3: with the queen on a4 it would break “columns”." in said
    assert "Prune a2: propagate removes it, for no reason that the replay could confirm." in said
    assert said[-1].endswith("The result rests on the pruning in too_eager.")

    said = every_sentence(show(replay(load(n=2), search(students.nothing)).html))
    assert "Dead end: “columns” can no longer hold." in said
    said = every_sentence(show(replay(load(n=2), search(lambda state, x: False)).html))
    assert "Dead end: propagate returns False." in said


def test_an_optimum_that_rests_on_the_users_pruning_is_not_called_proved(show):
    model = Model()
    model.maximize(model.variable("a", range(3)))
    solver = search(lambda state, x: state.remove(0, 2))
    said = every_sentence(show(replay(model, solver, first=True).html))
    assert said[-1].startswith("The search is complete: 1 is the best that it found")

"""However a program sets out its boards, a plain mistake still fails it."""

import pytest

from queenslab.grading.assignment import Assignment
from queenslab.grading.doubts import marked
from queenslab.programs.calls import Attempt
from queenslab.programs.output import Answer, read_answers
from tests.reading.styles import CHATTER, STYLES, printed, solutions

TASKS = Assignment("queens", range(1, 6)).suites()[0].tasks
# What it prints at n=5; then the numbers of wrong, missing and repeated boards.
MISTAKES = {
    "first only": (solutions(5)[:1], (0, 9, 0)),
    "one too many": ([*solutions(5), (0, 1, 2, 3, 4)], (1, 0, 0)),
}


@pytest.mark.parametrize("style", STYLES)
def test_a_plain_mistake_is_in_no_doubt(style):
    for chatter in CHATTER:
        for mistake, (boards, figures) in MISTAKES.items():
            texts = [printed(solutions(n), n, style, chatter) for n in range(1, 5)]
            texts.append(printed(boards, 5, style, chatter))
            pairs = zip(TASKS, texts, strict=True)
            answers = read_answers([Answer(t.model, Attempt(printed=text)) for t, text in pairs])
            *smaller, last = marked(list(zip(TASKS, answers, strict=True)))
            assert all(found.passed for found in smaller), (chatter, mistake)
            found = (last.wrong_count, last.missing_count, len(last.repeated))
            assert (last.problem, found) == ("", figures), (chatter, mistake)

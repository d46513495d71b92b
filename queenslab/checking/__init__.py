"""Checking answers. Start at checker.py, which shares no evaluator with any solver.

checker.py      is this a solution, and which rule does it break?
wording.py      a broken rule in words
faults.py       everything that is wrong with a board, even an unfinished one
twins.py        what the rules' `is_safe` twins say about a board
answers.py      what an answer is, and how the answers of two models differ
symmetry.py     rotations and reflections

These use the solvers' evaluator and bounds. No verdict of the checker rests on them.

conflicts.py    what a partial assignment already breaks
culprits.py     the same for each step of a search, remembered
definitions.py  does a kind's decomposition or propagator agree with its meaning?
sampling.py     the values to try that on
"""

"""Judging answers. The checker shares no code with any solver, and searches for nothing.

checker.py    is this a solution, and which rule does it break?
faults.py     everything that is wrong with a board, even an unfinished one
twins.py      which `is_safe` twin disagrees with its rule
symmetry.py   rotations and reflections
conflicts.py  what a partial assignment already breaks. It uses the solvers' bounds, and tries
              small rules exhaustively, so no verdict of the checker rests on it.
"""

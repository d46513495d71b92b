"""Comparing solvers on one model. Read these in order:

harness.py     `compare`
race.py        runs each solver, timed alike
agreement.py   do the solvers agree?
verdict.py     says so in one line
timings.py     the table
comparison.py  what `compare` returns

sweeps/ does all that in a loop, for several models or for several values of a parameter.
"""

"""Comparing solvers and models. Read these in order:

harness.py     runs each solver on each model
agreement.py   do the solvers agree?
verdict.py     says so in one line
comparison.py  what `compare` returns

answers.py and differences.py ask whether two models have the same answers. sweep.py and summary.py
vary a model's parameters. The other files make tables and plots.
"""

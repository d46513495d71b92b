"""Comparing solvers: run them all, judge their answers, and report."""

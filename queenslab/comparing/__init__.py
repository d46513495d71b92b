"""Comparing solvers: run them all, see whether they agree, and report."""

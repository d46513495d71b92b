"""A sweep: one plain comparison for each of several models. Start at sweep.py.

instances.py    builds the models, and says what tells them apart
sweep.py        the loop, and what it returns
differences.py  do the models have the same answers?
summary.py      medians over random samples

tables.py, medians.py and plotting.py show the results.
"""

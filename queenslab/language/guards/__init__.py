"""Guards against the slips that people make when they write a model. A reader may skip them all.

mistakes.py     the message for each mistake, such as `or` in place of `|`
refusals.py     the operators that raise those messages
arguments.py    checks on what the methods of a `Model` are given
limits.py       the limits on an expression's size and depth
subclassing.py  slips in a subclass of `Constraint`
functions.py    calls a user's function, and turns its errors into one line
freezing.py     lets a function that is made in a loop keep that turn's loop variables
loops.py        finds a function for which that is too late
pickling.py     lets a user's function travel to another process
"""

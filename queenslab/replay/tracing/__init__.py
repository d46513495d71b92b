"""Watches a Python program, unchanged, and turns its run into the steps of a replay.

Start at watching.py. Which variable is the board, and how to read it, is settled by holding each
reading against the boards or the count that the program itself gave.

In the program's process:  tracer.py       notes each call, line and assignment
                           stores.py       finds assignments such as `queens[row] = col`
                           variables.py    copies what may be a board
Then, from those notes:    trace.py        reads them back
                           readings.py     how a variable stands for a board, as `--board` says it
                           tree.py         the boards of one reading, as a search tree
                           following.py    grows a tree for each variable
                           tries.py        the squares that were tested, before or after placing
                           axes.py         rows or columns first, and from 0 or from 1
                           rules.py        the rules that a board breaks
                           confirming.py   the reading that the program's answer bears out
                           steps.py        its tree as steps; calls.py, if there is no board
"""

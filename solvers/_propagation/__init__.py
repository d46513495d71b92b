"""A small propagation engine, written to be read. Begin at `search.py`.

domain      the values that a variable can still take
prune       remove values from a domain, because they are in no solution from here
propagate   prune what follows from an assignment; it fails if a domain empties
arc         all the constraints between two variables, taken together
wide        a constraint on three variables or more
node        the root, or any assignment made, even one whose propagation then fails
"""

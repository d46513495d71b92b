"""The built-in solvers. A file here that defines a Solver is found by its name."""

# What the commands run when no solver is named.
COMPARED = ("cp-sat", "python-constraint", "backtracker")
REPLAYED = ("backtracker", "forward-checking")

# What a search named by its parts, such as `gac+mrv+lcv`, begins with.
PRUNINGS = ("forward-checking", "arc-consistency", "gac")

"""From a name or a path to a model. Start at `load`, in `models.py`.

models     `load`, and `+` between models
recipes    a model file's `build`: its parameters, and calling it
puzzles    what a `--file` means for a model
plugins    finds the file behind a name, for solvers too
loading    reads and runs a user's Python file
sharing    raises a limit of the interpreter for a while
"""

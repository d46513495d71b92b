"""The built-in models. A file here that defines `build()` is found by its name.

Start at `queens.py`. A model's file has only its rules, and these have the rest:

_published           the known answers, which `compare` checks
_instances, _checks  the example data, and the checks of data that a user gives
_sudokus, _graphs, _edge_lists, _tsplib, _job_shops, _knapsacks, _nonograms
                     the readers of those models' files; `_lines` is what they share
"""

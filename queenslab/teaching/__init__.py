"""For the classroom. Each folder is one command, and its `__init__.py` says where to start.

boardcheck/  `check`    are these boards solutions?
explaining/  `explain`  why is there no solution, or what do all solutions share?
grading/     `grade`    is a student's program, model or heuristic right?
replay/      `replay`   a web page that shows searches step by step
watching/               follows a user's own program, for `replay`
"""

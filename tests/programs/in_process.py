"""Runs a trusted Python program in the test's own process, to save starting a child for each size.

The program is loaded and called by the child's own code. Only the limits and the clock are missing.
"""

import builtins
import json
import os
import sys
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from tempfile import TemporaryFile

import pytest

from queenslab.programs import process, runner
from queenslab.programs.calls import Attempt
from queenslab.programs.child import attempts_here
from queenslab.programs.entries import Command


@pytest.fixture
def in_process(monkeypatch):
    monkeypatch.setattr(runner, "attempts", _attempts)


def _attempts(order, time_limit):
    if isinstance(order.entry, Command):
        yield from process.attempts(order, time_limit)
        return
    made = []
    with (
        _as_if_alone(order.file),
        TemporaryFile("w+", encoding="utf-8") as printed,
        redirect_stdout(printed),
    ):
        for attempt in attempts_here(order):
            sent = Attempt(**json.loads(json.dumps(vars(attempt))))
            printed.seek(0)
            made.append(replace(sent, printed=printed.read()))
            printed.seek(0)
            printed.truncate()
    loaded, *calls = made
    yield from [replace(loaded, loading=True)] if loaded.error else calls


@contextmanager
def _as_if_alone(file):
    """Undo what loading a program does to the interpreter."""
    names, main, own_input = set(vars(builtins)), sys.modules["__main__"], os.dup(0)
    with pytest.MonkeyPatch.context() as patch, open(os.devnull) as empty:  # noqa: PTH123
        os.dup2(empty.fileno(), 0)
        patch.setattr(sys, "stdin", open(0, closefd=False))  # noqa: SIM115
        patch.setattr(sys, "argv", [file])
        patch.setattr(sys, "path", [*sys.path])
        patch.setattr(builtins, "input", builtins.input)
        before = set(sys.modules)
        try:
            yield
        finally:
            os.dup2(own_input, 0)
            os.close(own_input)
            sys.modules["__main__"] = main
            for name in set(sys.modules) - before:
                if getattr(sys.modules[name], "__file__", None) == file:
                    del sys.modules[name]
            for name in set(vars(builtins)) - names:
                delattr(builtins, name)

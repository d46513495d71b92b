"""Packs the Python that the browser needs.

Each command gets a fresh interpreter, which would compile the same modules every time. So those
that are imported at the start are compiled here, by the browser's own Python, running in Node.
"""

import shutil
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZipFile

from .packages import ROOT, SOURCE, run_script, wheel

_NEVER_RUN = {"tests", "testing", "f2py", "_pyinstaller"}  # folders of NumPy


def pack(work: Path) -> None:
    """Leaves `stdlib.zip`, `library.zip`, `numpy.zip` and `catalog.json` in the folder."""
    library = work / "library"
    for source, place in [
        (ROOT / "queenslab", "queenslab"),
        (ROOT / "models", "queenslab/models"),
        (ROOT / "solvers", "queenslab/solvers"),
        (SOURCE / "worker", "playground/worker"),
    ]:
        shutil.copytree(source, library / place, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(SOURCE / "__init__.py", library / "playground")
    _unpack(wheel(work, "python_constraint2"), library, [".py"])
    _unpack(wheel(work, "tabulate"), library, [".py"])
    _unpack(wheel(work, "numpy"), work / "numpy", [".py", ".so"])
    _unpack(work / "node_modules/pyodide/python_stdlib.zip", work / "stdlib")

    run_script(work, "prepare.mjs")
    for name in ("stdlib", "library", "numpy"):
        _zip(work / name, work / f"{name}.zip")


def _unpack(archive: Path, folder: Path, suffixes: Iterable[str] = ("",)) -> None:
    with ZipFile(archive) as files:
        wanted = [name for name in files.namelist() if name.endswith(tuple(suffixes))]
        files.extractall(
            folder, [name for name in wanted if _NEVER_RUN.isdisjoint(name.split("/"))]
        )


def _zip(folder: Path, archive: Path) -> None:
    """It is compressed later, as a whole. With no dates in it, every build gives the same bytes."""
    with ZipFile(archive, "w") as files:
        for path in sorted(folder.rglob("*"), key=lambda path: (path.suffix, path)):
            if path.is_file():
                with files.open(path.relative_to(folder).as_posix(), "w") as file:
                    file.write(path.read_bytes())

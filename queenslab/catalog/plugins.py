"""Finds the module behind a name: a file in models/ or solvers/, or a user's own file."""

import importlib
import os
import pkgutil
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from ..errors import InputError, unknown
from .loading import FOLDER_FILE, file_or_folder, run_afresh, users_code


@dataclass(frozen=True)
class Folder:
    """A plug-in folder. `map_colouring.py` is called `map-colouring`; `_helpers.py` is hidden."""

    kind: str

    @property
    def package(self) -> ModuleType:
        return importlib.import_module(f"queenslab.{self.kind}s")

    def names(self) -> list[str]:
        return list(self._modules())

    def find(self, name: object) -> tuple[str, ModuleType]:
        """The display name and module for a built-in name, or the path of a file or folder."""
        if not isinstance(name, str | os.PathLike):
            raise InputError(f"a {self.kind} is a name or a .py path, not {type(name).__name__}")
        if is_path(name):
            path = Path(name)
            if os.path.isfile(path / FOLDER_FILE):  # noqa: PTH113 (it never raises)
                path /= FOLDER_FILE
            return file_or_folder(path).stem, run_afresh(path, self.kind, self.package.__path__)
        modules, wanted = self._modules(), str(name).replace("_", "-")
        if wanted not in modules:
            if Path(f"{name}.py").is_file():
                raise InputError(f"unknown {self.kind} {name!r}; for your file, write {name}.py")
            if Path(name, FOLDER_FILE).is_file():
                raise InputError(f"unknown {self.kind} {name!r}; for your folder, write ./{name}")
            raise unknown(self.kind, name, modules)
        with users_code(str(Path(self.package.__path__[0], modules[wanted] + ".py"))):
            return wanted, importlib.import_module(f"{self.package.__name__}.{modules[wanted]}")

    def _modules(self) -> dict[str, str]:
        found = sorted(module.name for module in pkgutil.iter_modules(self.package.__path__))
        return {name.replace("_", "-"): name for name in found if not name.startswith("_")}


MODELS, SOLVERS = Folder("model"), Folder("solver")


def is_path(name: str | os.PathLike[str]) -> bool:
    """`mine.py` and `./mine` are paths, and `queens` is a name."""
    if not isinstance(name, str):
        return True
    return name.lower().endswith(".py") or "/" in name or os.sep in name

"""Fetches the pinned packages. npm and pip each refuse a file that does not have its hash."""

import shutil
import subprocess
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parent
ROOT = SOURCE.parent

# These go with the Pyodide of package.json.
_PYTHON = "3.14"
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux_2_28_x86_64")


class BuildError(Exception):
    """The message names the cause."""


def fetch(work: Path) -> None:
    """Leaves `node_modules` and `wheels` in the folder."""
    for name in ("package.json", "package-lock.json"):
        shutil.copy(SOURCE / name, work)
    run("npm ci", work, node_tool("npm"), "ci", "--ignore-scripts", "--include=dev")
    run(
        "pip download",
        work,
        *(sys.executable, "-m", "pip", "download", "--dest", "wheels", "--no-deps"),
        *("--require-hashes", "--requirement", SOURCE / "requirements.txt"),
        *("--only-binary", ":all:", "--python-version", _PYTHON),
        *(f"--platform={platform}" for platform in _PLATFORMS),
    )


def wheel(work: Path, name: str) -> Path:
    return next((work / "wheels").glob(f"{name}-*.whl"))


def node_tool(name: str) -> str:
    if not (found := shutil.which(name)):
        raise BuildError(f"{name} is not on the path: install Node.js 20 or later, with npm")
    return found


def run_script(work: Path, name: str) -> None:
    """Run one of our scripts beside `node_modules`, where it finds the packages."""
    run(name, work, node_tool("node"), shutil.copy(SOURCE / name, work))


def run(step: str, work: Path, *command: str | Path) -> None:
    done = subprocess.run(command, cwd=work, capture_output=True, text=True, errors="replace")
    if done.returncode:
        last_lines = [line[:200] for line in done.stderr.strip().splitlines()[-12:]]
        raise BuildError("\n".join([f"{step} failed:", *last_lines]))

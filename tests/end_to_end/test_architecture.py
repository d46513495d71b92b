"""The rules of docs/architecture.md, read off the source."""

import ast
import graphlib
import importlib.util
import shutil
import sys
import zipfile
from functools import cache

import pytest

from queenslab import list_solvers
from tests.conftest import ROOT, run_process

LAYERS = [
    *("hosting", "errors", "words", "language", "checking", "catalog", "pictures", "views"),
    *("results", "reading", "programs", "running", "comparing", "explaining", "grading"),
    *("replay", "cli"),
]


def sources(folder):
    return sorted((ROOT / folder).rglob("*.py"))


@cache
def nodes(path):
    """A file's imports and constants. The rest is dropped, to save memory."""
    tree = ast.parse(path.read_text(encoding="utf-8"))
    return [n for n in ast.walk(tree) if isinstance(n, ast.Import | ast.ImportFrom | ast.Constant)]


def module_name(path, root=ROOT):
    return ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")


@cache
def modules(root):
    files = (path for folder in root.glob("*/__init__.py") for path in folder.parent.rglob("*.py"))
    return {module_name(path, root) for path in files}


def imports(path, root=ROOT):
    """The full names of the modules that a file imports, even in a function or only for types."""
    package = ".".join(path.relative_to(root).parts[:-1])
    for node in nodes(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:  # each is a module of its own, or else a name in `module`
                name = f"{module}.{alias.name}"
                yield name if name in modules(root) else module


def circle(files, root=ROOT):
    """The modules on one circle of imports, if there is any."""
    graph = {module_name(path, root): set(imports(path, root)) for path in files}
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return set(error.args[1])
    return set()


@pytest.mark.slow
def test_no_files_import_each_other_in_a_circle():
    assert circle([*sources("queenslab"), *sources("models"), *sources("solvers")]) == set()
    assert circle(sources("playground")) == set()


@pytest.mark.parametrize(
    ("last", "found"),
    [
        ("import os", set()),
        ("import p.a", {"p.a", "p.b", "p.c"}),
        ("from . import b", {"p.b", "p.c"}),
        ("from . import name", {"p", "p.a", "p.b", "p.c"}),
        ("def f():\n    from .b import name", {"p.b", "p.c"}),
        ("if TYPE_CHECKING:\n    from p.b import name", {"p.b", "p.c"}),
    ],
)
def test_a_circle_is_found_however_it_is_written(tmp_path, last, found):
    texts = {"__init__": "from .a import name", "a": "from . import b", "b": "import p.c"}
    (tmp_path / "p").mkdir()
    for name, text in (texts | {"c": last}).items():
        (tmp_path / f"p/{name}.py").write_text(text)
    assert circle(tmp_path.rglob("*.py"), tmp_path) == found


def test_each_folder_of_the_library_has_a_place_in_the_order():
    folders = {path.parent.name for path in (ROOT / "queenslab").glob("*/__init__.py")}
    assert folders == set(LAYERS) - {"hosting", "errors", "words", "results"}


@pytest.mark.parametrize("layer", [name for name in LAYERS if (ROOT / "queenslab" / name).is_dir()])
def test_imports_point_one_way(layer):
    later = (*LAYERS[LAYERS.index(layer) + 1 :], "models", "solvers")
    forbidden = (*(f"queenslab.{name}" for name in later), "models", "solvers")
    found = {module for path in sources(f"queenslab/{layer}") for module in imports(path)}
    assert found and {module for module in found if module.startswith(forbidden)} == set()


@pytest.mark.parametrize(
    ("folder", "allowed"),
    [
        ("models", {"queenslab", "queenslab.pictures"}),
        ("solvers", {"queenslab", "queenslab.solver_api"}),
    ],
)
def test_plug_ins_use_only_the_public_api(folder, allowed):
    found = {module for path in sources(folder) for module in imports(path)}
    assert {module for module in found if module.startswith("queenslab")} == allowed


def test_solvers_import_their_siblings_relatively():
    for path in sources("solvers"):
        for node in nodes(path):
            if isinstance(node, ast.ImportFrom) and not node.level:
                assert node.module.partition(".")[0] not in ("solvers", "models"), path


def test_the_library_never_names_a_solver():
    names = set(list_solvers())
    for path in sources("queenslab"):
        strings = {node.value for node in nodes(path) if isinstance(node, ast.Constant)}
        assert strings & names == set(), path


def test_the_checker_shares_no_evaluator_with_the_solvers():
    assert {"queenslab.language.evaluation", "queenslab.language.intervals"}.isdisjoint(
        imports(ROOT / "queenslab/checking/checker.py")
    )


@pytest.mark.slow
def test_the_wheel_holds_every_source_file_and_nothing_else(tmp_path):
    folders = {
        "queenslab": "queenslab",
        "models": "queenslab/models",
        "solvers": "queenslab/solvers",
    }
    for folder in folders:
        shutil.copytree(
            ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for file in ("pyproject.toml", "README.md", "compare.py"):
        shutil.copy(ROOT / file, tmp_path)
    expected = {
        f"{installed}/{path.relative_to(tmp_path / folder).as_posix()}"
        for folder, installed in folders.items()
        for path in (tmp_path / folder).rglob("*.*")
    }

    build = "from setuptools import build_meta; build_meta.build_wheel('dist')"
    outcome = run_process(sys.executable, "-c", build, cwd=tmp_path)
    assert outcome.status == 0, outcome.err
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected
    assert "queenslab/py.typed" in expected

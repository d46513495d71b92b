import json
import re
import sys

import pytest

from playground import building, packages
from playground.packages import SOURCE, BuildError
from tests.conftest import ROOT, run_process

LOCKED = json.loads((SOURCE / "package-lock.json").read_text(encoding="utf-8"))["packages"]


def test_every_package_is_pinned_by_its_hash_and_names_no_registry():
    assert all("integrity" in p and "resolved" not in p for place, p in LOCKED.items() if place)
    lines = (SOURCE / "requirements.txt").read_text(encoding="utf-8").splitlines()[1:]
    assert lines and all(re.fullmatch(r"\S+==\S+ --hash=sha256:\w{64}", line) for line in lines)


@pytest.mark.slow
def test_the_site_has_each_licence(site):
    text = (site / "licences.txt").read_text(encoding="utf-8")
    shipped = [place for place, package in LOCKED.items() if place and not package.get("dev")]
    names = [place.removeprefix("node_modules/") for place in shipped]
    for name in [*names, "numpy", "python_constraint2", "tabulate"]:
        assert re.search(rf"^=+\n{name}[ -]\d", text, re.MULTILINE), name
    assert "Mozilla Public License Version 2.0" in text and "PYTHON SOFTWARE FOUNDATION" in text


@pytest.mark.slow
def test_only_an_earlier_build_is_replaced(site, tmp_path):
    assert "index.html" in building._files_to_replace(site)
    for listing in ("", "index.html"):
        (tmp_path / "notes.txt").write_text("mine")
        if listing:
            (tmp_path / building.CONTENTS).write_text(f"{listing}\n{building.CONTENTS}")
        outcome = run_process(sys.executable, "-m", "playground", tmp_path, cwd=ROOT)
        assert "holds notes.txt, which no build wrote" in outcome.refusal()
        assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_failed_build_names_the_cause_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(packages.shutil, "which", lambda name: None)
    with pytest.raises(BuildError, match=r"npm is not on the path: install Node\.js"):
        building.build(tmp_path / "site")
    assert not (tmp_path / "site").exists()

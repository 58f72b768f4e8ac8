"""Tests with the mark `lean` need Lean 4 on the PATH, and run only on `pytest -m lean`."""

import shutil
import subprocess
from itertools import count

import pytest

from cgtproof.export.lean.project import prelude
from cgtproof.store.exports import write


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "project" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.lean)


def _lake(folder, *args):
    return subprocess.run(["lake", *args], cwd=folder, capture_output=True, encoding="utf-8")


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """A Lake project whose prelude is built."""
    assert shutil.which("lake"), "Lean 4 is not on the PATH; docs/lean.md says how to get it"
    folder = tmp_path_factory.mktemp("project")
    for file in prelude():
        write(folder / file.path, file.text, file.mark)
    built = _lake(folder, "build", "Cgt")
    assert built.returncode == 0, built.stdout
    assert "warning" not in built.stdout
    return folder


@pytest.fixture(scope="session")
def lake(project):
    return lambda *args: _lake(project, *args)


@pytest.fixture(scope="session")
def lean(project, lake):
    """Checks a text that imports the prelude."""
    numbers = count()

    def check(source):
        path = project / f"Scratch{next(numbers)}.lean"
        path.write_text(source, encoding="utf-8")
        return lake("env", "lean", path.name)

    return check

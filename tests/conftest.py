import gc
import os
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from editor.folders import SAMPLE_MOD

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")

CORPUS = Path(os.environ.get("RICOCHET_CORPUS") or Path(__file__).resolve().parents[2] / "shared" / "corpus")


def pytest_configure():
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As in the program itself.
    sys.dont_write_bytecode = False  # Or each child process that a test starts would compile the program again.
    # A mod is a great many objects. At the usual pace, searching them for cycles takes an eighth of the suite's time.
    gc.set_threshold(100_000, 5, 5)


@pytest.fixture(autouse=True)
def user_data(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("user-data")
    monkeypatch.setenv("RICOCHET_DATA", str(folder))
    return folder


@pytest.fixture(scope="session")
def corpus():
    """Real mods, by other people. They are not part of the project."""
    if not CORPUS.is_dir():
        pytest.skip("no folder of real mods")
    return CORPUS


@pytest.fixture
def copy_of(tmp_path):
    """Makes a writable copy of a mod's folder."""

    def copy(folder):
        target = shutil.copytree(folder, tmp_path / folder.name, copy_function=shutil.copyfile)
        for path in [target, *filter(Path.is_dir, target.rglob("*"))]:
            path.chmod(0o755)
        return target

    return copy


@pytest.fixture
def sample(copy_of):
    return copy_of(SAMPLE_MOD)

import json
import os
import sqlite3
import subprocess
from contextlib import closing

import matplotlib
import pytest
from hypothesis import HealthCheck, settings
from support import standardised
from threadpoolctl import threadpool_limits

import larsref

pytest_plugins = ["pytester"]

matplotlib.use("Agg")
threadpool_limits(1)  # the problems are small, and the tests may run in parallel
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def diabetes():
    return larsref.datasets.diabetes()


@pytest.fixture
def unit_diabetes(diabetes):
    """Centred, with columns of length 1, as the Notes assume."""
    return standardised(*diabetes)


@pytest.fixture
def without_seeded_cases(monkeypatch):
    """For tests that grade many solvers. The seeded cases take seconds for each, and have tests of their own."""
    monkeypatch.setattr("larscheck.cases.listing.recipes", lambda: ())


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Runs `larsref …` or `larscheck …` in an empty folder. Returns the status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)
    # stderr must not depend on the machine's speed.
    monkeypatch.setattr("larsref.console.progress.PROGRESS_SECONDS", 3600)

    def run(program, *arguments):
        status = __import__(f"{program}.cli", fromlist=["main"]).main([str(word) for word in arguments])
        return (status, *capsys.readouterr())

    return run


def run_once(tmp_path_factory, name, *words):
    """The status, output and folder of `larscheck NAME … FOLDER`, shared by all pytest-xdist workers."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / name
    with closing(sqlite3.connect(folder.with_suffix(".lock"), timeout=3600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")  # the standard library's only file lock that works on every system
        if not (record := folder.with_suffix(".json")).exists():
            done = subprocess.run(["larscheck", name, *words, folder], capture_output=True, text=True)
            record.write_text(json.dumps([done.returncode, done.stdout + done.stderr]))
    return *json.loads(record.read_text()), folder


@pytest.fixture(scope="session")
def full_report(tmp_path_factory):
    return run_once(tmp_path_factory, "report", "--out")


@pytest.fixture(scope="session")
def all_vectors(tmp_path_factory):
    status, output, folder = run_once(tmp_path_factory, "vectors", "--variants")
    assert status == 0, output
    return folder

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# Seeded, and with no deadline, as the first example may have to compile a loop.
settings.register_profile(
    "quick", derandomize=True, deadline=None, max_examples=60, suppress_health_check=[*HealthCheck]
)
settings.load_profile("quick")

# What --fast runs: the tests whose searches are small enough to run as Python. Each loop is among them.
FAST = (
    "search/",
    "tests/search/andor/test_examples.py",
    "tests/search/andor/test_properties.py",
    "tests/search/games/test_watching.py",
    "tests/search/local/test_pictures.py",
    "tests/search/paths/test_answers.py",
    "tests/search/paths/test_costs.py",
    "tests/search/paths/test_own_strategy.py",
    "tests/search/paths/test_snapshot.py",
    "tests/search/paths/test_theory.py",
    "tests/search/test_changed_rules.py",
    "tests/search/test_errors.py",
    "tests/experiments/in_process/test_composing.py",
    "tests/experiments/in_process/test_released_ids.py",
    "tests/reports/test_chinese.py",
    "tests/reports/test_statistics.py",
)


def pytest_addoption(parser):
    parser.addoption("--fast", action="store_true", help="run the quick tests, with the loops as Python")


def pytest_configure(config):
    if config.getoption("fast"):
        os.environ["NUMBA_DISABLE_JIT"] = "1"


def pytest_collection_modifyitems(config, items):
    if config.getoption("fast"):
        config.hook.pytest_deselected(items=[item for item in items if not item.nodeid.startswith(FAST)])
        items[:] = [item for item in items if item.nodeid.startswith(FAST)]


@pytest.fixture(scope="session")
def data():
    """The folder of public benchmark instances, which are not part of the project."""
    folder = os.environ.get("SEARCHLAB_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("set SEARCHLAB_DATA to the folder of benchmark instances (see docs/performance.md)")
    return Path(folder).resolve()

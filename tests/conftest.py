import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# Seeded, and with no deadline, as the first example may have to compile a loop.
settings.register_profile(
    "quick", derandomize=True, deadline=None, max_examples=60, suppress_health_check=[*HealthCheck]
)
settings.load_profile("quick")

SLOW_FIXTURES = {"lab", "shared_lab", "chromium", "data"}


def pytest_addoption(parser):
    parser.addoption("--fast", action="store_true", help="run the loops as Python, and leave out the slow tests")


def pytest_configure(config):
    if config.getoption("fast"):
        os.environ["NUMBA_DISABLE_JIT"] = "1"


def pytest_collection_modifyitems(config, items):
    if config.getoption("fast"):
        slow = {item for item in items if item.get_closest_marker("slow") or SLOW_FIXTURES & set(item.fixturenames)}
        config.hook.pytest_deselected(items=list(slow))
        items[:] = [item for item in items if item not in slow]


@pytest.fixture(scope="session")
def data():
    """The folder of public benchmark instances, which are not part of the project."""
    folder = os.environ.get("SEARCHLAB_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("set SEARCHLAB_DATA to the folder of benchmark instances (see docs/performance.md)")
    return Path(folder).resolve()

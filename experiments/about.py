"""What a sweep ran on, for its report and for a replay."""

import functools
import hashlib
import platform
import time
from importlib.metadata import version
from pathlib import Path
from typing import Any

import psutil

import search
from search.budget import machine_memory_mb

LIBRARIES = ("numba", "numpy", "scipy", "pandas", "seaborn", "hydra-core", "joblib")


def versions() -> dict[str, str]:
    own = {"searchlab": search.__version__, "python": platform.python_version()}
    return own | {name: version(name) for name in LIBRARIES}


@functools.cache
def source_digest() -> str:
    """A hash of all that decides a row. It tells apart two copies of searchlab that carry one version number."""
    library, judging = Path(search.__file__).parent, Path(__file__).parent / "judging"
    found = [*library.rglob("*.py"), *library.glob("examples/*/[!.]*.*")]
    found += [*judging.glob("families/**/*.py"), judging / "runs.py", judging / "own_heuristics.py"]
    files = sorted(found, key=Path.as_posix)
    return hashlib.sha256(b"".join(file.read_bytes().replace(b"\r", b"") for file in files)).hexdigest()[:16]


def describe(command: str, options: dict[str, Any]) -> dict[str, Any]:
    machine = (
        f"{platform.system()} {platform.machine()}, {psutil.cpu_count()} cores, {machine_memory_mb() / 1024:.0f} GB"
    )
    return {
        "command": command,
        "options": options,
        "date": time.strftime("%Y-%m-%d %H:%M"),
        "versions": versions(),
        "source": source_digest(),
        "machine": machine,
    }

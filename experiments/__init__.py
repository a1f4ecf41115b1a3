"""The harness: plan a sweep, run it, check it and store it."""

from collections.abc import Mapping
from typing import Any


def run(keys: Mapping[str, Any] | None = None, /, **more: Any) -> Any:
    """Do what the command line does, and return the results as `reports.load` does.

    It takes the same keys, and a list sweeps. Keys with a dot go in the dict. A problem, heuristic or strategy may be
    a class, an object or a function of your own.

        results = experiments.run({"problem.depth": 12}, strategy=["bfs", "astar"], heuristic=my_function)
        results.runs, results.claims
    """
    import search

    if not hasattr(search, "__path__"):
        raise ImportError(
            f"{search.__file__} hides searchlab's own `search`. Keep this script or notebook in another folder, and "
            "name your code as FILE.py:NAME. See docs/courses.md."
        )
    from experiments import notebook

    return notebook.run({**(keys or {}), **more})

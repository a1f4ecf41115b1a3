"""What the harness needs to know of each family of search. A family's module has its name, and provides:

USUAL_STRATEGY
record(result)                       checks the solution; returns the run's columns, and its steps
truth(instance, question, go_on)     the columns that an independent method gives for an instance. An optimum that is
                                     only stated (see stated.py) is passed over if the question says `recheck`

If it has informed strategies:

heuristic_names(problem)
usual_heuristic(problem, settings)   its name

And if it likes:

questions(configs)                   by config key, what `truth` has to find. Equal questions are answered once
studies(configs)                     jobs beside the runs, each named after a function of the module
matches(configs)                     more such jobs, for `match=true`
follow_ups(runs)                     jobs that the results of the runs call for
details(runs)                        by run id, what the report needs beyond runs.csv
"""

import importlib
import pkgutil
from typing import Any

from search import STRATEGIES
from search.catalog import BASES
from search.errors import InputError, one_of

NAMES = [module.name for module in pkgutil.iter_modules(__path__)]


def find(name: str) -> Any:
    return importlib.import_module(f"{__name__}.{one_of('family', name, NAMES)}")


def of(problem: Any) -> list[Any]:
    """The families that can solve a problem, the usual one first."""
    kinds = {strategy.family.name: strategy.family.problem for strategy in STRATEGIES.values()}
    if fitting := [find(name) for name, kind in kinds.items() if name in NAMES and isinstance(problem, kind)]:
        return fitting
    raise InputError(f"{problem!r} is not a problem. Subclass {BASES}.")


def usual_strategy(problem: Any) -> str:
    return getattr(problem, "usual_strategy", None) or of(problem)[0].USUAL_STRATEGY


def heuristic_names(problem: Any) -> list[str]:
    return [
        name for family in of(problem) if hasattr(family, "heuristic_names") for name in family.heuristic_names(problem)
    ]

"""Local search in the harness. The library has already recomputed each cost from its solution."""

import json
import math
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from experiments.judging import local_answers
from experiments.judging.rows import Runs
from experiments.judging.stated import FILES, Stated, asked, is_hearsay, is_users, optimum_facts
from experiments.loading.loader import ObjectLoader
from experiments.specs import Job, fingerprint
from search import TSP, Function
from search.formulation import has_own
from search.instances import Instance
from search.local.problems.queens import QueensLocal
from search.local.problems.tours import TourLocal
from search.local.solving import LocalResult
from search.local.tracing import maps
from search.local.tracing.recorder import describer

USUAL_STRATEGY = "annealing"
MAX_CURVES = 1_000  # in sweep.json
MAX_DRAWINGS = 8
GRAPH_POINTS = 600
MAX_LETTERS = 1_000  # of a solution in runs.csv
BAND = 10  # repeats
SERIES = ("evaluated", "best", "temperature", "acceptance", "spread", "generation", "mean")


def record(result: LocalResult) -> tuple[dict[str, Any], list[Any] | None]:
    details: dict[str, Any] = {
        name: [float(f"{v:.7g}") if isinstance(v, float) else v for v in values]
        for name, values in result.curve.items()
        if name in SERIES
    }
    if result.status != "solved" and isinstance(result.problem, QueensLocal) and result.problem.size <= maps.MAX_DRAWN:
        details["board"] = [*map(int, result.solution)]  # no answer, but worth a look
    details |= local_answers.findings(result)
    packed = json.dumps(details, separators=(",", ":"))  # as text it takes little memory, and few are unpacked
    steps = list(result.solution) if isinstance(result.solution, list | tuple | np.ndarray) else [result.solution]
    columns = {"clocked": result.clocked, "details": packed, "is_tour": isinstance(result.problem, TSP) or None}
    columns |= {f"own_{name}": count for name, count in result.own_counters.items()}
    if isinstance(result.problem, Function):
        columns |= {"value": result.value, "maximised": result.problem.maximise}
    if result.status != "solved":
        return columns, None
    return columns | {"solution": _described(result)}, steps


def _described(result: LocalResult) -> str | None:
    """The solution in the problem's own words, if it has any."""
    problem = result.problem
    if describer(problem) is str:
        return None
    words = str(problem.describe(result.solution))
    return words if len(words) <= MAX_LETTERS else "…" + words[1 - MAX_LETTERS :]  # a function's value comes last


def truth(instance: Instance, question: dict[str, Any], go_on: Callable[[], bool]) -> dict[str, Any]:
    problem = instance.problem
    known = asked(problem, "least_cost")
    if known is None:
        return {}
    cost, source = known
    if isinstance(problem, QueensLocal) and cost > 0:  # every board has an attack, so none is a solution
        cost = math.inf
    users = is_users(problem, "least_cost") or not has_own(problem, "least_cost")
    if not users and not is_hearsay(source):
        return optimum_facts((cost, source))
    return {} if question.get("recheck") else optimum_facts(None, Stated(cost, source, "optimum" if users else FILES))


def follow_ups(runs: Runs) -> Iterator[Job]:
    """A drawing of each dataset's best run."""
    firsts = [(job, row) for job, row in runs if job.place == 0 and "cost" in row]
    for key in list(dict.fromkeys(job.config.dataset.key for job, _ in firsts))[:MAX_DRAWINGS]:
        job, row = min((run for run in firsts if run[0].config.dataset.key == key), key=lambda run: run[1]["cost"])
        extra = {"run": job.id, "board": json.loads(row["details"]).get("board")}
        yield job._replace(id=fingerprint("drawing", job.id), kind="drawing", extra=extra)


def details(runs: Runs) -> Iterator[tuple[str, dict[str, Any]]]:
    """The curves of up to MAX_CURVES runs, whatever their outcome, shared among the configurations.

    Each takes a band's worth of repeats of its first instance, and then goes round all its instances.
    """
    packed = {job.id: row["details"] for job, row in runs if "cost" in row}
    jobs = [job for job, _ in runs if job.id in packed]
    seen = Counter[str]()
    turns = {}
    for job in sorted(jobs, key=lambda job: (job.place > 0 or job.extra >= BAND, job.extra)):
        turns[job.id] = seen[job.config.key]
        seen[job.config.key] += 1
    for run in sorted(turns, key=turns.__getitem__)[:MAX_CURVES]:
        yield run, {name: values for name, values in json.loads(packed[run]).items() if name in SERIES}


def drawing(job: Job, loader: ObjectLoader, go_on: Callable[[], bool]) -> dict[str, Any]:
    """What the report needs, beside solutions.jsonl, to draw a run's tour, board or function."""
    problem = loader.instance(job.config.dataset, job.place).problem
    if isinstance(problem, Function):
        return {"run": job.extra["run"], "graph": _graph(problem)} if problem.size == 1 else {}
    places = maps.places(problem.cities) if isinstance(problem, TourLocal) else None
    if places:
        cities = problem.cities
        return {"run": job.extra["run"], "cities": cities.labels, "places": places, "laid_out": cities.points is None}
    return job.extra if isinstance(problem, QueensLocal) and problem.size <= maps.MAX_DRAWN else {}


def _graph(problem: Function) -> list[tuple[float, float | None]]:
    """Points (x, f(x)) across the range, with None where it is undefined."""
    points = [(x, problem.value([x])) for x in np.linspace(*problem.ranges[0], GRAPH_POINTS).tolist()]
    return [(x, None if math.isnan(y) else y) for x, y in points]

"""`trace=true` and `answer=`: some of a sweep's runs are made again, step by step, and written out."""

import base64
import json
import sys
import zlib
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from experiments.specs import Job, Plan, fingerprint
from search.atomic import replacing
from search.tracing.trace import Trace

if TYPE_CHECKING:
    from experiments.store import Store

MAX_TRACES, MAX_PLAYED, MAX_CHECKED = 200, 12, 12  # runs
ALL_STEPS, MOST_STEPS = 100_000, 20_000  # shared by the traces of a sweep, and of any one
QUICK_SECONDS = 1  # a run that took longer is repeated only as far as it is recorded

Runs = Sequence[tuple[Job, dict[str, Any]]]


def jobs(plan: Plan, runs: Runs) -> Iterator[tuple[Job, Job]]:
    """Each job, after the run that it repeats."""
    runs = [(job, row) for job, row in runs if "seconds" in row]  # not those that broke down
    if plan.about.get("options", {}).get("trace"):
        chosen = first_instances(runs, MAX_TRACES)
        played = {run.id for run, _ in first_instances(chosen, MAX_PLAYED)}
        for run, row in chosen:
            steps = min(MOST_STEPS, ALL_STEPS // len(chosen))
            long = row["seconds"] > QUICK_SECONDS and row.get("expanded", 0) > steps
            limits = {"expanded": steps + 1} if long else {}
            extra = {"repeat": run.extra, "steps": steps, "limits": limits, "played": run.id in played}
            yield run, run._replace(id=fingerprint("trace", run.id, extra), kind="trace", extra=extra)
    if answer := plan.about.get("answer"):
        for run, _ in [(job, row) for job, row in runs if job.place == 0 and not job.extra][:MAX_CHECKED]:
            yield run, run._replace(id=fingerprint("answer", run.id, answer), kind="answer", extra=answer)


def first_instances(runs: Runs, most: int) -> Runs:
    """All the runs of as many instances as fit, so that strategies can be seen side by side."""
    chosen: list[tuple[Job, dict[str, Any]]] = []
    in_turn = sorted(runs, key=lambda run: run[0].place)  # each dataset's first instance, then each one's second
    for _, group in groupby(in_turn, key=lambda run: (run[0].place, run[0].config.dataset.key)):
        more = sorted(group, key=lambda run: run[0].extra)  # each strategy once, before any is repeated
        if chosen and len(chosen) + len(more) > most:
            break
        chosen += more[:most]
    return chosen


def packed(trace: Trace, played: bool) -> str:
    """As the store keeps it: a line for its table, and then all of it if the player will show it."""
    text = json.dumps([trace.columns, trace.records]) + "\n" + (trace.to_json() if played else "")
    return base64.b64encode(zlib.compress(text.encode(), 1)).decode()


def write(
    store: "Store", watched: Sequence[tuple[Job, Job, dict[str, Any]]], runs: int
) -> tuple[dict[str, Any], list[Path]]:
    """Write traces/RUN.csv, and RUN.json for the player. Returns a part of sweep.json, and the files."""
    from reports.results import write_csv

    def about(run: Job) -> dict[str, Any]:
        dataset = run.config.dataset
        name = run.config.label + (f" #{run.extra + 1}" if (run.config.repeats or 1) > 1 else "")
        return {"run": run.id, "dataset": dataset.label, "instance": dataset.name(run.place), "configuration": name}

    traced = [(run, job) for run, job, found in watched if job.kind == "trace" and "steps" in found]
    played, written = [], []
    for run, job in traced:
        for _, bulk in store.bulk([job.id]):
            table, _, whole = zlib.decompress(base64.b64decode(bulk)).decode().partition("\n")
            columns, records = json.loads(table)
            write_csv(path := store.folder / "traces" / f"{run.id}.csv", columns, records)
            written.append(path)
            if whole:
                with replacing(path := path.with_suffix(".json")) as file:
                    file.write(whole)
                written.append(path)
                played.append(about(run) | {"steps": len(records)})
    faults = {run.config.label: found for run, job, found in watched if job.kind == "trace" and "status" in found}
    for label, found in faults.items():
        print(f"{label} could not be traced: {found['message'] or found['status']}", file=sys.stderr)
    part = {
        "played": played,
        "traced": len(traced),
        "runs": runs,
        "cut_short": sum(found.get("complete") is False for *_, found in watched),
        "answers": [about(run) | {"check": found} for run, job, found in watched if job.kind == "answer"],
    }
    return part, written

"""Writes out the stored traces and checked answers."""

import base64
import json
import sys
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from experiments.specs import Job
from experiments.store.database import Store
from reports.results import write_csv
from search.atomic import replacing

MAX_BYTES = 2**30  # of one trace, unpacked


def write(
    store: Store, watched: Sequence[tuple[Job, Job, dict[str, Any]]], runs: int
) -> tuple[dict[str, Any], list[Path]]:
    """Write traces/RUN.csv, and RUN.json for the player. Returns a part of sweep.json, and the files."""

    def about(run: Job) -> dict[str, Any]:
        dataset = run.config.dataset
        name = run.config.label + (f" #{run.extra + 1}" if (run.config.repeats or 1) > 1 else "")
        return {"run": run.id, "dataset": dataset.label, "instance": dataset.name(run.place), "configuration": name}

    traced = [(run, job) for run, job, found in watched if job.kind == "trace" and "steps" in found]
    played, written = [], []
    for run, job in traced:
        for _, bulk in store.bulk([job.id]):
            text = zlib.decompressobj().decompress(base64.b64decode(bulk), MAX_BYTES).decode()
            table, _, whole = text.partition("\n")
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

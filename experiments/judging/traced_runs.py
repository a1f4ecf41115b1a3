"""Which runs are made again, step by step, for `trace=true` and `answer=`."""

from collections.abc import Iterator
from itertools import groupby

from experiments.judging.rows import Runs
from experiments.specs import Job, Plan, fingerprint

MAX_TRACES = 200  # runs
MAX_PLAYED = 12
MAX_CHECKED = 12
ALL_STEPS = 100_000  # shared by the traces of a sweep
MOST_STEPS = 20_000  # of any one
ALL_SPARE = 2_500_000  # the size that they share beyond what their steps earn: see `Room`
QUICK_SECONDS = 1  # a run that took longer is repeated only as far as it is recorded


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
            # These are not in the id, which released folders have without them.
            room = {"spare": ALL_SPARE // len(chosen), "goes_on": run.id in played and row["status"] == "solved"}
            yield run, run._replace(id=fingerprint("trace", run.id, extra), kind="trace", extra=extra | room)
    if answer := plan.about.get("answer"):
        for run, _ in [(job, row) for job, row in runs if job.place == 0 and not job.extra][:MAX_CHECKED]:
            yield run, run._replace(id=fingerprint("answer", run.id, answer), kind="answer", extra=answer)


def first_instances(runs: Runs, most: int) -> Runs:
    """All the runs of as many instances as fit, so that strategies can be seen side by side."""
    chosen: Runs = []
    in_turn = sorted(runs, key=lambda run: run[0].place)  # each dataset's first instance, then each one's second
    for _, group in groupby(in_turn, key=lambda run: (run[0].place, run[0].config.dataset.key)):
        more = sorted(group, key=lambda run: run[0].extra)  # each strategy once, before any is repeated
        if chosen and len(chosen) + len(more) > most:
            break
        chosen += more[:most]
    return chosen

"""Runs what a results folder lacks."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from experiments import interrupts
from experiments.config import Options
from experiments.judging.evidence import Evidence, first_jobs
from experiments.loading.inputs import Files
from experiments.running.jobs import Done
from experiments.running.pool import Pool
from experiments.running.process import Worker
from experiments.specs import Job, Plan
from experiments.store import Store

Run = Callable[[list[Job]], Iterator[list[Done]]]


def complete(plan: Plan, files: Files, store: Store, options: Options, first: Worker) -> Evidence:
    """Do the plan's jobs that are not in the store, and then those that their results call for."""
    jobs = _missing(plan, store)
    with running(files, options, first) as run:
        while True:
            for results in run(jobs):
                store.add(results)
            if interrupts.asked.is_set():
                break  # and stop the workers before anything else
            evidence = Evidence.gather(plan, store.records())
            if not (jobs := evidence.missing):
                return evidence
    return Evidence.gather(plan, store.records())


def _missing(plan: Plan, store: Store) -> list[Job]:
    stored, jobs = store.ids(), all_jobs(plan)
    if kept := sum(job.kind == "run" and job.id in stored for job in jobs):
        left = sum(job.kind == "run" for job in jobs) - kept
        print(f"{kept:,} runs are in {store.folder} already; {left:,} to go.", file=sys.stderr)
    elif not stored and store.has_other_editions():
        print(f"The runs in {store.folder} are from another version of searchlab, so all run again.", file=sys.stderr)
    return [job for job in jobs if job.id not in stored]


def all_jobs(plan: Plan) -> list[Job]:
    """Each job once: many runs share the truth about an instance."""
    return list({job.id: job for pair in first_jobs(plan) for job in pair if job}.values())


@contextmanager
def running(files: Files, options: Options, first: Worker) -> Iterator[Run]:
    """A pool's `run`, with a bar for the runs and a line for anything slow that a worker does once."""
    console, tasks = Console(stderr=True), {}
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)

    def notify(what: str, done: int, total: int) -> None:
        if what not in tasks:
            tasks[what] = bar.add_task(what)
            console.print(f"{what}...", highlight=False)
        bar.update(tasks[what], completed=done, total=total, visible=total > 1 and done < total)

    def run(jobs: list[Job]) -> Iterator[list[Done]]:
        runs = {job.id for job in jobs if job.kind == "run"}
        task = bar.add_task("Searching", total=len(runs), visible=bool(runs))
        for results in pool.run(jobs):
            yield results
            bar.advance(task, sum(done.id in runs for done in results))

    with bar, Pool(files, options, first, notify) as pool:
        console.show_cursor()  # as a second Ctrl-C would leave it hidden
        yield run

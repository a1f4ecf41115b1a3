"""A bar for the runs, and a line for anything slow that a worker does once."""

import sys
from collections.abc import Iterator

from rich import progress
from rich.console import Console

from experiments.running.journal import Event, Progress
from experiments.specs import Done, Job


def shown(stream: Iterator[list[Event]], jobs: list[Job]) -> Iterator[list[Event]]:
    runs = {job.id for job in jobs if job.kind in ("run", "mark")}
    in_notebook = Console().is_jupyter
    # In a notebook rich would need widgets, so a plain count will do there.
    console = Console(stderr=True, force_jupyter=False, force_terminal=False if in_notebook else None)
    text, count = progress.TextColumn("{task.description}"), progress.MofNCompleteColumn()
    columns = text, progress.BarColumn(), count, progress.TimeElapsedColumn()
    bars = progress.Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    with bars:
        console.show_cursor()  # as a second Ctrl-C would leave it hidden
        searching = bars.add_task("Searching", total=len(runs), visible=bool(runs))
        tasks: dict[str, progress.TaskID] = {}
        for events in stream:
            for what, done, total in (event for event in events if isinstance(event, Progress)):
                if what not in tasks:
                    tasks[what] = bars.add_task(what)
                    console.print(f"{what}...", highlight=False)
                bars.update(tasks[what], completed=done, total=total, visible=total > 1 and done < total)
            yield events
            if finished := sum(isinstance(event, Done) and event.id in runs for event in events):
                bars.advance(searching, finished)
                if in_notebook:
                    _count(int(bars.tasks[0].completed), len(runs))


def _count(done: int, total: int) -> None:
    print(f"\rSearching {done:,}/{total:,}", end="\n" if done == total else "", file=sys.stderr, flush=True)

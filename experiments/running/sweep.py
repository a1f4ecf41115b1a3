"""Runs what a results folder lacks."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, nullcontext
from typing import Protocol

import joblib

from experiments import interrupts
from experiments.judging.evidence import Evidence, first_jobs
from experiments.loading.observing import Read
from experiments.loading.snapshot import ABSENT, UNKNOWN, Snapshot, has_contents
from experiments.running.journal import Event
from experiments.running.pool import Pool, can_fork
from experiments.running.progress_bars import shown
from experiments.specs import Done, Job, Plan
from experiments.store.database import Store, reading
from experiments.store.reads import ReadLog
from search.budget import default_memory_mb, machine_memory_mb

ALONE_SECONDS = 1.5  # unless `jobs` is given: a small sweep is over before a second worker would have started
MAX_RELOADS = 1000


class Workers(Protocol):
    """A `Pool` or a `Cluster`."""

    def load(self, snapshot: Snapshot, away: bool) -> None: ...
    def run(self, jobs: list[Job]) -> Iterator[list[Event]]: ...
    def close(self) -> None: ...


def start_workers(jobs: int | None, backend: str, scheduler: str | None, has_code: bool) -> closing[Workers]:
    """The user's code gets new processes, in which sets have a fixed order."""
    count = jobs or max(1, min(joblib.cpu_count(), int(machine_memory_mb() // 1024)))
    if backend == "dask":
        from experiments.running.cluster import Cluster

        return closing(Cluster(scheduler, count))
    return closing(Pool(count, default_memory_mb(count), 0 if jobs else ALONE_SECONDS, can_fork() and not has_code))


def all_jobs(plan: Plan) -> list[Job]:
    """Each job once: many runs share the truth about an instance."""
    return list({job.id: job for pair in first_jobs(plan) for job in pair if job}.values())


def events_of(workers: Workers, jobs: list[Job]) -> Iterator[list[Event]]:
    """Run the jobs, showing their progress, until all are done or Ctrl-C is pressed."""
    for events in shown(workers.run(jobs), jobs):
        yield events
        if interrupts.asked.is_set():
            return


class Sweep:
    """Workers that are `away` have only the copies of the user's files."""

    def __init__(self, plan: Plan, store: Store, workers: Workers, away: bool) -> None:
        self.plan, self.store, self.workers, self.away = plan, store, workers, away
        self.resumed = False
        self.given: set[str] = set()  # the names that the workers have versions of
        self.reloaded: set[tuple[str, bool]] = set()
        with reading(store.folder):
            self.reads = ReadLog(store, plan)
            self.reads.drop_stale()

    def begin(self, planning_reads: list[Read]) -> None:
        for read in planning_reads:
            self.reads.add(read)
        for name in (name for names in self.plan.inputs.places.values() for name in names):
            self.reads.snapshot.keep(name)  # even if every run that would use it is skipped
        self.reads.save()
        self.store.save_plan(self.plan)
        self.resumed = bool(self.store.ids())
        self._load()

    def checking_stored_data(self) -> AbstractContextManager[None]:
        """Only results that were in the folder already can be damaged."""
        return reading(self.store.folder) if self.resumed else nullcontext()

    def _load(self) -> None:
        self.given = set(self.plan.inputs.versions)
        self.workers.load(self.reads.snapshot, self.away)

    def complete(self) -> Evidence:
        """Do the plan's jobs that are not in the store, and then those that their results call for."""
        jobs = self._missing()
        while True:
            self.do(jobs)
            if interrupts.asked.is_set():
                self.workers.close()  # before anything else
            with self.checking_stored_data():
                evidence = Evidence.gather(self.plan, self.store.records())
            jobs = evidence.missing
            if not jobs or interrupts.asked.is_set():
                return evidence

    def do(self, jobs: list[Job]) -> None:
        """Until the result of each is in the store, or Ctrl-C is pressed."""
        while not self._run(jobs) and not interrupts.asked.is_set():
            self._load()
            stored = self.store.ids()
            jobs = [job for job in jobs if job.id not in stored]

    def _missing(self) -> list[Job]:
        stored, jobs, folder = self.store.ids(), all_jobs(self.plan), self.store.folder
        if kept := sum(job.kind == "run" and job.id in stored for job in jobs):
            print(f"{kept:,} runs are in {folder} already; {self.plan.size - kept:,} to go.", file=sys.stderr)
        elif not stored and self.store.has_other_editions():
            print(f"The runs in {folder} are from another version of searchlab, so all run again.", file=sys.stderr)
        return [job for job in jobs if job.id not in stored]

    def _run(self, jobs: list[Job]) -> bool:
        """Save results as they arrive. False if the workers turn out to need the sweep's copy of another file."""
        by_id = {job.id: job for job in jobs} if self.reads.found else {}
        for events in events_of(self.workers, jobs):
            reads = [event for event in events if isinstance(event, Read)]
            reloads = [self._calls_for_reload(read) for read in reads]  # each of them keeps its file
            if any(reloads):
                return False
            for read in reads:
                self.reads.add(read)
            self.reads.save()
            if results := [event for event in events if isinstance(event, Done)]:
                known = (by_id[done.id] for done in results if by_id)
                self.store.add(results, ((key, job.id) for job in known for key in self.reads.readers_of(job)))
        return True

    def _calls_for_reload(self, read: Read) -> bool:
        """Whether a worker saw something else than the sweep has, and can be given the right thing."""
        if read.version == UNKNOWN or len(self.reloaded) > MAX_RELOADS:
            return False
        snapshot = self.reads.snapshot
        kept = snapshot.keep(read.name)
        was_given = read.name in self.given
        if kept == read.version or (read.name, was_given) in self.reloaded:
            return False
        is_lacking = self.away and not was_given and kept != ABSENT
        was_edited = has_contents(read.version) and snapshot.copy_of(read.name)
        if not (is_lacking or was_edited):
            return False
        self.reloaded.add((read.name, was_given))
        self.away |= was_given  # the code reads past the copy, so only a mirror will do
        return True

"""Marks the submissions that a folder lacks, and writes the marks and the feedback."""

import json
import sys
from itertools import islice
from pathlib import Path

import pandas as pd

from experiments import interrupts
from experiments.marking.exam import Facts
from experiments.marking.planning import Marking, students
from experiments.running.sweep import Sweep, Workers
from experiments.store.database import Store, reading
from reports.marking import feedback
from reports.marking.feedback import Mark
from search import InputError


def mark_class(marking: Marking, store: Store, workers: Workers) -> pd.DataFrame | None:
    """Returns the rows of marks.csv, or None after Ctrl-C."""
    options = marking.planner.command.options
    if store.note("plan") and not store.holds_marks():
        raise InputError(f"'{store.folder}' holds a sweep. Give `out` another folder for the marks.")
    sweep = Sweep(marking.plan, store, workers, away=bool(options.scheduler))
    Path(store.folder, feedback.MARKS).unlink(missing_ok=True)  # it must not pass for the new marks
    sweep.begin(marking.planner.files.reads)
    stored = store.ids()
    jobs = [job for job in marking.jobs.values() if job.id not in stored]
    if kept := len(marking.jobs) - len(jobs):
        print(f"{kept:,} submissions are marked in {store.folder} already; {len(jobs):,} to go.", file=sys.stderr)
    sweep.do(jobs)
    workers.close()
    if interrupts.asked.is_set():
        print(f"Stopped. To go on, run the same command with out={store.folder}", file=sys.stderr)
        return None
    with reading(store.folder):
        records = {id_: json.loads(record) for id_, record in store.records().items()}
    files = list(marking.jobs)
    marks = [
        _mark(marking, file, student, records[marking.jobs[file].id], drawn=bool(options.report))
        for file, student in zip(files, students(files), strict=True)
    ]
    if marking.exam.ranked:
        _rank([mark for mark in marks if mark.passed])
    return feedback.publish(store.folder, marks, marking.exam.name, options.title, options.lang, bool(options.report))


def _rank(marks: list[Mark]) -> None:
    efforts = sorted(mark.expanded or 0 for mark in marks)
    for mark in marks:
        mark.rank = efforts.index(mark.expanded or 0) + 1


def _mark(marking: Marking, file: str, student: str, record: Facts, drawn: bool) -> Mark:
    mark = Mark(file, student, record.get("passed", False), record.get("printed", ""))
    if mark.passed:
        mark.cases = record["case"] + 1
        mark.expanded = record["expanded"]
        return mark
    mark.fault = record.get("fault", "")
    mark.message = record.get("message", "")
    mark.traceback = record.get("traceback", "")
    if "case" in record:
        case = next(islice(marking.exam.cases(marking.planner.loader), record["case"], None))
        mark.cases = record["case"]
        mark.instance = case.name
        if drawn:
            mark.exhibit = {"about": case.about} | marking.exam.exhibit(case, record)
    return mark

"""What a command does, from a shell or a notebook: sweep, report again, replay or compare."""

import importlib
import os
import sqlite3
import sys
import threading
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple

from experiments import about, interrupts
from experiments.judging.evidence import Evidence
from experiments.planning.composing import OPTIONS, Command
from experiments.planning.options import Options
from experiments.planning.planner import Planner
from experiments.planning.values import split, unquoted
from experiments.running.sweep import Sweep, Workers, all_jobs, events_of, start_workers
from experiments.specs import Done, Plan
from experiments.store.database import Store, new_folder, reading
from search import InputError
from search.paths.tracing.answer_parsing import text_of
from search.words import say

RERUN = ("trace", "answer", "match")  # options that call for searches of their own
MAX_READINGS = 10


class Outcome(NamedTuple):
    results: Any  # as from reports.load, or the marks of a class, or None after a replay or exercises
    failed: bool = False  # a run ended in error, or a replay differs


def execute(command: Command) -> Outcome:
    options = command.options
    if options.mark:
        return _mark(command)
    if not (options.replay or options.compare or isinstance(options.report, str)):
        return _exercises(command) if options.exercise else _sweep(command)
    if extra := [key for key in command.sweeps[0] if key in (*RERUN, "exercise") or key not in OPTIONS]:
        raise InputError(f"{extra[0]} cannot be changed here: the folder has its own settings.")
    if options.replay:
        return _replay(_folder(options.replay), options)
    if options.compare:
        return _compare(command)
    return _report(_folder(str(options.report)), options)


def make_plan(planner: Planner) -> Plan:
    options = planner.command.options
    plan = planner.plan(_about(planner.command))
    if options.answer:  # a file's text is kept with the plan, so that a later report does not need the file
        plan.about["answer"] = text_of(str(options.answer))
    return plan


def _about(command: Command) -> dict[str, Any]:
    recorded = {key: getattr(command.options, key) for key in ("title", "lang", *RERUN)}
    return about.describe(command.request.text, recorded)


def _sweep(command: Command) -> Outcome:
    options, planner = command.options, Planner(command)
    plan = make_plan(planner)
    with (
        _workers(options, plan) as workers,
        Store(_folder(options.out) if options.out else new_folder(), create=True) as store,
        interrupts.deferred(),
    ):
        _show_readings(plan, options.lang)
        importing = _import_meanwhile(options)
        go_on = f"What was saved is kept. To go on, run the same command with out={store.folder}"
        try:
            sweep = Sweep(plan, store, workers, away=bool(options.scheduler))
            sweep.begin(planner.files.reads)
            evidence = sweep.complete()
            workers.close()
            if interrupts.asked.is_set():
                print(f"Stopped after {len(evidence.runs):,} of {plan.size:,} runs. {go_on}", file=sys.stderr)
            importing.join()
            with sweep.checking_stored_data():
                results = _publish(store, evidence, options, options.title)
        except (OSError, sqlite3.Error) as error:  # such as a full disk
            raise OSError(f"The sweep could not go on ({error}). {go_on}") from None
        finally:
            importing.join()
    return Outcome(results, failed=any(row["status"] == "error" for _, row in evidence.runs))


def _mark(command: Command) -> Outcome:
    from experiments.marking.marks import mark_class
    from experiments.marking.planning import plan_marking

    options = command.options
    marking = plan_marking(command, _about(command) | {"mark": options.mark})
    with (
        _workers(options, marking.plan) as workers,
        Store(_folder(options.out) if options.out else new_folder(), create=True) as store,
        interrupts.deferred(),
    ):
        _show_readings(marking.plan, options.lang)
        return Outcome(mark_class(marking, store, workers))


def _workers(options: Options, plan: Plan) -> AbstractContextManager[Workers]:
    return start_workers(options.jobs, options.backend, options.scheduler, has_code=bool(plan.inputs.sources))


def _import_meanwhile(options: Options) -> threading.Thread:
    """pandas and seaborn take a second to import, which can pass while the workers search."""
    wanted = ["experiments.store.publishing", *(["reports.page"] if options.report else [])]
    importing = threading.Thread(target=lambda: [*map(importlib.import_module, wanted)])
    importing.start()
    if options.backend == "dask":  # it imports pandas too
        importing.join()
    return importing


def _show_readings(plan: Plan, lang: str) -> None:
    lines = list(dict.fromkeys(say(line, lang) for config in plan.configs for line in config.dataset.readings))
    for line in lines[:MAX_READINGS]:
        print(line, flush=True)
    if (more := len(lines) - MAX_READINGS) > 0:
        print(f"另有 {more:,} 个文件" if lang == "zh" else f"and {more:,} more files", flush=True)


def _exercises(command: Command) -> Outcome:
    from experiments.exercises import set_exercises

    out = command.options.out
    set_exercises(command, _folder(out) if out else None)
    return Outcome(None)


def _report(folder: Path, options: Options) -> Outcome:
    from experiments.store import comparing

    if comparing.is_comparison(folder):
        return Outcome(comparing.show_again(folder, options.lang, options.title))
    with Store(folder) as store, reading(folder):
        plan = store.load_plan()
        evidence = Evidence.gather(plan, store.records())
        return Outcome(_publish(store, evidence, options, options.title or plan.about["options"]["title"]))


def _compare(command: Command) -> Outcome:
    from experiments.store import comparing

    options = command.options
    folders = comparing.find_folders([unquoted(part) for part in split(str(options.compare))])
    out = _folder(options.out) if options.out else None
    return Outcome(comparing.compare(folders, out, _about(command), options.lang, bool(options.report)))


def _publish(store: Store, evidence: Evidence, options: Options, title: str | None) -> Any:
    from experiments.store.publishing import publish

    return publish(store, evidence, options.lang, bool(options.report), title)


def _replay(folder: Path, options: Options) -> Outcome:
    from experiments.store.comparing import refuse_comparison
    from experiments.store.replay import Replay

    refuse_comparison(folder)
    with reading(folder):
        replay = Replay(folder, options.trust)
        jobs = replay.behind_the_rows(all_jobs(replay.plan))
        with _workers(options, replay.plan) as workers, interrupts.deferred():
            workers.load(replay.snapshot, away=True)
            arrivals = (event for events in events_of(workers, jobs) for event in events)
            records = {event.id: event.record for event in arrivals if isinstance(event, Done)}
        return Outcome(None, failed=interrupts.asked.is_set() or not replay.compare(records))


def _folder(typed: str) -> Path:
    return Path(os.path.expanduser(typed))  # noqa: PTH111 (pathlib raises for a ~name that is nobody's)

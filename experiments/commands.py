"""What the command line can do: sweep, report again, replay and list."""

import importlib
import os
import sqlite3
import sys
import threading
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

from experiments import about, interrupts
from experiments.arguments import parse
from experiments.config import Defaults, Options
from experiments.judging.evidence import Evidence
from experiments.loading.inputs import Files
from experiments.planning import Planner
from experiments.running.process import Worker
from experiments.specs import Plan
from experiments.store import Store, new_folder
from experiments.sweep import complete, running
from search import InputError, __version__
from search.paths.tracing.answer_parsing import text_of

OK, FAILED, BAD_INPUT = 0, 1, 2
RERUN = ("trace", "answer", "match")  # options that call for searches of their own


def run(arguments: list[str]) -> int:
    try:
        status = _dispatch(arguments)
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:
        raise
    except (OSError, sqlite3.Error) as error:
        print(f"Error: {error}", file=sys.stderr)
        return FAILED
    return interrupts.EXIT_CODE if interrupts.asked.is_set() else status


def _dispatch(arguments: list[str]) -> int:
    if "--version" in arguments:
        print(f"searchlab {__version__}")
        return OK
    if arguments[:1] in (["--list"], ["list"]):
        from experiments.listing import show

        show(arguments[1:])
        return OK
    show_config = "--cfg" in arguments
    command = parse([argument for argument in arguments if not (show_config and argument in ("--cfg", "job"))])
    with ExitStack() as stack:
        first = Worker()  # it imports the library while the plan is made
        stack.callback(first.kill)
        defaults = Defaults(command.sweeps)
        options = defaults.options(command.sweeps[0])
        if options.replay or isinstance(options.report, str):
            if extra := [key for key in command.sweeps[0] if key in RERUN or key not in asdict(options)]:
                raise InputError(f"{extra[0]} cannot be changed here: the folder has its own settings.")
            if options.replay:
                return _replay(_folder(options.replay), options, first)
            first.kill()
            return _report(options)
        planner = Planner(command, defaults)
        recorded = {key: getattr(options, key) for key in ("title", "lang", *RERUN)}
        plan = planner.plan(about.describe(command.text, recorded))
        if options.answer:  # a file's text is kept with the plan, so that a later report does not need the file
            plan.about["answer"] = text_of(str(options.answer))
        if show_config:
            from experiments.publishing import resolved_config

            print(resolved_config(plan), end="")
            return OK
        return _sweep(plan, planner.loader.places, options, first)


def _sweep(plan: Plan, places: dict[str, Path], options: Options, first: Worker) -> int:
    with Store(_folder(options.out) if options.out else new_folder(), create=True) as store:
        # pandas and seaborn take a second to import, which can pass while the workers search.
        wanted = ["experiments.publishing", *(["reports.page"] if options.report else [])]
        importing = threading.Thread(target=lambda: [*map(importlib.import_module, wanted)])
        importing.start()
        if options.backend == "dask":  # it imports pandas too
            importing.join()
        go_on = f"What was saved is kept. To go on, run the same command with out={store.folder}"
        try:
            store.save_plan(plan, places)
            evidence = complete(plan, Files(plan.inputs, store.folder, places), store, options, first)
            if interrupts.asked.is_set():
                print(f"Stopped after {len(evidence.runs):,} of {evidence.planned:,} runs. {go_on}", file=sys.stderr)
            importing.join()
            _publish(store, evidence, options, options.title)
        except BrokenPipeError:
            raise
        except (OSError, sqlite3.Error) as error:  # such as a full disk
            raise OSError(f"The sweep could not go on ({error}). {go_on}") from None
    return FAILED if any(row["status"] == "error" for _, row in evidence.runs) else OK


def _report(options: Options) -> int:
    with Store(_folder(str(options.report))) as store:
        plan = store.load_plan()
        _publish(
            store, Evidence.gather(plan, store.records()), options, options.title or plan.about["options"]["title"]
        )
    return OK


def _publish(store: Store, evidence: Evidence, options: Options, title: str | None) -> None:
    from experiments.publishing import publish

    publish(store, evidence, options.lang, bool(options.report), title)


def _replay(folder: Path, options: Options, first: Worker) -> int:
    from experiments.replay import Replay

    replay = Replay(folder, options.trust)
    with running(replay.files, options, first) as run:
        records = {done.id: done.record for results in run(replay.jobs()) for done in results}
    return OK if not interrupts.asked.is_set() and replay.compare(records) else FAILED


def _folder(typed: str) -> Path:
    return Path(os.path.expanduser(typed))  # noqa: PTH111 (pathlib raises for a ~name that is nobody's)

"""From the store to the files that people and scripts read. It runs no search and none of the user's code."""

import json
import math
import re
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import yaml

import reports
from experiments.judging import claims
from experiments.judging.claims.heuristics import subject
from experiments.judging.evidence import FOR_CLAIMS_ONLY, Evidence
from experiments.specs import Config, Job, to_json
from experiments.store import traces
from experiments.store.database import Store
from reports import results, terminal
from reports.watch import printing
from search.atomic import replacing

# Columns that always exist, in this order. Settings go after the first group, and other columns at the end.
WHAT = ["run", "problem", "instance", "strategy", "heuristic", "seed"]
OUTCOME = """
    status cost depth value optimal_cost optimal_source optimal expanded generated expanded_below h_start
    reopened peak_frontier peak_stored evaluated seconds setup_seconds configuration dataset family
""".split()
CLEARED = r"report\.html|all_solutions\.jsonl|(figures|tables|traces)/[^/\\:]+"


def rows(evidence: Evidence) -> Iterator[dict[str, Any]]:
    """The rows of runs.csv."""
    for job, row in evidence.runs:
        config = job.config
        what = {
            "run": job.id,
            "problem": config.dataset.problem,
            "strategy": config.strategy,
            "heuristic": config.heuristic,
        }
        names = {"configuration": config.label, "dataset": config.dataset.label, "family": config.family}
        seeds = {"seed": config.seed(job.extra)} | ({"repeat": job.extra + 1} if config.repeats else {})
        empty = None if config.family == "games" else math.inf  # a game may be worth infinity; no solution costs it
        public = {key: value for key, value in row.items() if key not in FOR_CLAIMS_ONLY}
        kept = {key: value for key, value in public.items() if value != empty or key == "h_start"}
        yield what | config.columns | seeds | names | kept


def table(evidence: Evidence) -> tuple[list[str], list[dict[str, Any]]]:
    listed = list(rows(evidence))
    found = dict.fromkeys(key for keys in dict.fromkeys(tuple(row) for row in listed) for key in keys)
    settings = [key for key in found if "." in key or key in ("convention", "repeat")]
    return list(dict.fromkeys([*WHAT, *settings, *OUTCOME, *found, "message"])), listed


def publish(store: Store, evidence: Evidence, lang: str, report: bool, title: str | None) -> results.Results:
    folder, plan = store.folder, evidence.plan
    verdicts = [asdict(verdict) for verdict in claims.check(evidence)]
    _clear(store)
    results.write_csv(folder / "runs.csv", *table(evidence))
    results.write_csv(folder / "claims.csv", results.CLAIM_COLUMNS, [results.in_language(v, "en") for v in verdicts])
    with replacing(folder / "solutions.jsonl") as file:
        solutions = store.bulk(job.id for job, _ in evidence.runs)
        file.writelines(f'{{"run": "{run}", "steps": {steps}}}\n' for run, steps in solutions)
    with replacing(folder / "config.yaml") as file:
        file.write(resolved_config(plan))
    watched, written = traces.write(store, evidence.watched, len(evidence.runs))
    written += _write_listed(folder, evidence)
    _remember(store, written)
    sweep = {
        "format": results.FORMAT,
        "title": title,
        "about": plan.about,
        "planned": evidence.planned,
        "varied": plan.varied,
        "skipped": plan.skipped,
        "readings": [line for configs in plan.by_dataset for line in configs[0].dataset.readings],
        "configurations": list(dict.fromkeys(config.label for config in plan.configs)),
        "claims": verdicts,
        "studies": [_subject(job) | found for job, found in evidence.studies],
        "details": dict(evidence.ask("details")),
        "watched": watched,
    }
    with replacing(folder / "sweep.json") as file:
        file.write(to_json(sweep))
    loaded = reports.load(folder)
    printing.show_traces(loaded, lang)
    terminal.show(loaded, lang)
    printing.show_answers(loaded, lang)
    if report and evidence.runs:
        _remember(store, written + reports.write_report(loaded, lang))
    terminal.show_paths(folder, lang)
    sys.stdout.flush()
    return loaded


def _write_listed(folder: Path, evidence: Evidence) -> list[Path]:
    """The solutions that runs of `all_solutions` kept, one to a line."""
    listed = [{"run": job.id, "steps": steps} for job, row in evidence.runs for steps in row.get("listed", ())]
    if not listed:
        return []
    path = folder / "all_solutions.jsonl"
    with replacing(path) as file:
        file.writelines(f"{to_json(solution)}\n" for solution in listed)
    return [path]


def _subject(job: Job) -> dict[str, Any]:
    """What a study was of. One that compares two configurations also names its `rival`."""
    config, rival = job.config, {"rival": job.extra.label} if isinstance(job.extra, Config) else {}
    names = {"dataset": config.dataset.label, "configuration": config.label, "heuristic": subject(config)}
    return {"kind": job.kind} | names | rival


def resolved_config(plan: Any) -> str:
    def entry(config: Any) -> dict[str, Any]:
        dataset, settings = config.dataset, dict(config.settings)
        convention = {"convention": settings.pop("convention")} if "convention" in settings else {}
        return {
            "problem": {"name": dataset.problem, **dataset.settings},
            "instances": dataset.size,
            "seed": dataset.seed,
            "strategy": {"name": config.strategy, **settings},
            "heuristic": config.heuristic and {"name": config.heuristic, **config.heuristic_settings},
            **convention,
            "limits": dict(config.limits),
            "repeats": config.repeats,
        }

    config = {"command": plan.about["command"], **plan.about["options"], "runs": [*map(entry, plan.configs)]}
    plain = json.loads(to_json(config))
    return yaml.dump(plain, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True, default_flow_style=None)


def _remember(store: Store, written: list[Path]) -> None:
    store.set_note("written", [path.relative_to(store.folder).as_posix() for path in written])


def _clear(store: Store) -> None:
    """Remove the report, figures and traces of the sweep before, and nothing that the user put there."""
    for name in store.note("written", []):
        if re.fullmatch(CLEARED, name) and (store.folder / name).is_file():
            (store.folder / name).unlink()

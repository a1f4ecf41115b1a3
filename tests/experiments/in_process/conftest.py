"""Plans and runs commands in this process, which is quick, and lets a test break a built-in strategy."""

import json
import shlex
import textwrap
from pathlib import Path

import pytest

from experiments.judging import claims
from experiments.judging.evidence import Evidence, first_jobs
from experiments.planning.arguments import parse
from experiments.planning.composing import Command
from experiments.planning.planner import Planner
from experiments.running.jobs import perform

EXAMPLES = Path(__file__).parents[3] / "examples"


def planned(line):
    command = Command(parse(shlex.split(line.replace("EXAMPLES", shlex.quote(EXAMPLES.as_posix())))))
    planner = Planner(command)
    return planner.plan({"options": vars(command.options)}), planner.loader


class Sweep:
    """`rows` are the runs. Indexing by a claim, and by its subject if there are several, gives the verdict."""

    def __init__(self, line):
        self.plan, loader = planned(line)
        done, jobs = {}, [job for pair in first_jobs(self.plan) for job in pair if job]
        while jobs:
            for job in {job.id: job for job in jobs}.values():
                done[job.id] = perform(job, loader, 1024, lambda: None)
            self.evidence = Evidence.gather(self.plan, {key: one.record for key, one in done.items()})
            jobs = self.evidence.missing
        self.verdicts = claims.check(self.evidence)
        self.rows = [
            row
            | {"label": job.config.label, "dataset": job.config.dataset.label}
            | {"steps": json.loads(done[job.id].bulk or "null")}
            for job, row in self.evidence.runs
        ]

    def __getitem__(self, wanted):
        (verdict,) = [v for v in self.verdicts if wanted in (v.claim, (v.claim, v.subject))]
        return verdict

    def column(self, name):
        return [row.get(name) for row in self.rows]


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write a file in the folder where commands run."""
    monkeypatch.chdir(tmp_path)

    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(textwrap.dedent(text), encoding="utf-8")

    return write


@pytest.fixture
def plan(write):
    return lambda line: planned(line)[0]


@pytest.fixture
def problems(write):
    """The first problem of each dataset of a command."""

    def problems(line):
        plan, loader = planned(line)
        return [loader.instance(configs[0].dataset, 0).problem for configs in plan.by_dataset]

    return problems


@pytest.fixture
def sweep(write):
    return Sweep

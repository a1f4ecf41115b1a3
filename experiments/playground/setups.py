"""What the page asks for, as a command. A request can name no path, and no code but that of the user's named files."""

import base64
import functools
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from experiments.loading.loader import ObjectLoader, problem_targets
from experiments.planning.arguments import parse, pasteable
from experiments.planning.composing import Command
from experiments.planning.planner import Planner
from experiments.playground import own_files, sketches
from experiments.specs import Config, Job, Plan, run_job
from search.errors import InputError, one_of
from search.instances import EXAMPLES
from search.words import both

MAX_RUNS = 4
MAX_PDB_CELLS = 16
MAX_VALUE = 2000  # characters
EXAMPLE_FOLDERS = {
    "grid": "grids",
    "graph": "graphs",
    "game_tree": "games",
    "andor": "andor",
    "sokoban": "sokoban",
    "tsp": "tours",
}
KEY = re.compile(r"seed|convention|(problem|strategy|convention)\.(?!file$)\w+")
VALUE = re.compile(r"[^$:\\]+")  # no ${reference}, and no FILE.py:NAME
NUMBERS = re.compile(r"[-\d.,()\[\] ]*\d[)\]]*|true|false")  # the user's code might open anything else as a file
FILE_NAME = re.compile(r"\w[\w.-]{0,99}")

Answer = dict[str, Any]  # what goes back to the page


@dataclass
class Setup:
    """The instance is a `sketch` from an editor, or `uploads`, or an `example`, or else the problem's usual one."""

    problem: str = "graph"
    sketch: dict[str, Any] | None = None
    uploads: dict[str, str] = field(default_factory=dict)  # in base 64, by name. The others are companions of the first
    example: str | None = None
    strategies: list[str] = field(default_factory=list)
    heuristics: list[str] = field(default_factory=list)
    keys: dict[str, str] = field(default_factory=dict)  # such as strategy.weight
    moves: list[int] = field(default_factory=list)  # of a game: each one's place among the legal moves
    unfinished: list[int] = field(default_factory=list)  # the places of the runs that were cut short
    step: int = 0  # of a quiz: the last one that is shown
    guess: str | None = None  # and the node that was clicked
    lang: str = "en"
    files: list[str] = field(default_factory=list)  # from the command line, never from the page

    @classmethod
    def from_page(cls, fields: Any, files: list[str]) -> "Setup":
        try:
            setup = cls(**fields, files=files)
        except TypeError:
            raise InputError("The request is not one that the page makes.") from None
        one_of("lang", setup.lang, ("en", "zh"))
        return setup

    def contents(self) -> dict[str, bytes]:
        """The instance's files, by name."""
        if self.sketch is not None:
            name, text = sketches.as_file(self.problem, self.sketch)
            return {name: text.encode()}
        for name in self.uploads:
            if not FILE_NAME.fullmatch(name):
                raise InputError(f"'{name}' is not the plain name of a file.")
            if name.endswith(".py"):
                raise InputError(f"Python files are named on the command line, as in: searchlab --play {name}")
        return {name: base64.b64decode(data) for name, data in self.uploads.items()}

    def arguments(self) -> list[str]:
        names = {"problem": [self.problem], "strategy": self.strategies, "heuristic": self.heuristics}
        keys = {}
        for group, chosen in names.items():
            if chosen:
                keys[group] = ",".join(self._checked_name(group, name) for name in chosen)
        if file := self._file():
            keys["problem.file"] = file
        if self.sketch is None:
            keys["instances"] = "1"
        else:
            keys |= sketches.settings(self.problem, self.sketch)
        for key, value in self.keys.items():
            is_for_own_code = any(":" in name for name in names.get(key.partition(".")[0], ()))
            allowed = NUMBERS if is_for_own_code else VALUE
            if not KEY.fullmatch(key) or len(value) > MAX_VALUE or not allowed.fullmatch(value):
                raise InputError(f"{key}={value[:80]} cannot be set on this page. Use the command line for it.")
            keys[key] = value
        return [f"{key}={value}" for key, value in keys.items()]

    def command(self) -> str:
        """It gives what the page shows, in a folder that has the instance's file."""
        return pasteable(["searchlab", *self.arguments(), "trace=true", *(["lang=zh"] if self.lang == "zh" else [])])

    def _checked_name(self, group: str, name: str) -> str:
        if group != "problem" and name.isidentifier():
            return name  # the planner knows which there are
        offered, faults = own_files.offered(self.files)
        if fault := faults.get(name.rpartition(":")[0]):
            raise InputError(fault)
        built_in = problem_targets() if group == "problem" else ()
        return one_of(group, name, [*built_in, *offered.get(group, ())])

    def _file(self) -> str | None:
        if self.example is not None:
            return one_of("example", self.example, examples(self.problem))
        return next(iter(self.contents()), None)


def examples(problem: str) -> list[str]:
    if problem not in EXAMPLE_FOLDERS:
        return []
    return sorted(path.stem for path in (EXAMPLES / EXAMPLE_FOLDERS[problem]).iterdir())


class Planned(NamedTuple):
    plan: Plan
    loader: ObjectLoader

    @property
    def first(self) -> Config:
        return self.plan.configs[0]

    @property
    def problem(self) -> Any:
        return self.loader.instance(self.first.dataset, 0).problem

    @contextmanager
    def working_on(self, config: Config) -> Iterator[Job]:
        """The config's run, with the imports of the user's code in place."""
        job = run_job(config, 0, 0)
        with self.loader.working_on(job):
            yield job


@contextmanager
def planned(setup: Setup) -> Iterator[Planned]:
    """The plan of the setup's command. Its files last as long as the block, and the user's code is loaded anew."""
    if ":" in setup.problem and (setup.uploads or setup.sketch):
        raise InputError("A problem of your own takes no file from the page.")
    command = _composed(*setup.arguments())
    with tempfile.TemporaryDirectory() as folder:
        for name, data in setup.contents().items():
            Path(folder, name).write_bytes(data)
        command.folders = [Path(folder), Path()]
        try:
            planner = Planner(command)
            yield _within_limits(Planned(planner.plan({}), planner.loader), setup.lang)
        except InputError as error:
            raise InputError(_without_folder(str(error), Path(folder).name)) from None


def _within_limits(work: Planned, lang: str) -> Planned:
    configs = work.plan.configs
    if len(configs) > MAX_RUNS or len(work.plan.by_dataset) > 1:
        many = both(
            f"The page shows up to {MAX_RUNS} runs on one instance. Take a choice away.",
            f"本页面最多显示同一实例上的 {MAX_RUNS} 次运行，请去掉一项选择。",
        )
        raise InputError(many[lang])
    if any(config.heuristic == "pdb" for config in configs) and len(work.problem.start) > MAX_PDB_CELLS:
        large = both(
            "On this board, the tables of pdb are too large for the page. Use the command line.",
            "这个棋盘的 pdb 表太大，请使用命令行。",
        )
        raise InputError(large[lang])
    return work


def _without_folder(message: str, folder: str) -> str:
    """The user knows a file by its name alone."""
    return re.sub(rf"[^\s'“：]*{re.escape(folder + os.sep)}", "", message)


@functools.lru_cache(64)
def _composed(*arguments: str) -> Command:
    """Composing takes longer than a small search, and an edit of the instance changes only its file."""
    return Command(parse(list(arguments)))

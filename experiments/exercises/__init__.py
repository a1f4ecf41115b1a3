"""`exercise=true`: a question for each student, a key, and each question's instance as a file."""

import re
import shlex
from pathlib import Path

from experiments.exercises.choosing import Chosen, choose
from experiments.exercises.kind import Kind
from experiments.exercises.request import understand
from experiments.planning.composing import Command
from experiments.specs import Config
from experiments.store.database import new_folder
from reports.exercises import pages
from reports.language import translator
from search import STRATEGIES, InputError
from search.atomic import replacing
from search.errors import require_int
from search.instances import USUAL_COUNT

MAX_QUESTIONS = 500
FILES = "exercises"
QUESTION_FILE = re.compile(r"\d+\.(yaml|txt)")


def set_exercises(command: Command, out: Path | None) -> None:
    options = command.options
    kind, configs = understand(command)
    dataset = configs[0].dataset
    count = require_int("instances of an exercise", dataset.count or USUAL_COUNT, 1, MAX_QUESTIONS)
    if out:
        _check_folder(out)
    chosen = choose(kind, configs, count, dataset.seed)

    folder = out or new_folder()
    names = [f"{FILES}/{number:02}{kind.suffix}" for number in range(1, count + 1)]
    questions = [_question(kind, one, name, options.lang) for one, name in zip(chosen, names, strict=True)]
    sheet = pages.Sheet(options.title, command.request.text, kind.task, kind.blanks, _parts(kind, configs, chosen[0]))
    written = pages.write(folder, sheet, questions, options.lang)
    _write_files(folder, {name: one.draft.file for name, one in zip(names, chosen, strict=True)})
    words = translator(options.lang)("Sheet: {}\nKey: {}\nQuestions as files: {}", "试题：{}\n答案：{}\n题目文件：{}")
    print(words.format(*written, folder / FILES))


def _check_folder(folder: Path) -> None:
    is_ours = all((folder / name).is_file() for name in pages.PAGES) and not (folder / FILES).is_symlink()
    if not is_ours and folder.exists() and (folder.is_file() or any(folder.glob("[!.]*"))):
        raise InputError(f"'{folder}' holds other files. Give `out` a new or empty folder, or one of exercises.")


def _write_files(folder: Path, texts: dict[str, str]) -> None:
    """They take the place of the folder's earlier questions."""
    for old in (folder / FILES).glob("*"):
        if QUESTION_FILE.fullmatch(old.name):
            old.unlink()
    for name, text in texts.items():
        with replacing(folder / name) as file:
            file.write(text)


def _parts(kind: Kind, configs: list[Config], sample: Chosen) -> list[pages.Part]:
    """The rules come from searches that were run, so they are those in force."""
    return [
        pages.Part(STRATEGIES[config.strategy].title, kind.rules(config, result), _keys(config))
        for config, result in zip(configs, sample.results, strict=True)
    ]


def _keys(config: Config) -> str:
    """What to type beside a question's file, to run this strategy as the key did."""
    keys = {"problem": config.dataset.problem, "strategy": config.strategy, "heuristic": config.heuristic}
    for key, value in config.columns.items():
        if key.startswith(("strategy.", "convention", "problem.cost")):
            keys[key] = str(value).lower() if isinstance(value, bool) else value
    return shlex.join(f"{key}={value}" for key, value in keys.items() if value is not None)


def _question(kind: Kind, chosen: Chosen, file: str, lang: str) -> pages.Question:
    solutions = [pages.Solution(kind.answers(result), result.trace) for result in chosen.results]
    return pages.Question(chosen.draft.picture(lang), file, solutions)

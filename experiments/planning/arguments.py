"""What the user asks for on the command line."""

import argparse
import os
import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

from experiments.planning.values import Typed
from search.errors import InputError, unknown

FLAGS = ("-m", "--multirun", "--cfg", "--resolve", "--config-dir", "--config-name", "--list", "--help", "--version")
# Where and how a sweep runs is no part of its record.
UNRECORDED = ("out=", "jobs=", "backend=", "scheduler=", "hydra.run.", "hydra.sweep.", "hydra.launcher.", "hydra/")


@dataclass
class Request:
    """A command before it is composed. `text` is how it is recorded."""

    text: str
    keys: Typed
    deleted: list[str] = field(default_factory=list)  # with Hydra's ~key
    objects: dict[str, Any] = field(default_factory=dict)  # from a notebook, by the names that `keys` has for them
    config_dirs: list[Path] = field(default_factory=list)
    config_name: str | None = None
    show_config: bool = False
    lists: list[str] | None = None  # the topics after --list


class _Flags(argparse.ArgumentParser):
    """Hydra's flags. Commas always sweep and --cfg always resolves, so -m and --resolve change nothing."""

    def __init__(self) -> None:
        super().__init__(add_help=False, allow_abbrev=False)
        self.add_argument("-m", "--multirun", "--resolve", action="store_true")
        self.add_argument("-c", "--cfg", nargs="?", const="job")
        self.add_argument("-cd", "--config-dir", "-cp", "--config-path", action="append", default=[])
        self.add_argument("--list", nargs="*")
        self.add_argument("-cn", "--config-name")

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See --help.")


def parse(arguments: list[str]) -> Request:
    flags, pairs = _Flags().parse_known_args(arguments)
    if flags.cfg and re.search("[=~]", flags.cfg):  # a bare --cfg took the next argument
        pairs.append(flags.cfg)
    elif flags.cfg not in (None, "job"):
        raise InputError(f"--cfg {flags.cfg} is not supported. Type --cfg job, which prints what would run.")
    recorded = [argument for argument in arguments if not argument.startswith(UNRECORDED)]
    request = Request(pasteable(["searchlab", *recorded]), {}, config_name=flags.config_name)
    request.config_dirs = [Path(folder) for folder in flags.config_dir]
    request.show_config = bool(flags.cfg)
    request.lists = flags.list
    for pair in pairs:
        _add(request, pair)
    return request


def _add(request: Request, argument: str) -> None:
    key, equals, value = argument.lstrip("+").partition("=")
    if key.startswith("-"):
        raise InputError(f"{unknown('flag', key, FLAGS)} All else is key=value, with no dashes.")
    if key.startswith("~"):
        if equals:
            raise InputError(f"'{argument}' is not supported. To take the key out, type '{key}'.")
        request.deleted.append(key[1:])
    elif not equals or not key:
        raise InputError(f"'{argument}' is not key=value. Quote a value that has spaces, and see --help.")
    elif key in request.keys:
        raise InputError(f"{key} is given twice. To sweep it, write {key}={request.keys[key]},{value}")
    else:
        request.keys[key] = value


def pasteable(words: list[str], system: str = os.name) -> str:
    """A command as this system's shell reads it. Windows knows only double quotes."""
    if system != "nt":
        return shlex.join(words)
    return " ".join(word if re.fullmatch(r"[\w=,.:/\\+-]+", word) else _double_quoted(word) for word in words)


def _double_quoted(word: str) -> str:
    word = re.sub(r'(\\+)(?="|$)', r"\1\1", word)
    return '"' + word.replace('"', '""') + '"'

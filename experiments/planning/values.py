"""From a key's text to its values. Hydra's grammar reads it, except where it would mangle a board, a path or a name."""

import re
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from itertools import islice
from typing import Any

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Glob, RangeSweep
from hydra.errors import HydraException

from search.errors import InputError
from search.files import find_file

Typed = dict[str, str | list[str]]  # each key's text as it would be typed, or the texts that it sweeps

GROUPS = ("problem", "strategy", "heuristic", "convention")
WHOLE = ("out", "title", "answer", "replay", "report", "scheduler", "problem.wall")  # commas are text too
STATES = ("problem.start", "problem.goal")
FILES = ("problem.file", "heuristic.file")
NAMES = (*GROUPS, *FILES, "problem.function", "problem.weight", "problem.encoding")
MAX_VALUES = 10_000

_QUOTED = r"""(?<![^,[(\s])(?:"[^"]*"|'[^']*')"""  # an apostrophe inside a word, as in Xi'an, opens nothing


class Reference(str):
    """A value with `${key}` in it. Any other text is never interpolated."""


class Matched(str):
    """A name that `glob()` found."""


def values(key: str, given: str | list[str], choices: Callable[[str], list[str]], on_graph: bool = False) -> list[Any]:
    """`choices` lists the options of a group."""
    if isinstance(given, Reference):
        return [given]
    if key == "problem.range":
        return _ranges(given)
    if key == "heuristic.partition" and re.search(r"[/\[]", "".join(given)):
        return _partitions(given)
    if isinstance(given, list):
        if key in STATES:
            return _states(given, on_graph)
        if key in NAMES:
            return [_text(item) for item in given]
        return [value for item in given for value in values(key, item, choices)]
    if not given.strip(", "):
        raise InputError(f"{key} has no value.")
    if key == "compare":  # one list of folders, which is split later
        return [given]
    if key in WHOLE or (key in FILES and find_file(given)):
        return [unquoted(given)]
    if given.startswith("range(") or (key in GROUPS and given.startswith("glob(")):
        found = _swept(key, given, choices)
        return [str(value) for value in found] if key in STATES else found
    if (key in STATES or key in NAMES) and (inner := re.fullmatch(r"choice\((.*[^, ].*)\)", given)):
        return [_state(part) if key in STATES else _text(part) for part in split(inner[1])]
    if key in STATES:
        return _states(split(given), on_graph)
    if given.startswith(("[", "{")) and not key.startswith(("problem.", *FILES)) and ".py:" not in given:
        raise InputError(f"{key} takes no list. To sweep it, write {key}={given.strip('[]{}')}")
    if key not in NAMES:
        with suppress(HydraException):
            found = _by_hydra(key, given.replace("，", ","), choices)
            return found if re.search(_QUOTED, given) else [_marked(value) for value in found]
    return [_text(part) for part in split(given if "." in given else given.replace("，", ","))]


def _swept(key: str, given: str, choices: Callable[[str], list[str]]) -> list[Any]:
    try:
        return _by_hydra(key, given, choices)
    except HydraException:
        raise InputError(f"{key}={given} cannot be read. Write it as in range(1,5) or glob(a*).") from None


def _by_hydra(key: str, given: str, choices: Callable[[str], list[str]]) -> list[Any]:
    """Numbers, true and false, null, choice(1,2), range(1,5), glob(*), ..."""
    override = OverridesParser.create().parse_override(f"key={given}")
    sweep = override.value()
    if not override.is_sweep_override():
        return [sweep]
    if not override.is_discrete_sweep() or (isinstance(sweep, Glob) and key not in GROUPS):
        raise InputError(f"{key}={given} is not supported. List the values, or write range(start,stop,step).")
    if isinstance(sweep, RangeSweep) and float in map(type, ends := (sweep.start, sweep.stop, sweep.step)):
        sweep.start, sweep.stop, sweep.step = (Decimal(str(end)) for end in ends)  # type: ignore[assignment]
    found: list[Any] = []
    if isinstance(sweep, Glob):
        found = [Matched(name) for name in sweep.filter(choices(key))]
    else:
        with suppress(ValueError, ArithmeticError):  # a range with a step of 0
            found = list(islice(override.sweep_iterator(), MAX_VALUES + 1))
    if not 0 < len(found) <= MAX_VALUES:
        raise InputError(f"{key}={given} must give 1 to {MAX_VALUES:,} values.")
    return found


def _ranges(given: str | list[str]) -> list[str | None]:
    """A list is one value, and so are two bare numbers. Ranges in brackets, with commas between, are swept."""
    parts = given if isinstance(given, list) else split(unquoted(given).replace("，", ","))
    if isinstance(given, str) and (given == "null" or any("," in part for part in parts)):
        return [_text(part) for part in parts]
    return [f"[{','.join(parts)}]"]


def _partitions(given: str | list[str]) -> list[Any]:
    """1,2/3,4 is one value, and so is [1,2],[3,4]. Those in quotes or in outer brackets are swept."""
    parts = given if isinstance(given, list) else split(given)
    if all(re.fullmatch(r"\d+(/\d+)*|\[[\d, ]+]", part) for part in parts):
        return [",".join(parts)]
    return [_text(part) for part in parts]


def _states(parts: list[str], on_graph: bool) -> list[Any]:
    if not on_graph and all(re.fullmatch(r"[\d_xX]{1,3}(/[\d_xX]{1,3})?", part) for part in parts):
        return [",".join(parts)]  # 2,8,3,... is one board, and 4,7 one cell
    return [_state(part) for part in parts]


def _state(text: str) -> str | list[str] | None:
    """[A,B] is a list of names or numbers. Anything else is left to the problem."""
    if re.fullmatch(r"\[[^][()$]+]", re.sub(_QUOTED, "_", text)):
        return [unquoted(part) for part in split(text[1:-1])]
    return _text(text)


def split(text: str) -> list[str]:
    """At commas outside quotes and brackets."""
    parts, depth = [""], 0
    for token in re.findall(rf"{_QUOTED}|.", text):
        depth += (token in ("[", "(")) - (token in ("]", ")"))
        if token == "," and depth <= 0:
            parts.append("")
        else:
            parts[-1] += token
    return [part.strip() for part in parts if part.strip()]


def _text(part: str) -> str | None:
    if part == "null":
        return None
    return part[1:-1] if re.fullmatch(_QUOTED, part) else _marked(part)


def _marked(value: Any) -> Any:
    return Reference(value) if isinstance(value, str) and "${" in value else value


def unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(_QUOTED, text) else text

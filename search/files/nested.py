"""YAML and JSON as lists, dicts and text. Names always stay as typed."""

import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from search.errors import one_of
from search.files.errors import FileError, at
from search.files.numbers import read_numbers
from search.files.tables import without_brackets
from search.files.text import File

MAX_YAML_DEPTH = 500
MAX_YAML_VALUES = 20_000_000  # with aliases written out
YAML = (".yaml", ".yml")
MAPPING = re.compile(r"[\[\s]*+\{")
LITERAL = re.compile(r"(?:\s*+#.*+)*+\s*+(?:\w+ *= *)?(?=[\[({])")  # all that may come before the first bracket
PYTHON_ONLY = re.compile(r""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|[():\t]""")  # quoted text is matched so that it stays
AS_YAML = {"(": "[", ")": "]", ":": ": ", "\t": " "}


class Text(str):
    """A YAML scalar, as typed, that knows its line."""

    line = 0


def line_of(value: Any) -> int | None:
    """The line of a YAML value, or of the first scalar in it."""
    while isinstance(value, list | dict) and value:
        value = next(iter(value))
    return getattr(value, "line", None)


def read_yaml(path: Path | str) -> Any:
    return _parse(File(path).text, path)


def is_nested(file: File) -> bool:
    """Whether a file is YAML or JSON by its name, or opens a mapping. A list of lists may be a table."""
    opening = LITERAL.match(file.text)
    if opening and without_brackets(file.text) is not file.text and file.path.suffix.lower() not in YAML:
        return False
    return file.path.suffix.lower() in (*YAML, ".json") or bool(opening and MAPPING.match(file.text, opening.end()))


def read_nested(file: File) -> Any:
    """YAML, JSON, or a literal as Python prints it, which may follow `name =`. Each is read as YAML."""
    text = file.text
    if file.path.suffix.lower() not in YAML and (opening := LITERAL.match(text)):
        above = "\n" * opening[0].count("\n")
        text = above + PYTHON_ONLY.sub(lambda mark: AS_YAML.get(mark[0], mark[0]), text[opening.end() :])
    return _parse(text, file)


def _parse(text: str, path: object) -> Any:
    """Lists, dicts and `Text`. Nothing is converted, so `no` and `007` stay names. An alias is the same object."""
    # Built from the parser's events, as PyYAML's loaders recurse, and pass over repeated keys and alias bombs.
    opened: list[tuple[Any, list[Any], int]] = [(None, [], 0)]  # its event, its items, and the values before it
    anchors: dict[str | None, tuple[Any, int]] = {}
    values = 0
    value: Any
    text = re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), text)
    try:
        for event in yaml.parse(text, yaml.CBaseLoader):
            line, before = event.start_mark.line + 1 if event.start_mark else 0, values
            if isinstance(event, yaml.CollectionStartEvent):
                if len(opened) > MAX_YAML_DEPTH:
                    raise FileError(f"is nested more than {MAX_YAML_DEPTH} deep, which is the limit.", path, line)
                opened.append((event, [], values))
                continue
            if isinstance(event, yaml.ScalarEvent):
                value = Text(event.value)
                value.line = line
            elif isinstance(event, yaml.CollectionEndEvent):
                event, items, before = opened.pop()
                value = items if isinstance(event, yaml.SequenceStartEvent) else _mapping(items, path)
            elif isinstance(event, yaml.AliasEvent):
                if event.anchor not in anchors:
                    raise FileError(f"the alias *{event.anchor} comes before the end of its anchor.", path, line)
                value, size = anchors[event.anchor]
                values += size - 1
            else:
                continue
            values += 1
            if values > MAX_YAML_VALUES:
                raise FileError(f"has more than {MAX_YAML_VALUES:,} values once aliases are written out.", path, line)
            anchors[event.anchor] = value, values - before
            opened[-1][1].append(value)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or str(error).partition("\n")[0]
        raise FileError(f"is not valid YAML or JSON: {cause}.", path, mark and mark.line + 1) from None
    documents = [document for document in opened[0][1] if document != ""]
    if len(documents) != 1:
        raise FileError("holds several YAML documents." if documents else "is empty.", path)
    return documents[0]


def _mapping(items: list[Any], path: object) -> dict[Text, Any]:
    mapping: dict[Text, Any] = {}
    for key, value in zip(items[::2], items[1::2], strict=True):
        if not isinstance(key, Text):
            raise FileError("a key must be a name, not a list or a mapping.", path, line_of(key))
        if key in mapping:
            raise FileError(f"'{key}' is given twice.", path, key.line)
        mapping[key] = value
    return mapping


def yaml_fields(value: Any, allowed: Sequence[str], needed: Sequence[str], path: object) -> dict[str, Any]:
    """A YAML mapping with known keys, in any case. Keys with nothing after them are left out."""
    if not isinstance(value, dict):
        raise FileError(f"expected the keys {', '.join(allowed)}, each followed by ': '.", path, line_of(value))
    for key in value:
        with at(path, key.line):
            one_of("key", key.casefold(), allowed)
    if len({key.casefold() for key in value}) < len(value):
        raise FileError("a key is given twice, in different cases.", path, line_of(value))
    fields = {key.casefold(): item for key, item in value.items() if item != ""}
    for key in needed:
        if key not in fields:
            raise FileError(f"'{key}:' is missing.", path, line_of(value))
    return fields


def yaml_number(value: Any, path: object, what: str, infinite: bool = False) -> float:
    if not isinstance(value, str):
        raise FileError(f"the {what} must be a number, not a list or a mapping.", path, line_of(value))
    if infinite and value.casefold().lstrip("+.") in ("inf", "infinity", "∞"):
        return math.inf
    return read_numbers([value], [line_of(value) or 0], path, what)[0]


def yaml_name(value: Any, path: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise FileError("expected a name here.", path, line_of(value))
    return value.strip()


def yaml_flag(value: Any, path: object, what: str) -> bool:
    words = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
    with at(path, line_of(value)):
        return words[one_of(f"value of {what}", yaml_name(value, path).casefold(), words)]

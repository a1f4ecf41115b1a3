"""The shape that stored JSON must have, so that a damaged file is refused when it is read.

A shape is a type; a tuple of alternatives; a list of one shape, for a list of such items; or a dict of shapes by key.
A key that ends in `?` may be missing, and `*` stands for every key. Other keys are free.
"""

from types import NoneType
from typing import Any

NUMBER = (int, float)
WORDS = {"en": str, "zh": str}
ABOUT = {"command": str, "date": str, "versions": {"searchlab": str}, "source": str, "machine": str, "options?": dict}
VERDICT = {
    **dict.fromkeys(["claim", "subject", "verdict", "dataset", "unit"], str),
    **dict.fromkeys(["checked", "violations", "left_out"], int),
    "statement": WORDS,
    "counterexample": (WORDS, NoneType),
    "premise": (WORDS, NoneType),
    "drawings": [str],
    "excess": (*NUMBER, NoneType),
    "promised": bool,
    "scene?": ({"rows": [str], "places": {"*": [int]}, "letters": {"*": str}}, NoneType),
    "left_out_for?": [[(int, WORDS)]],
}
STUDY = {
    "dataset": str,
    **dict.fromkeys(["kind?", "configuration?", "rival?", "run?", "status?", "message?", "tree?"], str),
    "admissible?": dict,
    "route?": {"rows": [str], "fences": [[int]], "path": [[int]], "visits": [[int]]},
    "points?": {"h": [NUMBER], "true": [NUMBER], "states": [NUMBER]},
    "outcomes?": [(int, NoneType)],
    "places?": [[NUMBER]],
    "board?": ([int], NoneType),
}
RUN = dict.fromkeys(["run", "dataset", "instance", "configuration"], str)
EXAMPLE = {"title": str, "run": str, "column": str, "expected": object}
SWEEP = {
    "title": (str, *NUMBER, NoneType),
    "about": ABOUT | {"examples?": [EXAMPLE]},
    "planned": int,
    "varied": [str],
    "skipped": [str],
    "configurations": [str],
    "claims": [VERDICT],
    "studies": [STUDY],
    "details": {"*": {"*": [NUMBER]}},
    "watched?": {
        **dict.fromkeys(["traced", "runs", "cut_short"], int),
        "played": [RUN | {"steps": int}],
        "answers": [RUN | {"check": dict}],
    },
    "compared?": {"*": ABOUT},
}
TRACE = {
    "names": [str],
    "looks": [({"kind": str}, NoneType)],
    "columns": [[(str, WORDS)]],
    "focuses": [(int, NoneType)],
    "notes": [(str, WORDS)],
}


def require(value: Any, shape: Any, where: str = "it") -> None:
    """Raise a ValueError that names the first part of `value` that does not have its shape."""
    if not _is_of_kind(value, shape):
        raise ValueError(f"{where} is not of the right kind")
    if isinstance(shape, tuple):
        require(value, next(one for one in shape if _is_of_kind(value, one)), where)
    elif isinstance(shape, list):
        for item in value:
            require(item, shape[0], f"an item of {where}")
    elif isinstance(shape, dict):
        _require_keys(value, shape, where)


def _require_keys(value: dict[str, Any], shape: dict[str, Any], where: str) -> None:
    for pattern, part in shape.items():
        for key in value if pattern == "*" else [pattern.removesuffix("?")]:
            if key in value:
                require(value[key], part, f"'{key}'")
            elif not pattern.endswith("?"):
                raise ValueError(f"{where} has no '{key}'")


def _is_of_kind(value: Any, shape: Any) -> bool:
    if isinstance(shape, tuple):
        return any(_is_of_kind(value, one) for one in shape)
    return isinstance(value, shape if isinstance(shape, type) else type(shape))

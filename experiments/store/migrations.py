"""The plans of earlier formats, as today's. The folder itself is not changed."""

from dataclasses import asdict
from typing import Any

from experiments.specs import Inputs


def current(plan: dict[str, Any]) -> dict[str, Any]:
    old = {typed: file for typed, file in plan["inputs"].items() if _is_format_1(file)}
    inputs = Inputs(**{key: value for key, value in plan["inputs"].items() if key not in old})
    for typed, file in old.items():
        _add_format_1(inputs, typed, file["digest"], file["names"])
    return plan | {"inputs": asdict(inputs)}


def _is_format_1(file: Any) -> bool:
    return isinstance(file, dict) and file.keys() == {"digest", "names"}


def _add_format_1(inputs: Inputs, typed: str, digest: str, names: list[str]) -> None:
    """Each typed file lay in a folder of its own with those that it needs, and code was run in that folder."""
    copies = {name: f"{digest}/{name}" for name in names}
    inputs.places[typed] = [copies[names[0]]]
    inputs.versions |= {copy: copy for copy in copies.values()}
    if typed.endswith(".py"):
        inputs.sources[typed] = digest
        for name in (name for name in names if not name.endswith(".py")):
            inputs.versions.setdefault(name, copies[name])

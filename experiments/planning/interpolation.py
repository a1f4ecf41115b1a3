"""`${key}` between keys. OmegaConf resolves it, and is given nothing that could read the environment or call code."""

import re
from typing import Any

from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from experiments.planning.config_files import each_text
from experiments.planning.values import GROUPS, Reference
from search.errors import InputError

Keys = dict[str, Any]  # one value for each key of the command line

ALLOWED = r"\$\{([\w.]+|now:[\w%. -]*)\}"


def resolved(keys: Keys) -> Keys:
    references = {key: value for key, value in keys.items() if isinstance(value, Reference)}
    if not references:
        return keys
    config = OmegaConf.create()
    for key, value in keys.items():
        inert = _checked(key, value) if key in references else each_text(_escaped, value)
        OmegaConf.update(config, _path(key), inert, merge=False)
    return keys | {key: _value(config, key, reference) for key, reference in references.items()}


def _path(key: str) -> str:
    return f"{key}.name" if key in GROUPS else key


def _checked(key: str, reference: str) -> str:
    if "${" in re.sub(ALLOWED, "", reference):
        raise InputError(f"{key}={reference} is not supported: only another key may stand in ${{...}}. Type the value.")
    return re.sub(ALLOWED, lambda found: f"${{{_path(found[1])}}}", reference)


def _escaped(text: str) -> str:
    return re.sub(r"(\\*)\$\{", r"\1\1\\${", text)


def _value(config: Any, key: str, reference: str) -> Any:
    try:
        value = OmegaConf.select(config, _path(key))
        return OmegaConf.to_container(value, resolve=True) if OmegaConf.is_config(value) else value
    except (OmegaConfBaseException, RecursionError) as error:
        raise InputError(f"{key}={reference} cannot be resolved: {str(error).splitlines()[0]}.") from None

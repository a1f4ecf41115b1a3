"""How Hydra finds and reads our config files: options, experiments and conf/config.yaml.

Hydra's own reader would take the board 012345670 for an octal number and the town `no` for false, and would obey a
file that asks for the environment or names code. This one gives it every value as inert text.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from hydra.core.object_type import ObjectType
from hydra.plugins.config_source import ConfigResult, ConfigSource
from omegaconf import OmegaConf

from experiments.loading.loader import problem_targets
from experiments.planning.values import GROUPS, Typed
from search import files
from search.errors import InputError

MAX_VALUES = 100_000


class TextSource(ConfigSource):
    """A folder with a subfolder for each group. An experiment may also lie in the folder itself."""

    def __init__(self, provider: str, path: str) -> None:
        super().__init__(provider, path)
        self.folder = Path(unquote(self.path))

    @staticmethod
    def scheme() -> str:
        return "text"

    def _file(self, config_path: str) -> Path | None:
        name = unquote(config_path)
        stems = [name, name.removeprefix("experiment/")]
        found = (files.find_file(stem + suffix, [self.folder]) for stem in stems for suffix in ("", ".yaml", ".yml"))
        return next(filter(None, found), None)

    def is_config(self, config_path: str) -> bool:
        return self._file(config_path) is not None

    def is_group(self, config_path: str) -> bool:
        return config_path in ("", "experiment", *GROUPS)

    def available(self) -> bool:
        return True

    def list(self, config_path: str, results_filter: ObjectType | None) -> Any:
        return options_in(self.folder, config_path)

    def load_config(self, config_path: str) -> ConfigResult:
        path = self._file(config_path)
        assert path
        group = config_path.partition("/")[0]
        keys, includes = read_option(path, group) if group in GROUPS else read_experiment(path)
        content = {"keys": keys, "folders": {str(path.parent): ""}}
        config = OmegaConf.create({"defaults": includes} | each_text(_inert, content))
        header = {"package": None if group in GROUPS else "_global_"}
        return ConfigResult(self.provider, self.full_path(), config, header)  # type: ignore[arg-type]


def _inert(text: str) -> str:
    return quote(text, safe="", errors="surrogatepass")


def restored(composed: Any) -> Any:
    """A composed config as plain dicts, with its texts as they were written."""
    return each_text(lambda text: unquote(text, errors="surrogatepass"), OmegaConf.to_container(composed))


def each_text(change: Callable[[str], str], value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): each_text(change, item) for key, item in value.items()}
    if isinstance(value, list):
        return [each_text(change, item) for item in value]
    return change(value) if isinstance(value, str) else value


def options_in(folder: Path, group: str) -> list[str]:
    return [path.stem for path in folder.glob(f"{group}/*") if path.suffix in (".yaml", ".yml")]


def read_option(path: Path, group: str) -> tuple[Typed, list[Any]]:
    """The keys that an option stands for, and the options that it builds on."""
    top = _read(path)
    includes = _includes(top.pop("defaults", []), path, {})
    if target := top.pop("_target_", None):
        names = [name for name, ours in problem_targets().items() if group == "problem" and ours == target]
        if not names:
            raise files.FileError("_target_ cannot name code. Write name: FILE.py:NAME instead.", path)
        top.setdefault("name", path.stem if path.stem in names else names[0])
    if group == "convention" and "name" in top:
        top["preset"] = top.pop("name")
    return flat({group: top}, path), includes


def read_experiment(path: Path) -> tuple[dict[str, Any], list[Any]]:
    """Its keys, and the experiments that it builds on. Each item of `sweeps` adds its keys to those at the top."""
    top, chosen = _read(path), dict[str, Any]()
    includes = _includes(top.pop("defaults", []), path, chosen)
    parts = top.pop("sweeps", None)
    keys: dict[str, Any] = flat(chosen, path) | flat(top, path)
    if parts is not None:
        if not (isinstance(parts, list) and parts and all(isinstance(part, dict) for part in parts)):
            raise files.FileError("'sweeps' is a list of mappings.", path, files.line_of(parts))
        keys["sweeps"] = [flat(part, path) for part in parts]
    return keys, includes


def _read(path: Path) -> dict[str, Any]:
    top = files.read_yaml(path)
    if not isinstance(top, dict):
        raise files.FileError("expected keys such as 'strategy: [bfs, astar]'.", path)
    if _size(top, MAX_VALUES) > MAX_VALUES:
        raise files.FileError(f"has more than {MAX_VALUES:,} values, which is the limit for an experiment.", path)
    return top


def _size(top: Any, limit: int) -> int:
    """How many values there are with aliases written out, counting no further than just past the limit."""
    values = [top]
    for value in values:
        if len(values) <= limit and isinstance(value, list | dict):
            values += value.values() if isinstance(value, dict) else value
    return len(values)


def _includes(defaults: Any, path: Path, chosen: dict[str, Any]) -> list[str]:
    """The files in a defaults list. Its choices of options go into `chosen`, as they may be swept or typed over."""
    includes = []
    for item in defaults if isinstance(defaults, list) else [defaults]:
        if isinstance(item, str):
            includes.append(quote(item))
        elif isinstance(item, dict) and len(item) == 1:
            ((key, option),) = item.items()
            group = key.removeprefix("override ").lstrip("/")
            if group == "experiment":
                includes.append(quote(f"/experiment/{option}"))
            else:
                chosen[group] = option
        else:
            raise files.FileError("an item of 'defaults' is a file's name, or one 'group: option'.", path)
    return includes


def flat(mapping: dict[str, Any], path: Path | None = None, group: str = "") -> Typed:
    """`problem: {name: graph, file: x}` is `problem: graph` and `problem.file: x`."""
    keys: Typed = {}
    for name, value in mapping.items():
        key = group if group and name == "name" else f"{group}.{name}" if group else name.lower()
        if isinstance(value, dict) and (not group or (key.startswith("hydra.") and key.count(".") < 5)):
            keys |= flat(value, path, key)
        elif not value or not _plain(value):
            fault = f"{key} needs a value, or a list of values."
            raise files.FileError(fault, path, files.line_of(name)) if path else InputError(fault)
        elif isinstance(value, str):
            keys[key] = str(value)
        elif key == "problem.goal":  # one board, one cell or several goals
            keys[key] = _bracketed(value)
        else:
            keys[key] = [_bracketed(item) if isinstance(item, list) else str(item) for item in value]
    return keys


def _plain(value: Any, depth: int = 3) -> bool:
    """Whether it is text, or lists of text no deeper than a sweep of boards given as rows."""
    if isinstance(value, list):
        return depth > 0 and all(_plain(item, depth - 1) for item in value)
    return isinstance(value, str)


def _bracketed(value: Any) -> str:
    if isinstance(value, list):
        return f"[{','.join(map(_bracketed, value))}]"
    return str(value) if value.isdecimal() else f'"{value}"'

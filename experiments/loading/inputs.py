"""The user's files that a sweep depends on. They are known by their contents, and copied into the results."""

import ast
import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from search.cities.reading import optimal_tour_file
from search.errors import InputError
from search.files import MAX_BYTES
from search.paths.problems.grid.reading import read_scenarios


@dataclass(frozen=True)
class Input:
    """A file and those that it needs. `names` are relative to its folder, and its own comes first."""

    digest: str
    names: list[str]

    @classmethod
    def of(cls, path: Path) -> "Input":
        names = list(dict.fromkeys(file.relative_to(path.parent).as_posix() for file in _needed(path)))
        return cls(digest(path.parent, names), names)

    @property
    def is_code(self) -> bool:
        return any(name.endswith(".py") for name in self.names)

    def copy_in(self, folder: Path) -> Path:
        """Where the main file lies in a results folder, or on a worker."""
        if not all(map(_stays_inside, [self.digest, *self.names])):
            raise InputError(f"The stored input {self.names[0]} points outside its folder.")
        return folder / "inputs" / self.digest / self.names[0]

    def is_at(self, path: Path) -> bool:
        with suppress(OSError):
            return digest(path.parent, self.names) == self.digest
        return False

    def contents(self, path: Path) -> dict[str, bytes]:
        return {name: (path.parent / name).read_bytes() for name in self.names}

    def write(self, contents: dict[str, bytes], folder: Path) -> Path:
        path = self.copy_in(folder)
        for name, data in contents.items():
            (path.parent / name).parent.mkdir(parents=True, exist_ok=True)
            (path.parent / name).write_bytes(data)
        return path


@dataclass
class Files:
    """A sweep's inputs, as workers find them: copied into `folder`, and on the user's machine at `originals` too."""

    inputs: dict[str, Input]
    folder: Path
    originals: dict[str, Path] = field(default_factory=dict)

    @cached_property
    def has_code(self) -> bool:
        return any(file.is_code for file in self.inputs.values())

    def places(self) -> dict[str, Path]:
        """The copies, which no edit reaches. But unchanged code runs where it lies, so tracebacks point there."""
        places = {typed: file.copy_in(self.folder) for typed, file in self.inputs.items()}
        for typed, path in self.originals.items():
            if self.inputs[typed].is_code and self.inputs[typed].is_at(path):
                places[typed] = path
        return {typed: path.absolute() for typed, path in places.items()}

    def directory(self) -> Path:
        """Where to work. Away from the originals, that is beside the code, so that open("table.csv") finds its copy."""
        for file in () if self.originals else self.inputs.values():
            if file.is_code and not all(name.endswith(".py") for name in file.names):
                return file.copy_in(self.folder).parent.absolute()
        return Path.cwd()


def digest(folder: Path, names: list[str]) -> str:
    whole = hashlib.sha256()
    for name in names:
        with (folder / name).open("rb") as file:
            whole.update(name.encode() + hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()[:16]


def _needed(path: Path) -> list[Path]:
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_BYTES >> 20} MB.")
    found = [path]
    if path.suffix.lower() == ".scen":
        found += dict.fromkeys(scenario.map for scenario in read_scenarios(path))
    elif path.suffix == ".py":
        for file in found:  # grows as it goes
            found += [other for other in dict.fromkeys(_named_by(file, path.parent)) if other not in found]
    elif optimal_tour_file(path).is_file():
        found.append(optimal_tour_file(path))
    return found


def _named_by(file: Path, root: Path) -> Iterator[Path]:
    """The modules under `root` that a Python file imports, and the files there that it names in a string."""
    names: list[str] = []
    with suppress(SyntaxError, ValueError):  # loading it will say what is wrong
        for node in _walk(ast.parse(file.read_bytes())) if file.suffix == ".py" else ():
            if isinstance(node, ast.Import):
                names += [name for alias in node.names for name in _module_files(alias.name.split("."))]
            elif isinstance(node, ast.ImportFrom):
                package = file.relative_to(root).parts[: -node.level] if node.level else ()
                module = [*package, *(node.module.split(".") if node.module else ())]
                names += [name for alias in node.names for name in _module_files([*module, alias.name])]
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                names.append(node.value)
    for name in names:
        with suppress(OSError, ValueError):
            path = root / name
            wanted = _stays_inside(name) and not path.name.startswith(".") and path.suffix != ".log"
            if wanted and path.is_file() and path.stat().st_size <= MAX_BYTES:
                yield path


def _walk(tree: ast.AST) -> Iterator[ast.AST]:
    """Like ast.walk, without calls such as open("notes.txt", "a"): what the code writes is not an input."""
    nodes = [tree]
    for node in nodes:  # grows as it goes
        if not _writes(node):
            yield node
            nodes += ast.iter_child_nodes(node)


def _writes(node: ast.AST) -> bool:
    if not isinstance(node, ast.Call):
        return False
    name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
    given = [getattr(value, "value", None) for value in (*node.args, *(keyword.value for keyword in node.keywords))]
    return name in ("write_text", "write_bytes", "touch") or (
        name == "open" and bool({"w", "a", "wb", "ab"} & {*given})
    )


def _stays_inside(name: str) -> bool:
    return ".." not in Path(name).parts and not Path(name).anchor


def _module_files(parts: list[str]) -> list[str]:
    stems = ["/".join(parts[:end]) for end in range(1, len(parts) + 1) if parts[0] != "search"]
    return [name for stem in stems for name in (f"{stem}.py", f"{stem}/__init__.py")]

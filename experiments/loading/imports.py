"""Each of the user's files has its own imports, so two students may both have a `util`.

Python has one `sys.modules` and one `sys.path`. An `import` in a user's file first puts that file's own in place.
"""

import ast
import builtins
import importlib
import importlib.util
import os
import sys
import traceback
import types
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from typing import Any

from experiments.loading.namesake import means_neighbour
from experiments.loading.observing import Observer, is_installed

# These open files through Python, where the observer sees it. Other packages may do so in C.
TRANSPARENT = {*sys.stdlib_module_names, "search", "numpy", "numba", "scipy", "pandas", "networkx", "matplotlib"}


class Namespace:
    """The modules and the import path of one source. While it is in place, it is also a finder on `sys.meta_path`."""

    def __init__(self, source: str, folder: Path, observer: Observer) -> None:
        self.source, self.folder, self.observer = source, folder, observer
        self.builtins = vars(builtins) | {"__import__": self._import}
        host = _active.host_path if _active else sys.path
        libraries = [entry for entry in host if is_installed(Path(entry))]
        # Its neighbours come after the libraries, so that a random.py among them hides nothing.
        self.path = [*libraries, str(folder), *(entry for entry in host if entry not in libraries)]
        self.path_at_last_import = list(self.path)
        self.host_path: list[str] = []
        self.directory: str | None = None  # if its code has called os.chdir
        self.names: set[str] = set()  # of its modules
        self.modules: dict[str, types.ModuleType] = {}  # whichever of its own and the host's are not in place
        self._files: dict[Path, types.ModuleType] = {}  # those that were loaded under a name of our making
        self._meant: dict[str, Path | None] = {}  # by file: the search.py that its `import search` means

    def run_file(self, path: Path) -> types.ModuleType:
        """Load the source's own file, under a name that no other module has."""
        self._hide_namesakes()
        return self._module_of(path)

    def _module_of(self, path: Path) -> types.ModuleType:
        if path not in self._files:
            name = f"user{zlib.crc32(ascii(self.source).encode()):x}_{path.stem}"
            module = self._files[path] = sys.modules[name] = types.ModuleType(name)
            module.__file__ = str(path)
            try:
                _Loader(self, name, path).exec_module(module)
            except BaseException:
                del self._files[path]
                raise
        return self._files[path]

    def _hide_namesakes(self) -> None:
        """A notebook may have imported a `util` already: another one, or this one before an edit."""
        for name, module in list(sys.modules.items()):
            file = getattr(module, "__dict__", {}).get("__file__")
            if isinstance(file, str) and "site-packages" not in file and self._is_namesake(name, Path(file)):
                self.names.add(name)
                self.modules[name] = sys.modules.pop(name)

    def _is_namesake(self, name: str, file: Path) -> bool:
        top = name.partition(".")[0]
        if name in self.names or top in TRANSPARENT or top == "__main__" or is_installed(file):
            return False
        return PathFinder.find_spec(top, [str(self.folder)]) is not None

    def _swap_modules(self) -> None:
        leaving = {name: sys.modules.pop(name) for name in self.names if name in sys.modules}
        sys.modules.update(self.modules)
        self.modules = leaving

    def enter(self) -> None:
        self._swap_modules()
        self.host_path, sys.path = sys.path, self.path
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)  # type: ignore[arg-type]

    def leave(self) -> None:
        sys.meta_path.remove(self)
        self.path, sys.path = sys.path, self.host_path
        self.path_at_last_import = list(self.path)
        self._swap_modules()

    def take_over(self) -> None:
        """Come into place for an import. Folders added to the path just before it were meant for this import."""
        if _active and _active is not self:
            added = [entry for entry in sys.path if entry not in _active.path_at_last_import]
            _switch(self)
            sys.path.extend(added)
        self.path_at_last_import = list(sys.path)

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Sequence[str] = (), level: int = 0
    ) -> Any:
        if _active is None:  # called from outside the harness
            with in_place(self):
                return self._import(name, globals, locals, fromlist, level)
        self.take_over()
        if name == "search" and not level and (path := self._own_search((globals or {}).get("__file__"))):
            return self._module_of(path)
        return builtins.__import__(name, globals, locals, fromlist, level)

    def _own_search(self, file: str | None) -> Path | None:
        """The course's search.py, if that is what this file means by `search`. The library keeps the name."""
        if file and file not in self._meant:
            folders = [Path(file).parent, *(Path(entry).absolute() for entry in sys.path)]
            with self.observer.watching([self.source]):
                candidates = (folder / "search.py" for folder in folders if not is_installed(folder))
                found = next((path for path in candidates if path.is_file()), None)
                self._meant[file] = found if found and means_neighbour(Path(file), found) else None
        return self._meant.get(file or "")

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if path is not None and name.partition(".")[0] not in self.names:
            return None
        if _library_is_importing() and PathFinder.find_spec(name, path) is None:
            return None  # an optional package of its own, which is no input
        with self.observer.watching([self.source]):
            spec = self._find(name, list(sys.path if path is None else path))
        if spec:
            self.names.add(name)
        return spec

    def _find(self, name: str, entries: list[str]) -> ModuleSpec | None:
        """The user's module of this name, or None. The observer sees each place where it might have been."""
        last, folders = name.rpartition(".")[2], False
        for entry in (Path(entry).absolute() for entry in entries):
            if not is_installed(entry) and entry.suffix != ".zip":
                for file in (entry / last / "__init__.py", entry / f"{last}.py"):
                    if file.is_file():
                        return importlib.util.spec_from_file_location(name, file, loader=_Loader(self, name, file))
                folders |= (entry / last).is_dir()
            spec = PathFinder.find_spec(name, [str(entry)])
            if spec and spec.origin:  # a library, or the user's extension module
                return spec if not is_installed(entry) and Path(spec.origin).exists() else None
        return PathFinder.find_spec(name, entries) if folders else None  # a package with no __init__.py


def _library_is_importing() -> bool:
    """Whether the code that asks for a module is installed, and is not the harness acting for a user's file."""
    for frame, _ in traceback.walk_stack(sys._getframe(2)):
        module = frame.f_globals.get("__name__", "")
        if not module.startswith(("importlib", "_frozen_importlib")) and frame.f_code.co_name != "_import_own_module":
            return is_installed(Path(frame.f_code.co_filename)) and not module.startswith("experiments.")
    return False


class _Loader(SourceFileLoader):
    """Reads the source through the observer, and keeps no bytecode."""

    def __init__(self, namespace: Namespace, name: str, path: Path) -> None:
        super().__init__(name, str(path))
        self.namespace = namespace

    def get_data(self, path: str) -> bytes:
        return Path(path).read_bytes()

    def exec_module(self, module: types.ModuleType) -> None:
        vars(module)["__builtins__"] = self.namespace.builtins
        with self.namespace.observer.watching([self.namespace.source]):
            vars(module)["__builtins__"]["open"] = builtins.open
            tree = ast.parse(self.get_data(self.path), self.path)
            self._look_at_named_files(tree)
            exec(compile(tree, self.path, "exec"), vars(module))

    def _look_at_named_files(self, tree: ast.AST) -> None:
        """No observer sees a package such as OpenCV open a file, so there a file's name in a string must do."""
        nodes = list(ast.walk(tree))
        imported = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
        imported += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
        others = {name.partition(".")[0] for name in imported} - TRANSPARENT
        libraries = [entry for entry in sys.path if is_installed(Path(entry))]
        if any(PathFinder.find_spec(name, libraries) for name in others):
            texts = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
            for text in (text for text in texts if Path(text).suffix[1:].isalnum() and not text.endswith(".log")):
                with suppress(OSError, ValueError):
                    Path(self.path).parent.joinpath(text).is_file() or Path(text).is_file()


_active: Namespace | None = None
_import_module = importlib.import_module


def _switch(namespace: Namespace | None) -> None:
    global _active
    if _active:
        _active.leave()
    _active = namespace
    if namespace:
        namespace.enter()
    importlib.import_module = _import_own_module if namespace else _import_module


def _import_own_module(name: str, package: str | None = None) -> types.ModuleType:
    """`importlib.import_module`, which unlike `import` does not say who asks."""
    asker = getattr(sys._getframe(1).f_builtins.get("__import__"), "__self__", None)
    if isinstance(asker, Namespace):
        asker.take_over()
    return _import_module(name, package)


@contextmanager
def _own_directory(namespace: Namespace) -> Iterator[None]:
    """A file that changes folder does so for itself alone."""
    before = os.getcwd()  # noqa: PTH109 (this runs for every job)
    own = namespace.directory or before
    os.chdir(own)
    try:
        yield
    finally:
        if (now := os.getcwd()) != own:  # noqa: PTH109
            namespace.directory = now
        os.chdir(before)


@contextmanager
def in_place(namespace: Namespace) -> Iterator[None]:
    outer, writing = _active, sys.dont_write_bytecode
    sys.dont_write_bytecode = True
    _switch(namespace)
    try:
        with _own_directory(namespace):
            yield
    finally:
        _switch(outer)
        sys.dont_write_bytecode = writing

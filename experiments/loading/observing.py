"""Sees which files the user's code reads, and gives it the sweep's copies of them.

An audit hook sees every file that Python opens, but cannot send it elsewhere, and does not see a file being looked for.
So `open` and the tests for a file are wrapped as well, while the user's code runs.
"""

import builtins
import filecmp
import functools
import importlib.util
import io
import multiprocessing.process
import os
import sys
import sysconfig
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from experiments.loading.snapshot import UNKNOWN, Snapshot, version_of
from experiments.loading.user_code import ROOT
from search.compiled import cache

# After one of these, nobody can tell what was read.
OPAQUE_EVENTS = """
    subprocess.Popen os.system os.exec os.spawn os.posix_spawn os.fork os.forkpty os.startfile socket.connect
    sqlite3.connect
""".split()
EVENTS = frozenset(["open", "os.listdir", "os.scandir", "os.rename", "ctypes.dlopen", *OPAQUE_EVENTS])
IMPORTERS = ("importlib._bootstrap", "_frozen_importlib", "zipimport")
# These look at files for reasons of their own: to find plugins, to compile, or to show a line of source.
TOOLS = ("importlib.metadata", "importlib_metadata", "numba.", "linecache", "inspect")


class Read(NamedTuple):
    """What a reader, which is a source or a dataset, found under a name."""

    reader: str
    name: str
    version: str


@functools.cache
def _installed_folders() -> tuple[str, ...]:
    python = sysconfig.get_path("stdlib"), sysconfig.get_path("platstdlib"), Path(sys.base_prefix, "DLLs")
    ours = ROOT / "search", ROOT / "experiments", ROOT / "reports", ROOT / "conf" / "problem"
    cached = cache.folder() / "code", cache.folder() / "patterns"
    folders: list[str | Path] = [*python, *ours, *cached, "/proc", "/sys", os.devnull]
    return tuple(f"{Path(folder).absolute()}{os.sep}" for folder in folders)


def is_installed(path: Path) -> bool:
    """Whether it is part of Python, of a package or of the system, and so no input."""
    in_package = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return in_package or f"{path.absolute()}{os.sep}".startswith(_installed_folders())


class Observer:
    """Tells `report` each thing that a reader finds, once."""

    def __init__(self, snapshot: Snapshot, report: Callable[[Read], None]) -> None:
        self.snapshot, self.report = snapshot, report
        self.readers: Sequence[str] = ()
        self._told: set[Read] = set()
        self._written: dict[str, bool] = {}  # by name, whether the code wrote all of it

    @contextmanager
    def watching(self, readers: Sequence[str]) -> Iterator[None]:
        """Put what is read in this block down to these readers."""
        global _observer
        _add_audit_hook()
        outer, outer_readers = _observer, self.readers
        replaced = [(home, name, getattr(home, name)) for home, name, _ in _WRAPPERS]
        _observer, self.readers = self, readers
        for home, name, wrapper in _WRAPPERS:
            setattr(home, name, wrapper)
        try:
            yield
        finally:
            for home, name, function in replaced:
                setattr(home, name, function)
            _observer, self.readers = outer, outer_readers

    def look_at(self, path: Path) -> Path | None:
        """Note a file that is about to be read. Returns the sweep's copy of it, if there is one."""
        name = self.snapshot.name_of(path)
        if name in self._written:
            if not self._written[name]:
                self.tell(name, UNKNOWN)
        elif copy := self.snapshot.copy_of(name):
            self.tell(name, self.snapshot.inputs.versions[name])
            return copy
        elif not is_installed(path):
            self.tell(name, version_of(path))
        return None

    def tell(self, name: str, version: str) -> None:
        for read in (Read(reader, name, version) for reader in self.readers):
            if read not in self._told:
                self._told.add(read)
                self.report(read)

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in OPAQUE_EVENTS:
            if arguments[:1] != (":memory:",):
                self.tell(f"({event})", UNKNOWN)
        elif event == "os.rename":
            self._written[self.snapshot.name_of(Path(os.fsdecode(arguments[1])))] = False
        elif path := _as_path("." if arguments[0] is None and event != "ctypes.dlopen" else arguments[0]):
            if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
                self._write(path, arguments[2])
            elif event in ("open", "ctypes.dlopen"):
                self._read_original(path)
            elif not is_installed(path):
                self.tell(f"{self.snapshot.name_of(path)}/", version_of(path, listing=True))

    def _write(self, path: Path, flags: int) -> None:
        name = self.snapshot.name_of(path)
        self._written[name] = self._written.get(name, False) or bool(flags & (os.O_TRUNC | os.O_EXCL))
        if "/" in name and not name.startswith("../"):
            self.look_at(path.parent)  # so that a mirror has the folder
        if flags & os.O_RDWR and not is_installed(path):
            self.look_at(path)

    def _read_original(self, path: Path) -> None:
        """A read that cannot be sent to the copy."""
        if path.parent.name == "__pycache__":
            path = Path(importlib.util.source_from_cache(str(path))) if path.suffix == ".pyc" else path
        copy = self.look_at(path)
        if copy and not (path.is_file() and filecmp.cmp(path, copy, shallow=False)):
            self.tell(self.snapshot.name_of(path), version_of(path))
            raise OSError(f"{path} has changed since the sweep began")


_observer: Observer | None = None
_thread = threading.local()  # `busy` while the observer itself looks at files


def _as_path(file: Any) -> Path | None:
    return Path(os.fsdecode(file)) if isinstance(file, str | bytes | os.PathLike) and file else None


def _is_observed(frame: FrameType | None, file: Any = None) -> bool:
    """Whether this call is made for the user's code, and not by another thread or a package that is being imported."""
    if _observer is None or getattr(_thread, "busy", False):
        return False
    while frame:
        module = frame.f_globals.get("__name__") or ""
        is_harness = module.startswith("experiments.") and module != __name__
        if is_harness or module == "__main__" or frame.f_builtins is not vars(builtins):
            return True
        if module.startswith(IMPORTERS):
            return str(file).endswith((".py", ".pyc", ".zip"))
        if module.startswith(TOOLS):
            return False
        frame = frame.f_back
    return False


@contextmanager
def _busy() -> Iterator[None]:
    _thread.busy = True
    try:
        yield
    finally:
        _thread.busy = False


@functools.cache
def _add_audit_hook() -> None:
    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in EVENTS and _observer and _is_observed(sys._getframe().f_back, arguments and arguments[0]):
            with _busy():
                _observer.audit(event, arguments)

    sys.addaudithook(hook)


class _Redirected:
    """Wraps a function whose first argument is a file. It is no function itself, lest a class make a method of it."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        functools.update_wrapper(self, function)

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        file = arguments[0] if arguments else None
        mode = arguments[1] if len(arguments) > 1 else options.get("mode", "r")
        plain = set(str(mode)) <= set("rbt") and options.get("dir_fd") is None and options.get("follow_symlinks", True)
        path = _as_path(file)
        if not (_observer and path and plain and _is_observed(sys._getframe(1), file)):
            return self.function(*arguments, **options)
        with _busy():
            return self.function(_observer.look_at(path) or file, *arguments[1:], **options)


def _start_process(process: Any, start: Callable[[Any], None] = multiprocessing.process.BaseProcess.start) -> None:
    """Python raises no audit event for this."""
    if _observer:
        _observer.tell("(multiprocessing)", UNKNOWN)
    start(process)


_READERS = (builtins, "open"), (io, "open"), (os, "stat"), (os.path, "exists"), (os.path, "isfile"), (os.path, "isdir")
_WRAPPERS: list[tuple[Any, str, Any]] = [(home, name, _Redirected(getattr(home, name))) for home, name in _READERS]
_WRAPPERS.append((multiprocessing.process.BaseProcess, "start", _start_process))

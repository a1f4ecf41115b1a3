"""Finds and loads the user's files and objects while a plan is made, and gives each a key."""

from pathlib import Path
from typing import Any

from experiments import interrupts
from experiments.loading import objects
from experiments.loading.loader import ObjectLoader
from experiments.loading.observing import Read
from experiments.loading.snapshot import ABSENT, UNKNOWN, Snapshot, has_contents
from experiments.specs import Inputs, fingerprint
from search.errors import InputError
from search.files import MAX_BYTES, find_file, find_files


class UserFiles:
    """`reads` is all that was looked at. A file is looked for in each of `folders`."""

    def __init__(self, folders: list[Path], given: dict[str, Any]) -> None:
        self.folders = folders
        self.reads: list[Read] = []
        self.inputs = Inputs(home=str(Path.cwd()))
        self.snapshot = Snapshot(self.inputs)
        self.loader = ObjectLoader(self.snapshot, self.reads.append)
        self._versions: dict[str, str] = {}
        for name, thing in given.items():
            self.inputs.objects[name], self.inputs.sources[name] = objects.packed(name, thing)
            self.loader.loaded[name] = thing

    def code_key(self, reference: str | None) -> str | None:
        """What identifies the user's problem, strategy or heuristic, or None for a built-in name."""
        source = self.inputs.source(reference)
        if source is None:
            return None
        if source not in self.inputs.sources:
            self._load(source, str(reference))
        return f"{self.inputs.sources[source]}:{str(reference).removeprefix(source) or source}"

    def _load(self, file: str, reference: str) -> None:
        path = find_file(file, self.folders)
        if path is None:
            raise InputError(f"The file '{file}' does not exist.")
        self._place(file, [path.resolve()])
        with interrupts.loading(file):
            self.loader.own(reference)
        read = {read.name: read.version for read in self.reads if read.reader == file and has_contents(read.version)}
        self.inputs.sources[file] = fingerprint(self.data_key(file), read)

    def data_key(self, typed: Any, suite: bool = False) -> Any:
        """What identifies the file that a setting means, or the files of a `suite`: a folder or a pattern.

        If there is none, it may be an example's name.
        """
        if not isinstance(typed, str):
            return typed
        is_new = typed not in self.inputs.places and (suite or find_file(typed, self.folders))
        if is_new and (paths := find_files(typed, self.folders)):
            self._place(typed, paths)
        return [(name, self._versions[name]) for name in self.inputs.places.get(typed, ())] or typed

    def _place(self, typed: str, paths: list[Path]) -> None:
        self.inputs.places[typed] = [self._name(path) for path in paths]

    def _name(self, path: Path) -> str:
        name = self.snapshot.name_of(path)
        if name not in self._versions:
            self._versions[name] = self.snapshot.present_version(name)
        if self._versions[name] == UNKNOWN:
            raise InputError(f"{path} is larger than the limit of {MAX_BYTES >> 20} MB.")
        if self._versions[name] == ABSENT:
            raise InputError(f"The file '{path}' cannot be read.")
        return name

    def note(self, reader: str, typed: Any, companions: list[Path]) -> None:
        """Put a setting's files, and others that came with them, down to this reader."""
        if isinstance(typed, str) and typed in self.inputs.places:
            for name in [*self.inputs.places[typed], *map(self._name, companions)]:
                self.reads.append(Read(reader, name, self._versions[name]))

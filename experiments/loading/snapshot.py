"""The user's files as a sweep first saw them. Each is known by its contents, and is copied into the results."""

import hashlib
import json
import os
import re
import shutil
import stat
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath, PureWindowsPath

from experiments.specs import Inputs
from search.atomic import replacing
from search.errors import InputError
from search.files import MAX_BYTES

# A version says what was found under a name. That of a file is DIGEST/NAME, which is also where its copy lies. That of
# a folder's listing, whose name ends with a slash, is its entries as JSON. These are the others.
ABSENT, FOLDER, UNKNOWN = "absent", "folder", "unknown"


def has_contents(version: str) -> bool:
    return bool(re.match("[0-9a-f]{16}/", version))


def digest(folder: Path, names: list[str]) -> str:
    whole = hashlib.sha256()
    for name in names:
        with (folder / name).open("rb") as file:
            whole.update(os.fsencode(name) + hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()[:16]


def version_of(path: Path, listing: bool = False) -> str:
    try:
        found = path.stat()
        if stat.S_ISDIR(found.st_mode):
            return _listing(path) if listing else FOLDER
        if stat.S_ISREG(found.st_mode) and found.st_size <= MAX_BYTES:
            return f"{digest(path.parent, [path.name])}/{path.name}"
    except (OSError, ValueError):
        return ABSENT
    return UNKNOWN  # a pipe, a device, or a file too large to keep


def _listing(folder: Path) -> str:
    entries = [entry for entry in folder.iterdir() if not entry.name.startswith((".", "__pycache__"))]
    return json.dumps(sorted(f"{entry.name}/" if entry.is_dir() else entry.name for entry in entries))


@dataclass
class Snapshot:
    """The copies lie in `folder`. Work is done at the sweep's home, or in a `mirror` of it that is made from them."""

    inputs: Inputs
    folder: Path | None = None
    mirror: Path | None = None

    @cached_property
    def directory(self) -> Path:
        """Where to work. In a mirror it lies deep enough for every name that begins with `..`."""
        if not self.mirror:
            return Path(self.inputs.home)
        depth = max((name.count("../") for name in self.inputs.versions), default=0)
        parts = PureWindowsPath(self.inputs.home).parts[1:]  # it splits at either slash
        return _inside(self.mirror, self.mirror.joinpath(*["_"] * (depth - len(parts)), *parts))

    def name_of(self, path: Path) -> str:
        path = path.resolve() if ".." in path.parts else path.absolute()
        base = self.directory if self.mirror and path.is_relative_to(self.mirror) else self.inputs.home
        try:
            return Path(os.path.relpath(path, base or ".")).as_posix()
        except ValueError:  # on another drive
            return path.as_posix()

    def path_of(self, name: str) -> Path:
        return Path(os.path.normpath(self.directory / name))

    def present_version(self, name: str) -> str:
        return version_of(self.path_of(name), listing=name.endswith("/"))

    def copy_of(self, name: str) -> Path | None:
        version = self.inputs.versions.get(name, ABSENT)
        if self.folder and has_contents(version):
            copy = _inside(self.folder, self.folder / version)
            return copy if copy.is_file() else None
        return None

    def keep(self, name: str) -> str:
        """The sweep's version of a name. One that is new to the sweep is copied now."""
        if name not in self.inputs.versions:
            version = self.present_version(name)
            if has_contents(version) and not self._is_private(name):
                try:
                    version = self._copy(self.path_of(name), version)
                except FileNotFoundError:  # a temporary file
                    version = ABSENT
            self.inputs.versions[name] = version
        return self.inputs.versions[name]

    def _is_private(self, name: str) -> bool:
        """Hidden files hold keys and passwords, and results are handed in."""
        typed = any(name in names for names in self.inputs.places.values())
        hidden = any(part.startswith(".") and part != ".." for part in PurePosixPath(name).parts)
        return hidden and not typed and not name.endswith(".py")

    def _copy(self, path: Path, version: str) -> str:
        """Returns the version of the copy, which differs if the file is being edited."""
        assert self.folder
        copy = self.folder / version
        if version_of(copy) == version:
            return version
        with path.open("rb") as original, replacing(copy, encoding=None) as file:
            shutil.copyfileobj(original, file)
        copied = version_of(copy)
        (self.folder / copied).parent.mkdir(exist_ok=True)
        copy.replace(self.folder / copied)
        return copied

    def mirrored(self, root: Path) -> "Snapshot":
        """Lay the copies out under `root` as the originals lay. Files that were only listed are empty."""
        snapshot = replace(self, mirror=root.resolve())
        snapshot.directory.mkdir(parents=True, exist_ok=True)
        for name, version in self.inputs.versions.items():
            if version != ABSENT and not PureWindowsPath(name).anchor:
                snapshot._lay_out(name, version)
        return snapshot

    def _lay_out(self, name: str, version: str) -> None:
        assert self.mirror
        path = _inside(self.mirror, self.path_of(name))
        if version == FOLDER or version.startswith("["):
            path.mkdir(parents=True, exist_ok=True)
        if version.startswith("["):
            for entry in json.loads(version):
                place = _inside(self.mirror, path / entry)
                place.mkdir(exist_ok=True) if entry.endswith("/") else place.touch()
        elif copy := self.copy_of(name):
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(copy, path)


def _inside(folder: Path, path: Path) -> Path:
    """Stored names may come from anyone."""
    path = Path(os.path.normpath(path))
    if not path.is_relative_to(os.path.normpath(folder)):
        raise InputError(f"The stored input {path.name} points outside its folder.")
    return path

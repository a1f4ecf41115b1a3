"""A results folder may come from anyone. Nothing in it may lead a write, or a copy, to a file outside it."""

import os
import stat
from pathlib import Path

from search import InputError

NAME, LOCK = "results.sqlite", ".lock"
JOURNAL = f"{NAME}-journal"
CHANGED_IN_PLACE = (NAME, JOURNAL, f"{NAME}-wal", f"{NAME}-shm", LOCK)  # any other file is replaced, link or not
SUBFOLDERS = ("inputs", "traces", "tables", "figures")
JOURNAL_MAGIC = bytes.fromhex("d9d505f920a163d7")  # sqlite.org/fileformat.html#the_rollback_journal


def refuse_links(folder: Path, write: bool) -> None:
    """A folder that is only read may have hard links, as in a backup."""
    for name in CHANGED_IN_PLACE:
        if os.path.lexists(path := folder / name):
            found = path.lstat()
            if not stat.S_ISREG(found.st_mode) or (write and found.st_nlink > 1):
                _refuse(path)
    real = folder.resolve()
    for path in [*(folder / name for name in SUBFOLDERS), *folder.glob("inputs/**/*")]:
        if Path(os.path.realpath(path)) != real / path.relative_to(folder) or path.is_symlink() or path.is_fifo():
            _refuse(path)
    if _names_another_file(folder / JOURNAL):
        raise InputError(f"{folder / JOURNAL} is damaged: searchlab did not write it. Remove it to go on.")


def _refuse(path: Path) -> None:
    raise InputError(f"{path} is a link or a special file, which may lead outside the folder. Replace it with a copy.")


def _names_another_file(journal: Path) -> bool:
    """A journal may end with the path of a "super-journal", which SQLite would delete."""
    if not journal.is_file():
        return False
    with journal.open("rb") as file:
        file.seek(max(0, journal.stat().st_size - len(JOURNAL_MAGIC)))
        return file.read() == JOURNAL_MAGIC

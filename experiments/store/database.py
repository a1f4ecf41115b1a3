"""A results folder, and the SQLite file in it that takes each result as it arrives."""

import json
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from experiments.specs import MAX_RUNS, Done, Plan
from experiments.store import migrations
from experiments.store.links import JOURNAL, LOCK, NAME, refuse_links
from search import InputError

FORMAT = 2
DISK_FAULTS = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_BUSY", "SQLITE_CANTOPEN")
SCHEMA = f"""
    BEGIN;
    CREATE TABLE IF NOT EXISTS notes (key TEXT PRIMARY KEY, value TEXT);
    CREATE TABLE IF NOT EXISTS results (edition TEXT, id TEXT, record TEXT, bulk TEXT, PRIMARY KEY (edition, id));
    CREATE TABLE IF NOT EXISTS readers (reader TEXT, id TEXT, PRIMARY KEY (reader, id)) WITHOUT ROWID;
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""


def new_folder() -> Path:
    """A folder under results/ that no other sweep has, even one begun in the same second."""
    for number in count(1):
        folder = Path("results", time.strftime("%Y-%m-%d_%H-%M-%S") + (f"_{number}" if number > 1 else ""))
        with suppress(FileExistsError):
            folder.mkdir(parents=True)
            break
    return folder


def _holds_other_files(folder: Path) -> bool:
    ours = (NAME, JOURNAL, LOCK, ".DS_Store")  # another sweep may be starting here, and macOS adds the last
    return folder.is_file() or (folder.exists() and any(file.name not in ours for file in folder.iterdir()))


@contextmanager
def reading(folder: Path) -> Iterator[None]:
    """Around work on stored data, which may be damaged in any way."""
    try:
        yield
    except (InputError, OSError):
        raise
    except Exception as error:
        if getattr(error, "sqlite_errorname", "").startswith(DISK_FAULTS):
            raise
        raise InputError(f"{folder / NAME} is damaged: {type(error).__name__}: {str(error)[:200]}") from None


class Store(ExitStack):
    """Each result is kept under its job's id and the edition of searchlab that made it."""

    def __init__(self, folder: Path, create: bool = False, write: bool = True) -> None:
        super().__init__()
        self.folder = folder
        self.edition = ""
        exists = (folder / NAME).is_file()
        if not create and not exists:
            raise InputError(f"'{folder}' is not a results folder: it has no {NAME}.")
        try:
            if not exists and _holds_other_files(folder):
                advice = "Give `out` a new or empty folder, or a results folder."
                raise InputError(f"'{folder}' holds other files. {advice}")
            refuse_links(folder, write)
            with ExitStack() as undo:
                path = self._locked(undo) if write else self._copied(undo)
                self.db = undo.enter_context(closing(sqlite3.connect(path)))
                self._check(create)
                self.push(undo.pop_all())
        except Timeout:
            raise InputError(f"Another sweep is writing to '{folder}'. Wait for it, or give another `out`.") from None
        except (OSError, sqlite3.Error, UnicodeError) as error:
            raise InputError(f"'{folder}' cannot be used for results: {error}") from None

    def _locked(self, stack: ExitStack) -> Path:
        self.folder.mkdir(parents=True, exist_ok=True)
        stack.enter_context(FileLock(self.folder / LOCK, timeout=0))
        return self.folder / NAME

    def _copied(self, stack: ExitStack) -> Path:
        """Even to read, SQLite finishes or undoes what a killed sweep left in its journal."""
        copy = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        for name in (JOURNAL, NAME):
            with suppress(FileNotFoundError):
                shutil.copyfile(self.folder / name, copy / name)
        return copy / NAME

    def _check(self, create: bool) -> None:
        path = self.folder / NAME
        (found,) = self.db.execute("PRAGMA user_version").fetchone()
        kinds = {kind for (kind,) in self.db.execute("SELECT type FROM sqlite_master")}
        if not 1 <= found <= FORMAT and (found or kinds or not create):
            raise InputError(f"{path} has format {found}, and this version of searchlab reads 1 to {FORMAT}.")
        if kinds - {"table", "index"}:  # a view or a trigger is a program
            raise InputError(f"{path} is damaged: it holds more than tables.")
        if found:
            self.db.execute("SELECT key, value, edition, id, record, bulk FROM notes, results LIMIT 0")
        if create and found < FORMAT:
            self.db.executescript(SCHEMA)

    def note(self, key: str, default: Any = None) -> Any:
        row = self.db.execute("SELECT value FROM notes WHERE key = ?", (key,)).fetchone()
        return json.loads(row[0]) if row else default

    def set_note(self, key: str, value: Any) -> None:
        with self.db:
            self.db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (key, json.dumps(value, default=str)))

    def holds_marks(self) -> bool:
        return "mark" in self.note("plan", {}).get("about", {})

    def load_plan(self) -> Plan:
        """The plan of the latest sweep."""
        with reading(self.folder):
            if not (data := self.note("plan")):
                raise InputError(f"'{self.folder}' holds no sweep yet.")
            if self.holds_marks():
                raise InputError(f"'{self.folder}' holds marks. To write them again, give their command with this out.")
            plan = Plan.from_json(migrations.current(data))
            sizes = [size for config in plan.configs for size in (config.dataset.size, config.repeats or 1)]
            if plan.size > MAX_RUNS or min(sizes, default=1) < 1:
                raise ValueError("its plan has an impossible number of runs")
            self.edition = plan.about["source"]
            return plan

    def save_plan(self, plan: Plan) -> None:
        (self.folder / "runs.csv").unlink(missing_ok=True)  # it must not pass for this sweep's, if that is cut off
        self.set_note("plan", asdict(plan))
        self.edition = plan.about["source"]

    def add(self, results: Iterable[Done], readers: Iterable[tuple[str, str]] = ()) -> None:
        """`readers` pairs the key of a reader with the id of a job that it may have read for."""
        with self.db:
            self.db.executemany("INSERT OR IGNORE INTO readers VALUES (?, ?)", readers)
            rows = ((self.edition, *done) for done in results)
            self.db.executemany("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?)", rows)

    def forget(self, reader: str) -> None:
        """Remove the results that rest on what this reader read."""
        with self.db:
            self.db.execute("DELETE FROM results WHERE id IN (SELECT id FROM readers WHERE reader = ?)", (reader,))
            self.db.execute("DELETE FROM readers WHERE reader = ?", (reader,))

    def ids(self) -> set[str]:
        return {row[0] for row in self.db.execute("SELECT id FROM results WHERE edition = ?", (self.edition,))}

    def has_other_editions(self) -> bool:
        return bool(self.db.execute("SELECT 1 FROM results WHERE edition != ?", (self.edition,)).fetchone())

    def records(self) -> dict[str, str]:
        """As JSON, by id."""
        return dict(self.db.execute("SELECT id, record FROM results WHERE edition = ?", (self.edition,)))

    def bulk(self, ids: Iterable[str]) -> Iterator[tuple[str, str]]:
        query = "SELECT id, bulk FROM results WHERE edition = ? AND id = ? AND bulk NOT NULL"
        for job in ids:
            yield from self.db.execute(query, (self.edition, job))

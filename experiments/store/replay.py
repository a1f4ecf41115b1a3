"""Runs a results folder again, and says whether its numbers hold."""

from collections.abc import Iterator
from pathlib import Path

from experiments import about
from experiments.judging.evidence import Evidence
from experiments.loading.snapshot import digest, has_contents
from experiments.specs import Job
from experiments.store.database import Store
from experiments.store.publishing import table
from experiments.store.reads import ReadLog
from reports import results
from search import InputError
from search.costs import same_cost

MAX_SHOWN = 20
NOT_IN_FORMAT_1 = ("h_start",)  # a column that `report=` adds to such a folder, empty

Row = dict[str, str]


class Replay:
    """It only reads the folder. `claimed` is what was handed in, and `stored` what the folder's sweep recorded."""

    def __init__(self, folder: Path, trust: bool) -> None:
        with Store(folder, write=False) as store:
            self.plan = store.load_plan()
            self.records = store.records()
            self.snapshot = ReadLog(store, self.plan).as_stored()
        self.copies = folder / "inputs"
        self._check_files(trust)
        self.stored = self._rows(self.records)
        if (folder / "runs.csv").is_file():
            self.claimed = _read_runs(folder / "runs.csv")
        else:
            print("The folder has no runs.csv, so the runs in its store are checked.")
            self.claimed = list(self.stored.values())
        if not self.claimed and not self.stored:
            raise InputError(f"'{folder}' has no finished run to replay.")

    def _check_files(self, trust: bool) -> None:
        inputs = self.plan.inputs
        named = any(inputs.sources_of(Job("", "run", config)) for config in self.plan.configs)
        if (named or inputs.sources) and not trust:
            raise InputError(self._refusal())
        for typed, names in inputs.places.items():
            if not all(map(self.snapshot.copy_of, names)):
                raise InputError(f"The copy of {typed} is missing from {self.copies}.")

    def _refusal(self) -> str:
        if objects := ", ".join(self.plan.inputs.objects):
            return (
                f"This folder includes Python objects from a notebook, which a replay would run: {objects}. "
                "They are stored as pickles, which cannot be read. If you trust their author, add trust=true."
            )
        code = sorted(path.relative_to(self.copies).as_posix() for path in self.copies.rglob("*.py"))
        return (
            f"This folder includes Python files, which a replay would run: {', '.join(code)}. "
            f"Read them in {self.copies}, and add trust=true to go ahead."
        )

    def _rows(self, records: dict[str, str]) -> dict[str, Row]:
        columns, listed = table(Evidence.gather(self.plan, records))
        return {row["run"]: results.as_text(row, columns) for row in listed}

    def behind_the_rows(self, planned: list[Job]) -> list[Job]:
        """The jobs to do again: an interrupted sweep is replayed as far as it came."""
        wanted = self.records.keys() | {row["run"] for row in self.claimed}
        jobs = planned + Evidence.gather(self.plan, self.records).rechecks
        return [job for job in jobs if job.kind in ("run", "truth") and job.id in wanted]

    def compare(self, records: dict[str, str]) -> bool:
        """Print the verdict on the replayed records, and return whether they match and none is an error."""
        again = self._rows(records)
        clocked = {run for rows in (self.stored, again) for run, row in rows.items() if _clocked(row)}
        changes = self._changes()
        if faults := list(self._faults(again, clocked)):
            print(f"Replay differs in {len(faults):,} of {max(len(self.claimed), len(again)):,} runs:")
            for row, fault in faults[:MAX_SHOWN]:
                print(f"  {row['run']} ({row.get('configuration')}, instance {row.get('instance')}) {fault}")
            if len(faults) > MAX_SHOWN:
                print(f"  and {len(faults) - MAX_SHOWN:,} more")
            if any(self._faults(self.stored, set())):
                changes.append("runs.csv: it is not the table that the sweep wrote")
            unknown = "nothing in the inputs, code or versions. Does your code use the clock, or other files?"
            print("What changed:", *(f"  {change}" for change in changes or [unknown]), sep="\n")
        else:
            print(f"Replay matches: every deterministic column of {len(again) - len(clocked):,} runs is the same.")
            for change in changes:
                print(f"Changed without effect, {change}")
        if clocked:
            print(f"{len(clocked):,} runs ended on the clock or on memory, here or there, and were not compared.")
        if unfinished := sum(1 for _ in self.plan.runs()) - len(again):
            print(f"The sweep is unfinished: {unfinished:,} of its runs are not in the folder.")
        if errors := sum(row["status"] == "error" for row in again.values()):
            print(f"{errors:,} runs ended in error.")
        return not faults and not errors

    def _faults(self, true: dict[str, Row], clocked: set[str]) -> Iterator[tuple[Row, str]]:
        """Each claimed row that is not as in `true`. One that cannot be repeated must at least be as it was stored."""
        seen = set()
        for row in self.claimed:
            run = row["run"]
            if run in seen:
                yield row, "is in runs.csv twice"
            elif run not in true:
                yield row, "is not a run of this sweep"
            elif fault := _differences(row, self.stored.get(run, row) if run in clocked else true[run]):
                yield row, fault
            seen.add(run)
        yield from ((row, "is missing from runs.csv") for run, row in true.items() if run not in seen)

    def _changes(self) -> list[str]:
        before, now = self.plan.about["versions"], about.versions()
        changes = list(self._changed_copies())
        changes += [f"version: {k} was {v} and is {now.get(k)}" for k, v in before.items() if v != now.get(k)]
        if self.plan.about["source"] != about.source_digest():
            changes.append("code: searchlab's own source differs")
        return changes

    def _changed_copies(self) -> Iterator[str]:
        folders: dict[str, list[str]] = {}
        for name, version in self.plan.inputs.versions.items():
            if has_contents(version) and self.snapshot.copy_of(name):
                folder, _, file = version.partition("/")
                folders[folder] = list(dict.fromkeys([*folders.get(folder, ()), file]))
            elif has_contents(version):
                yield f"input: the folder has no copy of {name}"
        for folder, files in folders.items():
            if digest(self.copies / folder, files) != folder:
                kind = "code" if files[0].endswith(".py") else "input"
                yield f"{kind}: {' or '.join(files)} is not the file that the sweep ran on"


def _read_runs(path: Path) -> list[Row]:
    try:
        rows = results.read_csv(path)
    except (OSError, ValueError) as error:
        raise InputError(f"{path} cannot be read ({error}). To write it again, use report={path.parent}") from None
    if rows and "run" not in rows[0]:
        raise InputError(f"{path} has no column named run. To write it again, use report={path.parent}")
    return rows


def _clocked(row: Row) -> bool:
    return row["status"] in ("timeout", "memory_limit") or row.get("clocked") == "True"


def _differences(old: Row, new: Row) -> str:
    repeatable = (key for key in old if key not in ("seconds", "message") and not key.endswith("_seconds"))
    gained = (*NOT_IN_FORMAT_1, "value") if old.get("family") == "local" else NOT_IN_FORMAT_1
    recorded = (key for key in repeatable if old[key] or key not in gained)
    keys = [key for key in recorded if not _same(old[key], new.get(key, ""))]
    return "; ".join(f"{key} was {old[key] or 'empty'} and is {new.get(key) or 'empty'}" for key in keys)


def _same(old: str, new: str) -> bool:
    """Fractions may differ in their last bits between machines, and a spreadsheet saves True as TRUE."""
    if old == new or (new in ("True", "False") and old == new.upper()):
        return True
    try:
        return int(old) == int(new) if old.isdigit() and new.isdigit() else same_cost(float(old), float(new))
    except ValueError:
        return False

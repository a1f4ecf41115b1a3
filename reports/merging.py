"""`compare=A,B`: one results folder from several. It has their tables, and no store, inputs or traces."""

import json
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

import pandas as pd

from reports.results import CLAIM_COLUMNS, FORMAT, Results, in_language, reading, write_csv
from search.atomic import replacing
from search.errors import InputError

NEGATIVE = re.compile(r"-(inf|\d+(\.\d+)?(e[+-]?\d+)?)")
MARK = "comparison.txt"  # tells a comparison from a sweep, and lists the files of its report


def with_folder(label: str, folder: str) -> str:
    return f"{label} [{folder}]"


def without_folder(label: str, folder: str) -> str:
    return label.removesuffix(with_folder("", folder))


def is_comparison(folder: Path) -> bool:
    return (folder / MARK).is_file()


def note_report(folder: Path, written: list[Path]) -> None:
    with replacing(folder / MARK) as file:
        file.writelines(f"{path.relative_to(folder).as_posix()}\n" for path in written)


def _remove_report(folder: Path) -> None:
    """That of an earlier comparison in this folder, and nothing that the user put there."""
    if not is_comparison(folder):
        return
    with reading(folder / MARK) as mark:
        paths = [folder / name for name in mark.read_text("utf-8").splitlines()]
        ours = [path for path in paths if path.resolve().is_relative_to(folder.resolve()) and path.is_file()]
    for path in ours:
        path.unlink()


class Source:
    """One of the folders, with its runs, configurations and datasets under their new names."""

    def __init__(self, results: Results, name: str, number: int) -> None:
        self.results = results
        self.name = name
        self.suffix = f"-{number}"  # of its runs' ids, which another folder may have too
        self.datasets: dict[str, str] = {}

    def renamed(self, record: dict[str, Any]) -> dict[str, Any]:
        """A row, a verdict or a study."""
        names = {"dataset": self.datasets.get(record["dataset"], with_folder(record["dataset"], self.name))}
        if record.get("kind") == "match":  # each folder's players met only each other
            names["dataset"] = with_folder(record["dataset"], self.name)
        for key in record.keys() & {"configuration", "rival", "subject"}:
            names[key] = with_folder(record[key], self.name)
        if "kind" in record and record.get("heuristic"):
            names["heuristic"] = with_folder(record["heuristic"], self.name)
        if "run" in record:
            names["run"] = record["run"] + self.suffix
        return record | names

    def rows(self) -> list[dict[str, Any]]:
        """From the text of runs.csv, so that every digit stays."""
        with reading(self.results.folder / "runs.csv") as path, path.open(encoding="utf-8-sig", newline="") as file:
            texts = pd.read_csv(file, dtype=str, na_filter=False, index_col=False).to_dict("records")
            rows = [{column: _value(cell) for column, cell in row.items()} for row in texts]
            return [self.renamed(row) | {"folder": self.name} for row in rows]

    def solutions(self) -> Iterator[str]:
        with reading(self.results.folder / "solutions.jsonl") as path, path.open(encoding="utf-8") as file:
            for line in file:
                run, steps = line.rstrip("\n").split('", ', 1)
                yield f'{run}{self.suffix}", {steps}\n'


def _value(cell: str) -> str | Decimal | float:
    """What `write_csv` turns back into this cell."""
    if NEGATIVE.fullmatch(cell):
        return float(cell) if cell == "-inf" else Decimal(cell)
    return cell.removeprefix("'")


def merge(keys: Mapping[Path, Mapping[str, str]], out: Path, about: dict[str, Any], title: str | None) -> Results:
    """Write the folder `out`. `keys` has, for each folder, what identifies the instances of each of its datasets."""
    if len({folder.resolve() for folder in keys}) < max(2, len(keys)):
        raise InputError("compare needs two or more different results folders, as in compare=before,after.")
    if out.resolve() in {folder.resolve() for folder in keys}:
        raise InputError(f"'{out}' is one of the folders to compare. Give `out` a new folder.")
    if out.exists() and not is_comparison(out) and (out.is_file() or any(out.iterdir())):
        raise InputError(f"'{out}' holds other files. Give `out` a new or empty folder, or an earlier comparison.")
    names = _short_names(list(keys))
    sources = [Source(Results.read(folder), names[folder], number) for number, folder in enumerate(keys, 1)]
    _match_datasets(sources, keys)
    rows = [row for source in sources for row in source.rows()]
    sweep = _sweep(sources)
    sweep.update(format=FORMAT, title=title, about=about)
    configs = [f"--- # {json.dumps(source.name, ensure_ascii=False)}\n{source.results.config}" for source in sources]

    _remove_report(out)
    note_report(out, [])
    with replacing(out / "solutions.jsonl") as file:
        file.writelines(line for source in sources for line in source.solutions())
    with replacing(out / "config.yaml") as file:
        file.writelines(configs)
    columns = dict.fromkeys(["run", "folder", *(column for source in sources for column in source.results.runs)])
    write_csv(out / "runs.csv", list(columns), rows)
    write_csv(out / "claims.csv", CLAIM_COLUMNS, [in_language(verdict, "en") for verdict in sweep["claims"]])
    with replacing(out / "sweep.json") as file:
        json.dump(sweep, file)
    return Results.read(out)


def _short_names(folders: list[Path]) -> dict[Path, str]:
    """Each folder's own name. If two are alike, as in ann/results and bob/results, more of each path."""
    paths = [folder.resolve().parts for folder in folders]
    length = 1
    while len({parts[-length:] for parts in paths}) < len(paths):
        length += 1
    return {folder: "/".join(parts[-length:]) for folder, parts in zip(folders, paths, strict=True)}


def _match_datasets(sources: list[Source], keys: Mapping[Path, Mapping[str, str]]) -> None:
    """Datasets with the same instances become one, whatever their names. Others stay apart, even of one name."""
    known: dict[str, tuple[str | None, pd.Series]] = {}  # by new name: the key, and each instance's optimum
    for source in sources:
        for label, one in source.results.comparisons.items():
            key = keys[source.results.folder].get(label)
            optima = one.runs.groupby(["family", "instance"])["optimal_cost"].min()
            same = [name for name, other in known.items() if key and key == other[0] and _agree(optima, other[1])]
            name = same[0] if same else with_folder(label, source.name) if label in known else label
            known.setdefault(name, (key, optima))
            source.datasets[label] = name


def _agree(first: pd.Series, second: pd.Series) -> bool:
    """Two versions of searchlab may draw other instances from one seed, and their optima then show it."""
    first, second = first.align(second, join="inner")
    return not ((first - second).abs() > 1e-4 * first.abs()).any()  # published optima are rounded


def _sweep(sources: list[Source]) -> dict[str, Any]:
    merged: dict[str, Any] = {key: [] for key in ("varied", "skipped", "configurations", "claims", "studies")}
    merged |= {"planned": 0, "details": {}, "compared": {}}
    for source in sources:
        sweep = source.results.sweep
        merged["planned"] += sweep["planned"]
        merged["compared"][source.name] = sweep["about"]
        merged["configurations"] += [with_folder(label, source.name) for label in sweep["configurations"]]
        merged["details"] |= {run + source.suffix: curve for run, curve in sweep["details"].items()}
        for key in "claims", "studies":
            merged[key] += map(source.renamed, sweep[key])
        for key in "varied", "skipped":
            merged[key] = list(dict.fromkeys(merged[key] + sweep[key]))
    return merged

"""`compare=A,B`: one folder and report from several results folders, with no search."""

import glob
import os
from pathlib import Path
from typing import Any

import reports
from experiments.specs import Dataset, Inputs, fingerprint
from experiments.store.database import Store, new_folder, reading
from experiments.store.links import NAME, refuse_links
from reports import merging, terminal
from reports.merging import is_comparison
from reports.results import Results
from search import InputError


def find_folders(typed: list[str]) -> list[Path]:
    """Each is a folder, or a pattern for the results folders that it matches."""
    folders: list[Path] = []
    for name in map(os.path.expanduser, typed):
        matches = [Path(match) for match in sorted(glob.glob(name)) if Path(match, NAME).is_file()]  # noqa: PTH207
        folders += [Path(name)] if os.path.isdir(name) or not matches else matches  # noqa: PTH112
    if len({folder.resolve() for folder in folders}) < 2:
        raise InputError("compare needs two or more different results folders, as in compare=before,after.")
    return folders


def compare(folders: list[Path], out: Path | None, about: dict[str, Any], lang: str, report: bool) -> Results:
    keys = {folder: _dataset_keys(folder) for folder in folders}
    out = out or new_folder()
    refuse_links(out, write=True)
    return _show(merging.merge(keys, out, about, about["options"]["title"]), lang, report)


def refuse_comparison(folder: Path) -> None:
    if is_comparison(folder):
        raise InputError(f"'{folder}' is a comparison. Name the folders that it was made from.")


def _dataset_keys(folder: Path) -> dict[str, str]:
    refuse_comparison(folder)
    with Store(folder, write=False) as store, reading(folder):
        plan = store.load_plan()
        return {config.dataset.label: _identity(config.dataset, plan.inputs) for config in plan.configs}


def _identity(dataset: Dataset, inputs: Inputs) -> str:
    """The same for the same instances, wherever their file lay and whichever version of searchlab read it."""
    if inputs.source(dataset.code):
        return dataset.key
    settings = {name: value for name, value in dataset.settings.items() if value is not None}
    if names := inputs.places.get(settings.get("file", "")):
        settings["file"] = [inputs.versions[name] for name in names]
    return fingerprint(dataset.problem, settings, dataset.seed)


def show_again(folder: Path, lang: str, title: str | None) -> Results:
    refuse_links(folder, write=True)
    results = reports.load(folder)
    results.sweep["title"] = title or results.sweep["title"]
    return _show(results, lang, report=True)


def _show(results: Results, lang: str, report: bool) -> Results:
    terminal.show(results, lang)
    if report:
        reports.write_report(results, lang)
    terminal.show_paths(results.folder, lang)
    return results

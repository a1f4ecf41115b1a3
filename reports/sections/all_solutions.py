"""The first of the solutions that a search for them all has kept."""

import json
from itertools import islice

import pandas as pd

from reports.language import translator
from reports.results import Results, reading, spelt
from reports.sections import Section
from reports.summary import headed
from reports.tables import Table

ORDER = 82
MAX_ROWS = 200
MAX_STEPS = 100  # of one solution


def build(results: Results, lang: str) -> Section | None:
    t = translator(lang)
    if not (results.folder / "all_solutions.jsonl").is_file():
        return None
    with reading(results.folder / "all_solutions.jsonl") as path, path.open(encoding="utf-8") as file:
        listed = pd.DataFrame(map(json.loads, islice(file, MAX_ROWS)), columns=["run", "steps"])
    listed = listed.merge(results.runs, on="run", suffixes=("", " of the run"))
    varying = [column for column in ("dataset", "instance", "configuration") if listed[column].nunique() > 1]
    frame = headed(listed[varying], lang)
    frame[t("Number", "序号")] = listed.groupby("run").cumcount() + 1
    frame[t("Solution", "解")] = listed["steps"].map(_shortened)
    caption = t(
        f"The solutions in the order in which they were found, up to {MAX_ROWS}. all_solutions.jsonl has all that "
        "were kept.",
        f"按找到的顺序列出的解，至多 {MAX_ROWS} 个。保留下来的全部解见 all_solutions.jsonl。",
    )
    return Section(t("All the solutions", "全部的解"), tables=[Table("all_solutions", caption, frame)])


def _shortened(steps: list[object]) -> str:
    return spelt([str(step) for step in steps[:MAX_STEPS]]) + " …" * (len(steps) > MAX_STEPS)

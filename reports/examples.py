"""The worked examples of an experiment: each expected answer beside ours."""

from typing import Any

import pandas as pd

from reports import chinese
from reports.language import cell, term, translator
from reports.results import Results
from search import costs


def table(results: Results, lang: str) -> pd.DataFrame:
    """Empty if the experiment has no examples."""
    t = translator(lang)
    examples = results.sweep["about"].get("examples", [])
    if not examples:
        return pd.DataFrame()
    runs = results.runs.set_index("run")
    runs["solution"] = pd.Series(results.short_solutions(), dtype=object)
    rows = []
    for example in (example for example in examples if example["run"] in runs.index):
        run = runs.loc[example["run"]]
        ours = run.get(example["column"])
        rows.append(
            {
                t("Example", "例题"): chinese.shown(example["title"], lang),
                t("Run", "运行"): f"{run['dataset']}: {run['configuration']}",
                t("What", "项目"): _heading(example["column"], lang),
                t("Expected", "预期"): _shown(example["expected"], example["column"], lang),
                t("Ours", "实际"): _shown(ours, example["column"], lang),
                t("Agrees", "一致"): t("yes", "是") if _agree(example["expected"], ours) else t("NO", "否"),
            }
        )
    return pd.DataFrame(rows)


def _heading(column: str, lang: str) -> str:
    return translator(lang)("Solution", "解") if column == "solution" else term(column, lang)


def _shown(value: Any, column: str, lang: str) -> str:
    return term(str(value), lang) if column == "status" else cell(value)


def _agree(expected: Any, ours: Any) -> bool:
    if isinstance(expected, str) or isinstance(ours, str) or pd.isna(ours):
        return str(expected) == str(ours)
    return costs.same_cost(expected, ours)

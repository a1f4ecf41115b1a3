"""How many solutions there are, from the runs that searched for them all."""

from collections.abc import Iterator

import pandas as pd

from reports.language import translator
from reports.results import Results

MAX_TOLD = 10


def sentences(results: Results, lang: str) -> Iterator[str]:
    """One for each configuration on each dataset."""
    if "solutions" not in results.runs:
        return
    counted = results.runs.dropna(subset="solutions")
    groups = [runs for _, runs in counted.groupby(["dataset", "configuration"], sort=False)]
    for runs in groups[:MAX_TOLD]:
        yield _sentence(runs, lang)


def _sentence(runs: pd.DataFrame, lang: str) -> str:
    t = translator(lang)
    first = runs.iloc[0]
    least = int(runs["solutions"].min())
    most = int(runs["solutions"].max())
    number = f"{least:,}" if least == most else t(f"{least:,} to {most:,}", f"{least:,} 至 {most:,}")
    what = t("solution" if least == most == 1 else "solutions", "个解")
    limit = first.get("strategy.depth_limit")
    if pd.notna(limit):
        what = t(f"{what} of at most {int(limit):,} steps", f"个不超过 {int(limit):,} 步的解")
    where = first["dataset"]
    if len(runs) > 1:
        where = t(f"each of {len(runs):,} instances of {where}", f"{where} 的 {len(runs):,} 个实例")
    who = first["configuration"]
    return t(f"On {where}, {who} counted {number} {what}.", f"在 {where} 上，{who} 数出 {number} {what}。")

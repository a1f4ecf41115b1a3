"""The results of `match=true`. It imports no plotting."""

from collections import Counter

import pandas as pd

from reports.language import translator
from reports.results import Results

OUTCOMES = {1: "wins", 0: "draws", -1: "losses", None: "unfinished"}
COUNTS = list(OUTCOMES.values())


def any_played(results: Results) -> bool:
    return any(study.get("kind") == "match" for study in results.sweep["studies"])


def games(results: Results) -> pd.DataFrame:
    """Two rows for each game, one from each player's side. `opening` counts the instances on which the two met."""
    rows = []
    met = Counter[tuple[str, str, str]]()
    for study in results.sweep["studies"]:
        if study.get("kind") == "match":
            dataset, one, other = study["dataset"], study["configuration"], study["rival"]
            met[dataset, one, other] += 1
            opening = met[dataset, one, other]
            for outcome in study.get("outcomes", [None, None]):  # a match that broke down has none
                rows.append((dataset, opening, one, other, OUTCOMES[outcome]))
                rows.append((dataset, opening, other, one, OUTCOMES[outcome and -outcome]))
    frame = pd.DataFrame(rows, columns=["dataset", "opening", "configuration", "rival", "outcome"])
    return frame.assign(**{name: frame["outcome"] == name for name in COUNTS})


def points(played: pd.DataFrame) -> pd.DataFrame:
    """From one dataset's `games`: each player's points on each opening whose games were all played to the end."""
    openings = played.groupby("opening")["unfinished"]
    sizes = openings.transform("size")
    played = played[(sizes == sizes.max()) & ~openings.transform("any")]
    scored = played["wins"] + played["draws"] / 2
    return scored.groupby([played["opening"], played["configuration"]]).sum().unstack()


def pairs(results: Results) -> pd.DataFrame:
    """A row for each dataset, configuration and rival, counted from the configuration's side."""
    table = _scored(games(results), ["dataset", "configuration", "rival"])
    return table.sort_values(["dataset", "configuration"], kind="stable", ignore_index=True)


def standings(results: Results) -> pd.DataFrame:
    """A row for each dataset and configuration, the best first."""
    table = _scored(pairs(results), ["dataset", "configuration"])
    return table.sort_values(["dataset", "score"], ascending=[True, False], kind="stable", ignore_index=True)


def _scored(counts: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """`score` is the percentage of the points in finished games, with a draw as half a win."""
    table = counts.groupby(keys, sort=False)[COUNTS].sum().reset_index()
    return table.assign(score=100 * (table["wins"] + table["draws"] / 2) / table[COUNTS[:3]].sum(axis="columns"))


def headed(table: pd.DataFrame, lang: str) -> pd.DataFrame:
    """With headers for a reader, and without the columns that say nothing."""
    t = translator(lang)
    idle = ["dataset"] * (table["dataset"].nunique() == 1) + ["unfinished"] * (not table["unfinished"].any())
    return table.drop(columns=idle).rename(
        columns={
            "dataset": t("Dataset", "数据集"),
            "configuration": t("Player", "棋手"),
            "rival": t("Rival", "对手"),
            "wins": t("Wins", "胜"),
            "draws": t("Draws", "和"),
            "losses": t("Losses", "负"),
            "unfinished": t("Unfinished", "未下完"),
            "score": t("Score (%)", "得分率（%）"),
        }
    )

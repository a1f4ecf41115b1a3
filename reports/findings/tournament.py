"""Who won the matches. A winner is significantly ahead of every rival, and lost to none."""

from collections.abc import Iterator

import pandas as pd

from reports import matches, statistics
from reports.findings import leads
from reports.language import joined, listed, number, translator
from reports.results import Results

MAX_DATASETS = 4


def winners(results: Results, lang: str) -> Iterator[str]:
    if not matches.any_played(results):
        return
    games = matches.games(results)
    standings = matches.standings(results).dropna(subset="score")
    for dataset, table in list(standings.groupby("dataset"))[:MAX_DATASETS]:
        scores = table.set_index("configuration")["score"]
        yield joined(_result(str(dataset), scores, games[games["dataset"] == dataset], lang), lang)


def _result(dataset: str, scores: pd.Series, games: pd.DataFrame, lang: str) -> Iterator[str]:
    t = translator(lang)
    best = list(scores.index[scores == scores.max()])
    if len(best) == len(scores):
        yield t(f"The matches on {dataset} ended level.", f"{dataset} 上的对局中，各棋手得分率相同。")
        return
    lead = statistics.lead_of(statistics.Sample(-matches.points(games))) if len(best) == 1 else None
    lead = lead if lead and lead.leader == best[0] else None  # unfinished games can put another first
    record = games[games["configuration"] == best[0]].groupby("rival")[matches.COUNTS].sum()
    lost_to = record[record["losses"] > record["wins"]]
    names, runner_up = listed(best, lang), scores.index[len(best)]
    if lead and lead.significant and lost_to.empty:
        yield t(f"{names} won the matches on {dataset}.", f"{names} 赢得了 {dataset} 上的比赛。")
    else:
        yield t(f"The matches on {dataset} have no clear winner.", f"{dataset} 上的比赛没有明确的胜者。")
    top, second = number(scores.max()), number(scores[runner_up])
    yield t(
        f"{names} scored most ({top}%), and {runner_up} came next ({second}%).",
        f"{names} 得分率最高（{top}%），其次是 {runner_up}（{second}%）。",
    )
    defeats = [
        t(f"{row.Index} ({row.wins} wins to {row.losses})", f"{row.Index}（{row.wins} 胜 {row.losses} 负）")
        for row in lost_to.itertuples()
    ]
    if defeats:
        yield t(
            f"Head to head, {best[0]} lost to {listed(defeats, lang)}.",
            f"直接交手时，{best[0]} 负于 {listed(defeats, lang)}。",
        )
    if lead:
        yield from leads.significance(lead, "instance", lang)

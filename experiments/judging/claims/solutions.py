"""The claim that a search for all the solutions counts them right."""

from collections.abc import Iterator

from experiments.judging.claims.premises import of_the_problem
from experiments.judging.claims.verdict import Claim, Fault, LeftOut, Verdict
from experiments.judging.evidence import Evidence
from experiments.judging.promises import promises, title
from experiments.judging.rows import Row
from search.words import both

NOT_COUNTED = LeftOut("whose solutions were not counted a second time", "解的个数未经另行统计")


def miscounts(row: Row) -> Fault:
    count = row.get("solutions")
    true = row["true_count"]
    if count is None or true is None:
        return NOT_COUNTED
    if count == true:
        return None
    return both(f"{count} solutions, where there are {true}", f"数出 {count} 个解，而实际有 {true} 个")


def check(evidence: Evidence) -> Iterator[Verdict]:
    counts = {
        (job.config.dataset.key, job.place, job.extra): found.get("count")
        for job, found in evidence.studies
        if job.kind == "count_solutions"
    }
    for config, rows in evidence.by_config("paths"):
        if not promises(config, "every_solution"):
            continue
        who = title(config)
        statement = both(
            f"{who['en']} counts each path to a goal that visits no state twice.",
            f"{who['zh']}恰好数出所有不重复经过同一状态的解路径。",
        )
        limit = config.settings.get("depth_limit")
        counted = [row | {"true_count": counts.get((config.dataset.key, row["place"], limit))} for row in rows]
        claim = Claim(f"{config.strategy}_count", statement, miscounts)
        yield claim.judge(config, counted, of_the_problem(evidence, config))

"""The findings, in sentences that say no more than was measured: which is best, what failed, and the rest."""

from reports.findings import best, changes, counts, outcomes, tournament, verdicts
from reports.language import translator
from reports.results import Results
from reports.summary import unknown_effort


def grouped(results: Results, lang: str) -> dict[str, list[str]]:
    """The findings under their headings."""
    t = translator(lang)
    groups = {
        t("What changed", "有何变化"): [*changes.sentences(results, lang)],
        t("Which is best", "哪个最好"): [*tournament.winners(results, lang), *best.sentences(results, lang)],
        t("What failed, and why", "哪些失败了，原因是什么"): [
            *outcomes.failures(results, lang),
            *outcomes.missed_optimum(results, lang),
            *verdicts.failures(results, lang),
        ],
        t("Other findings", "其他结论"): [
            *counts.sentences(results, lang),
            *outcomes.only_run(results, lang),
            *outcomes.always_optimal(results, lang),
            *verdicts.others(results, lang),
            *filter(None, [unknown_effort(results, lang)]),
        ],
    }
    # A name is followed by a space, which a Chinese bracket at its end does not need.
    return {heading: [s.replace("） ", "）") for s in sentences] for heading, sentences in groups.items() if sentences}

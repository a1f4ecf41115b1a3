"""The traces and the checked answers of a results folder."""

from typing import Any

from reports.language import translator
from reports.results import Results
from search.tracing.check import Check


def played(results: Results) -> list[dict[str, Any]]:
    """The runs with a whole trace: their `run`, `dataset`, `instance`, `configuration` and `steps`."""
    return results.sweep.get("watched", {}).get("played", [])


def instance_of(run: dict[str, Any], lang: str) -> str:
    return translator(lang)("{dataset}, instance {instance}", "{dataset}，实例 {instance}").format(**run)


def title_of(run: dict[str, Any], lang: str) -> str:
    return f"{run['configuration']} ({instance_of(run, lang)})"


def answers(results: Results, lang: str) -> list[tuple[str, Check | str]]:
    """The title of each run, and its check or why there is none."""
    return [
        (
            title_of(run, lang),
            run["check"]["message"] or run["check"]["status"] if "status" in run["check"] else Check(**run["check"]),
        )
        for run in results.sweep.get("watched", {}).get("answers", [])
    ]


def summary(results: Results, lang: str) -> str:
    """What was recorded, and what was left out."""
    t, watched = translator(lang), results.sweep["watched"]
    words = t(
        "traces/ has the steps of {traced:,} of {runs:,} runs.", "traces/ 中有 {runs:,} 次运行中 {traced:,} 次的步骤。"
    )
    if watched["cut_short"]:
        words += t(
            " Only the first steps were kept for {cut_short:,} of them.", "其中 {cut_short:,} 次只保留了开头的步骤。"
        )
    return words.format(**watched)

"""Every run of a small sweep."""

from reports.language import term, translator
from reports.results import Results
from reports.sections import Section
from reports.summary import estimates_apart, headed, in_milliseconds, own_counters
from reports.tables import Table

ORDER = 80
MAX_RUNS = 500
COLUMNS = ["dataset", "instance", "configuration", "repeat", "status", "cost", "objective", "optimal_cost"]
COLUMNS += ["value", "estimate", "h_start", "solutions", "depth", "expanded", "generated", "evaluated"]
COLUMNS += ["ms", "setup_ms"]


def build(results: Results, lang: str) -> Section | None:
    t, runs = translator(lang), estimates_apart(results.runs)
    if len(runs) > MAX_RUNS:
        return None
    frame = in_milliseconds(runs).assign(status=[term(status, lang) for status in runs["status"]])
    frame = frame.filter(COLUMNS[len(results.comparisons) == 1 :] + own_counters(runs))
    if all(one.instances == 1 for one in results.comparisons.values()):
        frame = frame.drop(columns="instance")
        frame[t("Solution", "解")] = runs["run"].map(results.short_solutions(200))
    caption = t("Each run. runs.csv has every column.", "每次运行的结果。完整的列见 runs.csv。")
    table = Table("runs", caption, headed(frame.dropna(axis="columns", how="all"), lang))
    return Section(t("Runs", "运行明细"), tables=[table])

"""The worked examples of an experiment."""

from reports import examples
from reports.language import translator
from reports.results import Results
from reports.sections import Section
from reports.tables import Table

ORDER = 15


def build(results: Results, lang: str) -> Section | None:
    t = translator(lang)
    frame = examples.table(results, lang)
    if frame.empty:
        return None
    caption = t("Each expected answer beside ours.", "各例题的预期答案与实际结果。")
    return Section(t("Worked examples", "例题"), tables=[Table("examples", caption, frame)])

"""What it takes to repeat the sweep."""

from reports.language import translator
from reports.markup import render
from reports.results import Results
from reports.sections import Section

ORDER = 90


def build(results: Results, lang: str) -> Section:
    config = results.config
    seeds = dict.fromkeys(line.split()[1] for line in config.splitlines() if line.startswith("  seed: "))
    sources = list(results.runs["optimal_source"].dropna().unique())
    html = render("setup.html", lang, about=results.sweep["about"], config=config, seeds=seeds, sources=sources)
    return Section(translator(lang)("Reproducing this", "复现方法"), html)

"""What it takes to repeat the sweep."""

from reports import chinese
from reports.language import translator
from reports.markup import render
from reports.results import Results
from reports.sections import Section

ORDER = 90


def build(results: Results, lang: str) -> Section:
    config = results.config
    seeds = dict.fromkeys(line.removeprefix("  seed: ") for line in config.splitlines() if line.startswith("  seed: "))
    sources = [chinese.shown(source, lang) for source in results.runs["optimal_source"].dropna().unique()]
    abouts = results.sweep.get("compared") or {"": results.sweep["about"]}
    html = render("setup.html", lang, abouts=abouts, config=config, seeds=seeds, sources=sources)
    return Section(translator(lang)("Reproducing this", "复现方法"), html)

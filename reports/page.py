"""report.html: one file that opens offline, and its figures and tables as files beside it."""

import base64
from pathlib import Path

from reports import fonts
from reports.language import translator
from reports.markup import ASSETS, render
from reports.results import Results
from reports.sections import build_all
from search.atomic import replacing

MAX_ROWS = 500  # of one table on the page; its files have them all


def write(results: Results, lang: str) -> list[Path]:
    t, folder, sections = translator(lang), results.folder, build_all(results, lang)
    written, images = [], {}
    for section in sections.values():
        written += section.files
        for figure in section.figures:
            png, pdf = figure.export(folder / "figures")
            images[figure.name] = base64.b64encode(png.read_bytes()).decode()
            written += [png, pdf]
        for table in section.tables:
            written += table.export(folder / "tables")
    page = render(
        "page.html",
        lang,
        title=results.sweep["title"] or t("Search experiment report", "搜索实验报告"),
        about=results.sweep["about"],
        sections=sections,
        images=images,
        max_rows=MAX_ROWS,
        css=(ASSETS / "page.css").read_text("utf-8"),
        js=(ASSETS / "tables.js").read_text("utf-8"),
    )
    with replacing(path := folder / "report.html") as file:
        file.write(page.replace("/* fonts */", fonts.font_face(page), 1))
    return [*written, path]

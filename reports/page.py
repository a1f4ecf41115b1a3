"""report.html: one file that opens offline, and its figures and tables as files beside it."""

import base64
import gzip
import importlib
import json
import pkgutil
from pathlib import Path

from reports import fonts, merging, sections
from reports.language import cell, translator
from reports.markup import ASSETS, render
from reports.results import Results
from reports.summary import title
from reports.tables import Table
from search.atomic import replacing

MAX_ROWS = 500  # of one table that the page shows at a time
MAX_SEARCHED = 50_000  # that its filter and sorting reach; its files have them all


def build_sections(results: Results, lang: str) -> dict[str, sections.Section]:
    """The sections that apply, in order, by the names of their modules."""
    names = [module.name for module in pkgutil.iter_modules(sections.__path__)]
    modules = {name: importlib.import_module(f"{sections.__name__}.{name}") for name in names}
    built = {name: modules[name].build(results, lang) for name in sorted(names, key=lambda name: modules[name].ORDER)}
    return {name: section for name, section in built.items() if section}


def _packed_rest(table: Table) -> str:
    """The rows past MAX_ROWS, as page.js reads them."""
    numeric = table.numeric

    def packed(value: object, is_number: bool) -> list[str]:
        return [cell(value), str(value)] if is_number and value is not None else [cell(value)]

    rows = [[*map(packed, row, numeric)] for row in table.values(MAX_SEARCHED)[MAX_ROWS:]]
    return base64.b64encode(gzip.compress(json.dumps(rows).encode(), 5, mtime=0)).decode()


def write(results: Results, lang: str) -> list[Path]:
    t, folder = translator(lang), results.folder
    built = build_sections(results, lang)
    written, images = [], {}
    for section in built.values():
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
        title=title(results, lang) or t("Search experiment report", "搜索实验报告"),
        about=results.sweep["about"],
        sections=built,
        images=images,
        max_rows=MAX_ROWS,
        max_searched=MAX_SEARCHED,
        packed_rest=_packed_rest,
        css=(ASSETS / "page.css").read_text("utf-8"),
        js=(ASSETS / "page.js").read_text("utf-8"),
    )
    with replacing(path := folder / "report.html") as file:
        file.write(page.replace("/* fonts */", fonts.font_face(page), 1))
    written.append(path)
    if merging.is_comparison(folder):  # it has no store to keep the list in
        merging.note_report(folder, written)
    return written

"""The routes that visit all the goals of a grid."""

from html import escape

from reports import mazes
from reports.language import number, translator
from reports.results import Results
from reports.sections import Section
from reports.watch import figure, stored

ORDER = 24
MAX_ROUTES = 8
CSS = ".routes svg { display: block; margin: 0 auto; width: 100%; height: auto; max-height: 420px; }"


def build(results: Results, lang: str) -> Section | None:
    t = translator(lang)
    about = t(
        "On the first instance. S is the start, and the goals are numbered in the order of their visits. A route keeps "
        "to the right, so both ways along a corridor can be seen.",
        "取第一个实例。S 是起点，目标按访问顺序编号。路线靠右绘制，因此同一通道上的往返都能看清。",
    )
    section = Section(t("Routes", "路线"), f'<p class="quiet">{about}</p>', css=CSS)
    studies = [study for study in results.sweep["studies"] if study.get("route")]
    for place, study in enumerate(studies[:MAX_ROUTES], 1):
        picture = mazes.route(**study["route"])
        if picture:
            name = f"route_{place}"
            section.files += figure.export(picture, results.folder / "figures" / name)
            caption = t("{}: cost {}.", "{}：代价为 {}。").format(stored.title_of(study, lang), number(study["cost"]))
            section.html += f'<figure class="routes">{picture.svg()}<figcaption>{escape(caption)} '
            section.html += f'<span class="file">figures/{name}.svg, .png, .pdf</span></figcaption></figure>'
    return section if section.files else None

"""The verdicts: a card for each that needs a reason, and a table of them all."""

from typing import Any

import pandas as pd

from reports import mazes
from reports.language import term, translator
from reports.markup import render
from reports.results import Results
from reports.sections import Section
from reports.summary import checked, left_out
from reports.tables import Table

ORDER = 10
MAX_CARDS = 40
MAX_DRAWING = 5000  # characters
MAX_MAZES = 1_000_000  # characters of SVG, for all together
KINDS = ["refuted", "not_applicable", "undecided"]


def build(results: Results, lang: str) -> Section | None:
    t, verdicts = translator(lang), results.verdicts(lang)
    if not verdicts:
        return None
    several = len(results.comparisons) > 1
    told = [v for v in verdicts if v["verdict"] in KINDS and (v["counterexample"] or v["premise"])]
    told.sort(key=lambda verdict: (KINDS.index(verdict["verdict"]), not verdict["promised"]))
    cards = [_card(verdict, lang) for verdict in told[:MAX_CARDS]]
    _draw_mazes(cards)
    html = render("claims.html", lang, cards=cards, more=len(told) - len(cards), several=several)
    unpromised = t(" (Not promised by the textbook.)", "（教材并不保证。）")
    rows = [
        ({term("dataset", lang): verdict["dataset"]} if several else {})
        | {
            t("Claim", "命题"): verdict["statement"] + ("" if verdict["promised"] else unpromised),
            t("Subject", "对象"): verdict["subject"],
            t("Verdict", "判定"): term(verdict["verdict"], lang).replace("_", " "),
            t("Checked", "已检查"): checked(verdict, lang),
            t("Violations", "违反"): verdict["violations"],
            t("Left out", "未计入"): verdict["left_out"],
            t("Why left out", "未计入的原因"): left_out(verdict, lang) or None,
        }
        for verdict in verdicts
    ]
    note = t(
        "Proved: every state of the space was checked. Held: true of all that was sampled. Not applicable: a premise "
        "fails. Undecided: the runs cannot tell. Runs left out count neither for a claim nor against it.",
        "已证明：检查了状态空间中的每个状态。样本上成立：对所有抽查的样本成立。不适用：有前提不满足。未判定：现有运行无法判断。"
        "未计入的运行既不支持也不反对该命题。",
    )
    frame = pd.DataFrame(rows).dropna(axis="columns", how="all")
    table = Table("claims", t("Every claim, and what was checked.", "全部命题及其检查范围。"), frame, note)
    return Section(t("Claims", "命题检验"), html, tables=[table])


def _card(verdict: dict[str, Any], lang: str) -> dict[str, Any]:
    drawings = [drawing for drawing in verdict["drawings"] if len(drawing) <= MAX_DRAWING]
    return verdict | {"basis": checked(verdict, lang), "drawings": drawings, "maze": ""}


def _draw_mazes(cards: list[dict[str, Any]]) -> None:
    """A maze takes the place of a card's drawings, which only name its cells."""
    room = MAX_MAZES
    for card in cards:
        if room > 0 and card.get("scene") and (picture := mazes.picture(card["scene"])):
            card |= {"maze": picture.svg(), "drawings": []}
            room -= len(card["maze"])

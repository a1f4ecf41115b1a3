"""Wins, draws and losses, for `match=true`."""

from reports import matches
from reports.figures import FAINT, plot, scale, shortened, text_width
from reports.language import translator
from reports.plots import MAX_ROWS
from reports.results import Results
from reports.sections import Section
from reports.tables import Table

ORDER = 15
COLOURS = {"wins": "#0072B2", "draws": "#c9ced6", "losses": "#E69F00", "unfinished": FAINT}


def build(results: Results, lang: str) -> Section | None:
    if not matches.any_played(results):
        return None
    t, standings = translator(lang), matches.standings(results)
    dataset = standings["dataset"].iloc[0]
    drawn = standings[standings["dataset"] == dataset].head(MAX_ROWS)
    labels, start = [shortened(label) for label in drawn["configuration"]], 0
    caption = t(f"The games of each player on {dataset}.", f"各棋手在 {dataset} 上的对局结果。")
    names = t("wins,draws,losses,unfinished", "胜,和,负,未下完").split(",")
    with plot("matches", caption, height=0.3 + 0.28 * len(labels), left=0.3 + text_width(labels)) as figure:
        axes = figure.axes[0]
        for (column, colour), name in zip(COLOURS.items(), names, strict=True):
            if drawn[column].any():
                axes.barh(range(len(labels)), drawn[column], left=start, color=colour, label=name)
                start += drawn[column].to_numpy()
        axes.set_yticks(range(len(labels)), labels)
        axes.set(xlabel=t("Games", "局数"), ylim=(len(labels) - 0.4, -0.6))
        axes.yaxis.grid(False)
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=len(COLOURS), borderaxespad=0)
        scale(axes.xaxis, whole=True)
    note = t(
        "Each pair plays each instance twice, once from each side. A draw scores half a win. "
        "A game is unfinished if a player found no move within its limits, or if it went on too long.",
        "每对棋手在每个实例上交换先后手各下一局，和棋计半分。棋手未能在预算内给出走法，或对局过长，记为未下完。",
    )
    tables = [
        Table("matches", t("Standings.", "总成绩。"), matches.headed(standings, lang), note),
        Table(
            "match_pairs",
            t("Each player against each rival.", "两两对局的成绩。"),
            matches.headed(matches.pairs(results), lang),
        ),
    ]
    return Section(t("Matches", "对局"), figures=[figure], tables=tables)

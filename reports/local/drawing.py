"""The best tour, board or point, drawn from what the results folder holds."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from reports.figures import COLOURS, INK, Plot, plot, shortened
from reports.language import number, translator
from reports.plots import _comparison, _named
from reports.results import Results

MAX_NAMED, MAX_CHEQUERED = 30, 32  # cities, and squares along a side
ATTACKED = "#D55E00"


def best_solution(results: Results, dataset: str | None = None, lang: str = "en") -> Plot | None:
    """The best tour, board or point that local search found on a dataset's first instance."""
    t, one = translator(lang), _comparison(results, dataset)
    found = [s for s in results.sweep["studies"] if s["kind"] == "drawing" and s["dataset"] == one.name and "run" in s]
    if not found:
        return None
    drawings = {study["run"]: study for study in found}  # one from each folder that is compared
    run = one.runs[one.runs["run"].isin(drawings)].sort_values("cost").iloc[0]
    drawing = drawings[run["run"]]
    solution = drawing.get("board") or _steps(results, run["run"])
    who, cost = run["configuration"], number(run["cost"])
    caption = t(
        f"The best that local search found on instance {run['instance']}, by {who} with seed {run['seed']}.",
        f"局部搜索在实例 {run['instance']} 上找到的最好的解，来自 {who}（种子 {run['seed']}）。",
    )
    if drawing.get("laid_out"):
        caption += t(
            " The cities have no coordinates: they are placed to suit their distances, so lengths are not to scale.",
            "这些城市没有坐标，位置由距离近似推得，图中长度不成比例。",
        )
    if drawing.get("board"):
        caption += t(" It is not a solution: the crosses are queens under attack.", "它并不是解：叉号为受攻击的皇后。")
    if "graph" in drawing:
        with plot(*_named(results, one, "best_solution", caption)) as figure:
            _function(figure.axes[0], drawing["graph"], solution[0], run["value"])
        return figure
    with plot(*_named(results, one, "best_solution", caption), height=4.2, left=0.25) as figure:
        axes = figure.axes[0]
        if "places" in drawing:
            _tour(axes, solution, drawing)
            title = t(f"{len(solution):,} cities, length {cost}", f"{len(solution):,} 个城市，长度 {cost}")
        else:
            _board(axes, np.array(solution))
            title = t(
                f"{len(solution):,} queens, attacking pairs: {cost}", f"{len(solution):,} 个皇后，{cost} 对互相攻击"
            )
        axes.set(title=title, aspect="equal", xticks=[], yticks=[])
        axes.spines[:].set_visible("places" not in drawing)
    return figure


def _steps(results: Results, run: str) -> list[Any]:
    return results.solutions(lambda line: line.startswith(f'{{"run": "{run}"'))[run]


def _function(axes: Axes, graph: list[list[float | None]], x: float, value: float) -> None:
    axes.plot(*np.array(graph, float).T, color=COLOURS[0], linewidth=1.2)
    axes.plot(x, value, "o", color=ATTACKED, clip_on=False)
    axes.set(title=f"x = {x:.7g}, f(x) = {value:.7g}", xlabel="x")


def _tour(axes: Axes, tour: list[Any], drawing: dict[str, Any]) -> None:
    place = dict(zip(drawing["cities"], drawing["places"], strict=True))
    x, y = np.array([place[city] for city in [*tour, tour[0]]]).T
    width = min(1.6, 35 / len(tour) ** 0.5)
    axes.plot(x, y, color=COLOURS[0], linewidth=width, marker="o", markersize=2 * width, mfc=INK, mew=0)
    for city in tour if len(tour) <= MAX_NAMED else ():
        axes.annotate(shortened(str(city), 16), place[city], (3, 3), textcoords="offset points", size=8)


def _board(axes: Axes, columns: np.ndarray) -> None:
    size, rows = len(columns), np.arange(1, len(columns) + 1)
    attacked = np.zeros(size, bool)
    for lines in columns, columns + rows, columns - rows + size:
        attacked |= np.bincount(lines)[lines] > 1
    edges = 0.5, size + 0.5, size + 0.5, 0.5
    if size <= MAX_CHEQUERED:
        axes.imshow((rows[:, None] + rows) % 2, cmap=ListedColormap(["white", "#dde2e8"]), extent=edges)
    width = max(1.5, 200 / size)
    axes.plot(columns[~attacked], rows[~attacked], "o", markersize=width, color=INK, mew=0)
    axes.plot(columns[attacked], rows[attacked], "X", markersize=max(5, width), color=ATTACKED, mew=0)
    axes.set(xlim=edges[:2], ylim=edges[2:])

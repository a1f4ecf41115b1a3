"""The figures of local search. As in `reports.plots`, each is None where the sweep has nothing to draw."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from reports.families import having
from reports.figures import FAINT, INK, Plot, colours, legend_keys, markers, plot, scale, shortened
from reports.language import number, translator
from reports.local import curves
from reports.plots import _comparison, _named
from reports.results import Results
from search.errors import InputError

MAX_LINES = 24  # configurations in a figure
MAX_CELLS = 12  # along a side of a heat map, with their numbers written in


class Lines:
    """Draws a line for each configuration of a dataset whose curves have this series."""

    def __init__(self, results: Results, dataset: str | None, lang: str, series: str) -> None:
        self.results, self.one, self.t = results, _comparison(results, dataset), translator(lang)
        runs = curves.local_runs(results, self.one).dropna(subset="curve")
        runs = runs.loc[[series in curve for curve in runs["curve"]]]
        self.all = [label for label in self.one.configurations if (runs["configuration"] == label).any()]
        self.labels, self.stepped = self.all[:MAX_LINES], series == "best"
        self.runs = runs[runs["configuration"].isin(self.labels)]

    @property
    def first(self) -> pd.DataFrame:
        """The runs on the first instance: costs and temperatures do not carry over to another."""
        return self.runs[self.runs["instance"] == self.runs["instance"].iloc[0]]

    def titled(self, en: str, zh: str) -> str:
        """The title of a panel that shows `first`."""
        name = shortened(self.first["instance"].iloc[0], 16)
        return self.t(en, zh) + (self.t(f", instance {name}", f"（实例 {name}）") if self.one.instances > 1 else "")

    def draw(
        self, axes: Axes, runs: pd.DataFrame, measure: Callable[[pd.DataFrame], pd.DataFrame], dashed: bool = False
    ) -> None:
        """The median of the columns that `measure` gives for each configuration, and their middle half."""
        for label, own in runs.groupby("configuration", sort=False):
            if (values := measure(own).dropna(how="all")).empty:
                continue
            low, middle, high = values.T.quantile([0.25, 0.5, 0.75]).to_numpy()
            colour, marker = colours(self.results)[str(label)], markers(self.results)[str(label)]
            look: dict[str, Any] = (
                {"linestyle": "--", "linewidth": 1} if dashed else {"marker": marker, "markevery": [-1]}
            )
            axes.plot(
                values.index,
                middle,
                color=colour,
                label=label,
                drawstyle="steps-post" if self.stepped else "default",
                **look,
            )
            band: dict[str, Any] = {
                "alpha": min(0.18, 0.6 / len(self.labels)),
                "step": "post" if self.stepped else None,
            }
            axes.fill_between(values.index, low, high, color=colour, linewidth=0, **band)

    def panel(self, axes: Axes, series: str, en: str, zh: str, factor: float = 1) -> None:
        """One series of the runs on the first instance, under its title."""
        self.draw(axes, self.first, lambda own: factor * curves.aligned(own, series))
        axes.set_title(self.titled(en, zh))

    def figure(self, name: str, caption: str, panels: Sequence[Callable[[Axes], None]], log: bool, x: str = "") -> Plot:
        t = self.t
        caption += t(" A line is the median of the runs, and a band their middle half.", "线为中位数，色带为中间一半。")
        if len(self.all) > MAX_LINES:
            caption += t(f" The first {MAX_LINES} configurations are shown.", f"只画出前 {MAX_LINES} 个配置。")
        named, keys = _named(self.results, self.one, name, caption), legend_keys(self.results, self.labels)
        with plot(*named, 1, len(panels), legend=keys, gap=0.6) as figure:
            for axes, panel in zip(figure.axes, panels, strict=True):
                panel(axes)
                axes.set_xlabel(x or t("Evaluations", "评估次数"))
                scale(axes.xaxis, log=log, ticks=4, whole=True)
        return figure


def convergence(results: Results, dataset: str | None = None, lang: str = "en") -> Plot | None:
    """The best cost so far and, where the optimum is known, the gap to it and the share of runs that reached it."""
    t, lines = translator(lang), Lines(results, dataset, lang, "best")
    if (runs := lines.runs).empty:
        return None
    relative = runs["gap"].notna().any()

    def best(axes: Axes) -> None:
        lines.draw(axes, lines.first, lambda own: lines.one.sign * curves.aligned(own, "best").dropna())
        if pd.notna(optimum := lines.first["optimal_cost"].iloc[0]):
            axes.axhline(lines.one.sign * optimum, color=FAINT, linestyle=":", zorder=1)
        if lines.one.has("value"):
            axes.set_title(lines.titled("Best f(x) so far", "迄今最好的 f(x)"))
        else:
            axes.set_title(lines.titled("Best cost so far", "迄今最低代价"))
        if optimum == 0:
            _from_zero(axes)
        else:
            scale(axes.yaxis, log=axes.dataLim.y0 > 0, ticks=7)

    def gap(axes: Axes) -> None:
        lines.draw(axes, runs, lambda own: curves.gaps(own).dropna())
        axes.set_title(t("Gap to the optimum (%)", "与最优值的差距（%）"))
        _from_zero(axes)

    def success(axes: Axes) -> None:
        lines.draw(axes, runs, lambda own: curves.successes(own).to_frame())
        lines.draw(axes, runs, lambda own: curves.successes(own, near=True).to_frame(), dashed=True)
        axes.set(title=t("Runs at the optimum (%)", "达到最优的运行（%）"), ylim=(-4, 104))

    panels, caption = [best], t("Progress against evaluations.", "搜索进展与评估次数。")
    if runs["optimal"].notna().any():
        panels += [gap, success] if relative else [success]
        caption += t(" The dotted line is the optimum.", "点线为最优值。")
        if relative:
            caption += t(
                f" Dashed lines count runs within {curves.NEAR}% of it.", f"虚线为差距不超过 {curves.NEAR}% 的运行。"
            )
    if any("temperature" in curve for curve in runs["curve"]):
        caption += t(
            " Annealing cools over its whole budget, so its curve does not show what a smaller budget would give.",
            "模拟退火按整个预算降温，因此其曲线不代表较小预算下的结果。",
        )
    return lines.figure("convergence", caption, panels, log=True)


def _from_zero(axes: Axes) -> None:
    """A scale that is linear up to 1 and logarithmic beyond, so that it can show 0."""
    if axes.dataLim.y1 > 20:
        axes.set_yscale("symlog", linthresh=1, linscale=0.5)
        axes.yaxis.set_major_formatter(lambda value, _: f"{value:g}")
    axes.set_ylim(bottom=min(0, axes.dataLim.y0) - 0.03 * min(axes.dataLim.y1 or 1, 4))


def cooling(results: Results, dataset: str | None = None, lang: str = "en") -> Plot | None:
    """Annealing's temperature, and the share of its moves that it accepted."""
    t, lines = translator(lang), Lines(results, dataset, lang, "temperature")
    if lines.runs.empty:
        return None

    def temperature(axes: Axes) -> None:
        lines.panel(axes, "temperature", "Temperature", "温度")
        _from_zero(axes)

    def acceptance(axes: Axes) -> None:
        lines.panel(axes, "acceptance", "Moves accepted (%)", "接受率（%）", factor=100)
        _from_zero(axes)

    caption = t(
        "Annealing. A run that estimates its temperature begins with a descent at 0.",
        "模拟退火。需要估计温度的运行先在温度 0 下做一段下降。",
    )
    return lines.figure("cooling", caption, [temperature, acceptance], log=False)


def population(results: Results, dataset: str | None = None, lang: str = "en") -> Plot | None:
    """The standard deviation of the costs in a genetic strategy's population."""
    t, lines = translator(lang), Lines(results, dataset, lang, "spread")
    if lines.runs.empty:
        return None

    def spread(axes: Axes) -> None:
        lines.panel(axes, "spread", "Spread of the population", "种群的离散程度")
        scale(axes.yaxis, ticks=7)

    caption = t(
        "The standard deviation of the costs in the population, which starts with one member. At 0, all cost the same.",
        "种群中各个体代价的标准差。为 0 时，所有个体的代价相同。开始时种群只有一个个体。",
    )
    if lines.one.has("value"):
        caption = t("The standard deviation of f(x) in the population.", "种群中各个体 f(x) 的标准差。")
    return lines.figure("population", caption, [spread], log=True)


def generations(results: Results, dataset: str | None = None, lang: str = "en") -> Plot | None:
    """The best so far and the population's mean, for the runs whose budget is `strategy.generations`."""
    t, lines = translator(lang), Lines(results, dataset, lang, "mean")
    if lines.runs.empty or not lines.one.has("strategy.generations"):
        return None
    runs = lines.first.dropna(subset="strategy.generations")
    lines.labels = [label for label in lines.labels if (runs["configuration"] == label).any()]

    def panel(series: str, en: str, zh: str, axes: Axes) -> None:
        lines.draw(axes, runs, lambda own: lines.one.sign * curves.by_generation(own, series))
        axes.set_title(lines.titled(en, zh))

    name = "f(x)" if lines.one.has("value") else t("cost", "代价")
    panels = [
        partial(panel, "best", f"Best {name} so far", f"迄今最好的{name}"),
        partial(panel, "mean", f"Mean {name} of the population", f"种群的平均{name}"),
    ]
    caption = t("Progress by generation. Generation 0 is random.", "各代的进展。第 0 代是随机产生的。")
    return lines.figure("generations", caption, panels, log=False, x=t("Generation", "代数"))


def swept(results: Results, runs: pd.DataFrame) -> list[str]:
    """The settings that vary among these runs."""
    return [key for key in results.sweep["varied"] if key in runs and runs[key].nunique(dropna=False) > 1]


def heat_map(
    results: Results, strategy: str, keys: Sequence[str] = (), dataset: str | None = None, lang: str = "en"
) -> Plot | None:
    """A strategy's mean cost and share of optimal runs for two swept `keys`, by default the first two.

    A setting of the problem can be one of them, and the map then covers all of that problem's datasets.
    """
    t, one = translator(lang), _comparison(results, dataset)
    runs = results.runs[(results.runs["strategy"] == strategy) & having("improves", results.runs)]
    runs = runs[runs["problem"].isin(one.runs["problem"]) & runs["cost"].notna()]
    own, varying = runs[runs["dataset"] == one.name], swept(results, runs)
    if keys and (len(keys) != 2 or len(set(keys) & set(varying)) != 2):
        raise InputError(f"A heat map needs two of the settings swept for {strategy}: {', '.join(varying) or 'none'}.")
    if len(keys := list(keys) or list(dict.fromkeys(swept(results, own) + varying))[:2]) < 2:
        return None
    within = set(keys) <= set(swept(results, own))
    runs = own if within else runs
    cells = runs.astype({"optimal": float}).groupby(keys, dropna=False)
    maps = {t("Mean cost", "平均代价"): (cells["cost"].mean(), "Blues_r")}
    if one.has("value"):
        maps = {t("Mean f(x)", "平均 f(x)"): (cells["value"].mean(), "Blues" if one.maximised else "Blues_r")}
    if runs["optimal"].any():
        maps[t("Runs at the optimum (%)", "达到最优的运行（%）")] = 100 * cells["optimal"].mean(), "Blues"
    caption = t(f"{strategy}, by {keys[0]} and {keys[1]}.", f"{strategy} 在不同 {keys[0]} 和 {keys[1]} 下的结果。")
    caption += t(" Darker is better.", "颜色越深越好。")
    if others := ", ".join(key for key in swept(results, runs) if key not in keys):
        caption += t(f" A cell also averages over {others}.", f"每格还对 {others} 取了平均。")
    name = "heat_map_" + re.sub(r"\W", "_", strategy)
    name, titled = _named(results, one, name, caption)
    with plot(name, titled if within else caption, 1, len(maps), left=1.25, gap=1.25) as figure:
        for axes, (title, (values, shades)) in zip(figure.axes, maps.items(), strict=True):
            _shade(axes, values.unstack(), shades)
            axes.set(title=title, ylabel=keys[0], xlabel=keys[1])
            axes.yaxis.set_label_coords(-0.95 / (axes.get_position().width * figure.get_figwidth()), 0.5)
    return figure


def _shade(axes: Axes, table: pd.DataFrame, shades: str) -> None:
    image = axes.imshow(table, cmap=shades, aspect="auto", interpolation="nearest")
    axes.grid(False)
    for axis, values in (axes.yaxis, table.index), (axes.xaxis, table.columns):
        every = -(-len(values) // MAX_CELLS)
        names = ["null" if pd.isna(v) else f"{v:g}" if isinstance(v, float) else shortened(str(v), 12) for v in values]
        axis.set_ticks(range(0, len(values), every), names[::every])
    if max(table.shape) > MAX_CELLS:
        axes.figure.colorbar(image, pad=0.02)
        return
    for (row, column), value in np.ndenumerate(table):
        ink = "white" if sum(image.to_rgba(value)[:3]) < 1.75 else INK
        axes.text(column, row, number(value), ha="center", va="center", color=ink, size=min(9, 48 / table.shape[1]))

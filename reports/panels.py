"""Single panels, each drawn on the axes that it is given. They draw aggregates or samples, never every run."""

from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes

from reports import statistics
from reports.comparison import Comparison
from reports.families import uncounted
from reports.figures import FAINT, INK, WIDTH, colours, markers, scale, shortened, text_width
from reports.language import number, term, translator
from reports.results import Results
from reports.summary import in_milliseconds
from search.words import both, say

MAX_DOTS = 150  # for one configuration
MAX_STEPS = 200  # of one curve
MAX_DEPTHS = 32  # more are put in bins
TITLES = {
    "expanded": both("Nodes expanded", "扩展节点数"),
    "generated": both("Nodes generated", "生成节点数"),
    "evaluated": both("Evaluations", "评估次数"),
    "cost": both("Solution cost", "解的代价"),
    "optimal": both("Optimal answers (%)", "最优解比例（%）"),
    "ms": both("Search time (ms)", "搜索时间（毫秒）"),
    "solved": both("Runs solved (%)", "求解率（%）"),
    "over": both("Cost over the optimum (ratio)", "代价与最优值之比"),
    "peak_stored": both("Memory (most nodes stored)", "内存（存储节点数峰值）"),
}


def spread(count: int, most: int) -> np.ndarray:
    """Up to `most` evenly spread positions among `count`, the first and last included."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)


def title(column: str, lang: str) -> str:
    return say(TITLES[column], lang) if column in TITLES else shortened(term(column, lang), 36)


class Panels:
    """The panels of one dataset."""

    def __init__(self, results: Results, comparison: Comparison, lang: str) -> None:
        self.one, self.lang, self.t, runs = comparison, lang, translator(lang), comparison.runs
        self.colour, self.marker = colours(results), markers(results)
        optimum = runs["optimal_cost"].where(runs["optimal_cost"] > 0)
        self.runs = in_milliseconds(runs).assign(over=runs["cost"] / optimum)
        groups = dict(list(self.runs.groupby("configuration", sort=False)))
        self.groups = {label: groups[label] for label in comparison.configurations}

    def distribution(self, axes: Axes, column: str) -> None:
        """A row for each configuration: its runs as dots, the middle half as a band, and the median."""
        dots, quartiles, jitter = [], {}, np.random.default_rng(0)
        for row, (label, runs) in enumerate(self.groups.items()):
            values = runs[column].to_numpy(float, na_value=np.nan)
            known = np.isfinite(values)
            if not known.any():
                continue
            values, solved = values[known], (runs["status"].to_numpy() == "solved")[known]
            quartiles[row] = np.quantile(values, [0.25, 0.5, 0.75])
            kept = values.argsort()[spread(len(values), MAX_DOTS)]
            heights = row + jitter.uniform(-0.2, 0.2, len(kept)) * (len(kept) > 1)
            dots.append((values[kept], heights, np.full(len(kept), self.colour[label]), solved[kept]))
        if not dots:
            self._nothing(axes)
            return
        rows = np.array(list(quartiles))
        low, median, high = np.array(list(quartiles.values())).T
        x, y, colour, solved = map(np.concatenate, zip(*dots, strict=True))
        axes.hlines(rows, low, high, color="#dfe4ea", linewidth=13, zorder=1)
        for part, marker, width in (solved, "o", 0), (~solved, "x", 1):
            if part.any():
                axes.scatter(x[part], y[part], 18, colour[part], marker=marker, linewidth=width, alpha=0.75, zorder=2)
        axes.vlines(median, rows - 0.3, rows + 0.3, color=INK, linewidth=1.4, zorder=3)
        scale(axes.xaxis, log=x.min() >= 0, whole=bool((x % 1 == 0).all()))

    def single_runs(self, axes: Axes, column: str) -> None:
        """A bar for each configuration's only run. One that was not solved says how it ended."""
        runs = pd.concat(self.groups.values())
        values = runs[column].astype(float).tolist()
        texts = [
            number(value) + ("" if status == "solved" else f" {term(status, self.lang)}")
            for value, status in zip(values, runs["status"], strict=True)
        ]
        self._bars(axes, values, texts)

    def optimality(self, axes: Axes) -> None:
        counts = [(runs["optimal"].sum(), runs["optimal"].count()) for runs in self.groups.values()]
        shares = [100 * hits / judged if judged else np.nan for hits, judged in counts]
        self._bars(axes, shares, [f"{hits}/{judged}" if judged else "–" for hits, judged in counts], top=100)

    def _bars(self, axes: Axes, values: list[float], texts: list[str], top: float = 0) -> None:
        """Labelled bars from 0, with room for the labels."""
        if np.isnan(values).all():
            self._nothing(axes)
            return
        lengths = np.nan_to_num(values)
        low, high = min(0, lengths.min()), max(top, lengths.max()) or 1
        axes.barh(range(len(values)), lengths, 0.55, color=[self.colour[label] for label in self.groups], linewidth=0)
        for row, (length, text) in enumerate(zip(lengths, texts, strict=True)):
            axes.text(max(length, 0) + 0.02 * (high - low), row, text, va="center", size=8)
        room = min(0.6, (text_width(texts) + 0.1) / (axes.get_position().width * WIDTH))
        axes.set(xlim=(low, low + (high - low) / (1 - room)), xticks=[0, top / 2, top] if top else [])

    def _nothing(self, axes: Axes) -> None:
        axes.text(
            0.5,
            0.5,
            self.t("not known for any run", "没有可用的数据"),
            color=FAINT,
            ha="center",
            va="center",
            transform=axes.transAxes,
        )
        axes.set_xticks([])

    def depths(self) -> pd.Series:
        """How hard each run's instance is: the fewest steps if known, else the optimal cost, else the depth found."""
        column = next(filter(self.one.has, ["fewest_steps", "optimal_cost"]), "depth")
        if column == "fewest_steps" and self.runs[column].count() < self.runs["optimal_cost"].count():
            column = "optimal_cost"
        return self.runs[column].where(self.runs["status"] == "solved").astype(float)

    def by_depth(self, axes: Axes) -> None:
        depths, effort = self.depths(), self.one.effort
        label = {
            "fewest_steps": self.t("Solution depth", "解的深度"),
            "optimal_cost": self.t("Optimal cost", "最优代价"),
            "depth": self.t("Depth of the solution found", "所得解的深度"),
        }[str(depths.name)]
        if depths.nunique() > MAX_DEPTHS:
            depths = depths.groupby(pd.cut(depths, MAX_DEPTHS // 2), observed=True).transform("mean")
        means = self.runs[effort].where(self.runs[effort] > 0).groupby([self.runs["configuration"], depths]).mean()
        for name, line in means.dropna().groupby(level=0):
            axes.plot(line.index.get_level_values(1), line.to_numpy(), markersize=3.5, **self._look(name))
        axes.set(
            title=self.t("Effort against depth", "工作量随深度的变化"), xlabel=label, ylabel=title(effort, self.lang)
        )
        scale(axes.xaxis, whole=depths.max() > 5)
        scale(axes.yaxis, log=True)

    def by_budget(self, axes: Axes) -> None:
        effort = self.one.effort
        for label, runs in self.groups.items():
            runs = runs[~uncounted(runs)]
            spent = np.sort(runs.loc[runs["status"] == "solved", effort].dropna().clip(lower=1).to_numpy(float))
            if len(kept := spread(len(spent), MAX_STEPS)):
                x, y = np.r_[spent[0], spent[kept]], np.r_[0, 100 * (kept + 1) / len(runs)]
                axes.plot(x, y, drawstyle="steps-post", markevery=[-1], **self._look(label))
        axes.set(title=self.t("Solved within a budget", "给定预算内的求解率"), xlabel=title(effort, self.lang))
        axes.set(ylabel=self.t("Runs solved (%)", "求解率（%）"), ylim=(-3, 105), yticks=[0, 50, 100])
        scale(axes.xaxis, log=True, ticks=4, whole=True)

    def pairwise(self, axes: Axes) -> None:
        """Each configuration against the leader, on the instances that both solved."""
        lead = statistics.lead(self.one, self.one.effort)
        assert lead
        values = self.one.values(self.one.effort).clip(lower=1).sort_values(lead.leader)
        for label in values.columns.drop(lead.leader):
            shared = values[[lead.leader, label]].dropna().to_numpy()
            x, y = shared[spread(len(shared), MAX_DOTS)].T
            axes.plot(x, y, linestyle="", alpha=0.75, markeredgewidth=0, **self._look(label))
        equal = np.geomspace(values[lead.leader].min(), values[lead.leader].max())  # a curve, if one axis is linear
        axes.plot(equal, equal, color=FAINT, linestyle="--", linewidth=1)
        axes.set(title=self.t("Instance by instance", "逐实例对比"), xlabel=shortened(lead.leader, 30))
        axes.set_ylabel(self.t("The others", "其他配置"))
        scale(axes.xaxis, log=True, ticks=4, whole=True)
        scale(axes.yaxis, log=True, whole=True)

    def _look(self, label: Any) -> dict[str, Any]:
        return {"color": self.colour[label], "marker": self.marker[label]}


def against_setting(axes: Axes, results: Results, lines: list[pd.DataFrame], measure: str) -> None:
    """Each line has a row for each of its points, under its configuration's label, with the setting as `x`."""
    colour, marker, points = colours(results), markers(results), pd.concat(lines)
    numeric = pd.api.types.infer_dtype(points["x"]) in ("integer", "floating", "mixed-integer-float")
    place = {value: value if numeric else index for index, value in enumerate(points["x"].unique())}
    for line in lines:
        line = line.assign(x=line["x"].map(place)).sort_values("x")
        axes.plot(line["x"], line[measure], color=colour[line.index[0]] if line.index.nunique() == 1 else FAINT)
        for label, own in line.groupby(level=0):
            axes.plot(own["x"], own[measure], linestyle="", markersize=6, color=colour[label], marker=marker[label])
    scale(axes.yaxis, log=points[measure].min() > 0 and measure != "solved")
    if numeric:
        scale(axes.xaxis, log=min(place) > 0, whole=all(value % 1 == 0 for value in place))
    else:
        axes.set_xticks(range(len(place)), [shortened(str(value), 14) for value in place])


def estimates(axes: Axes, study: dict[str, Any], lang: str) -> None:
    """A heuristic's values against the true costs. A dot's area grows with the states that it stands for."""
    t, points = translator(lang), pd.DataFrame(study["points"])
    over = points["h"] > points["true"] * (1 + 1e-9)
    scale(axes.xaxis)
    scale(axes.yaxis)
    top = points["true"].max()
    axes.plot([0, top], [0, top], color=FAINT, linestyle="--", linewidth=1)
    sizes = 6 + (40 if len(points) < 400 else 8) * np.sqrt(points["states"] / points["states"].max())
    sns.scatterplot(x=points["true"], y=points["h"], s=sizes, color="#566474", alpha=0.7, linewidth=0, ax=axes)
    if over.any():
        axes.scatter(points["true"][over], points["h"][over], 36, "#D55E00", marker="x", linewidths=1.4)
    axes.set(title=shortened(study["heuristic"], 34), xlabel=t("True cost to a goal", "到目标的真实代价"), ylabel="h")

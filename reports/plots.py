"""The report's figures. Each call returns a matplotlib figure, or None where the sweep has nothing to draw.

    results = reports.load("results/lab1")
    plots.overview(results, lang="zh")

`dataset` is a name in `results.comparisons`, by default the first.
"""

import re
from typing import Any

import pandas as pd

from reports import panels, statistics
from reports.comparison import EFFORTS, Comparison
from reports.figures import Plot, colours, legend_keys, plot, shortened, text_width
from reports.language import translator
from reports.results import Results
from reports.summary import own_counters
from search.errors import InputError

MAX_ROWS = 40  # configurations in the overview
MAX_HEURISTICS = 9
MAX_OWN = 6  # users' own counters in the overview


def _comparison(results: Results, dataset: str | None) -> Comparison:
    if dataset is not None and dataset not in results.comparisons:
        raise InputError(f"There is no dataset '{dataset}'. The sweep has: {', '.join(results.comparisons)}.")
    return results.comparisons[dataset or next(iter(results.comparisons))]


def _named(results: Results, one: Comparison, name: str, caption: str) -> tuple[str, str]:
    """With several datasets, a file has its dataset's number and a caption has its name."""
    if len(results.comparisons) == 1:
        return name, caption
    return f"{name}_{list(results.comparisons).index(one.name) + 1}", f"[{one.name}] {caption}"


def overview(results: Results, dataset: str | None = None, lang: str = "en") -> Plot:
    """Effort, cost, optimality, time and memory of each configuration."""
    t, one = translator(lang), _comparison(results, dataset)
    drawn, labels = panels.Panels(results, one, lang), [shortened(label) for label in one.configurations]
    always = {"expanded", "cost", "optimal", "ms"} if one.some("finds_paths") else {"ms"}
    wanted = [*EFFORTS, one.quality, "optimal", "ms", "peak_stored"]
    columns = [column for column in wanted if column in always or one.has(column)]
    if (drawn.runs["over"] > 1 + 1e-9).any():
        columns.insert(-1, "over")
    columns += own_counters(one.runs)[:MAX_OWN]
    caption = t(
        "A dot is a solved run and a cross an unsolved one. The line is the median, and the band the middle half.",
        "每个圆点是一次运行，叉号表示未求解。竖线为中位数，色带为中间一半的范围。",
    )
    if single := len(one.runs) == len(labels):
        caption = t("One run of each configuration.", "每个配置各运行一次。")
    if len(one.runs) > panels.MAX_DOTS * len(labels):
        caption += t(" The dots are an even sample.", "圆点为等距抽样。")
    across = 3 if len(columns) > 4 and text_width(labels) < 1.3 else min(2, len(columns))
    size: dict[str, Any] = {
        "height": 0.3 + 0.26 * len(labels),
        "left": 0.3 + text_width(labels),
        "gap": 0.3,
        "between": 0.7,
    }
    with plot(*_named(results, one, "overview", caption), -(-len(columns) // across), across, **size) as figure:
        for place, (axes, column) in enumerate(zip(figure.axes, columns, strict=False)):
            axes.set_yticks(*(([], []) if place % across else (range(len(labels)), labels)))
            axes.set(title=panels.title(column, lang), ylim=(len(labels) - 0.4, -0.6))
            axes.yaxis.grid(False)
            if column == "optimal":
                drawn.optimality(axes)
            elif single:
                drawn.single_runs(axes, column)
            else:
                drawn.distribution(axes, column)
        for axes in figure.axes[len(columns) :]:
            axes.remove()
    return figure


def effort(results: Results, dataset: str | None = None, lang: str = "en") -> Plot | None:
    """Effort against depth, runs solved within a budget, and configurations against each other."""
    t, one = translator(lang), _comparison(results, dataset)
    if one.instances < 2 or one.only("improves") or not one.solved[one.effort].notna().any():
        return None
    drawn, parts = panels.Panels(results, one, lang), {}
    lead = statistics.lead(one, one.effort)
    if not one.only("plays") and drawn.depths().nunique() > 1:  # a game's value says nothing of its depth
        parts[drawn.by_depth] = t("Mean effort of the solved runs at each depth.", "各深度上已求解运行的平均工作量。")
    parts[drawn.by_budget] = t("The share of runs that a budget would have solved.", "给定预算内能够求解的运行比例。")
    if lead and any(pair.n > 1 for pair in lead.tested):
        parts[drawn.pairwise] = t(
            "Effort against that of the leader, on each instance that both solved; the dashed line is equal effort.",
            "在双方都解出的每个实例上，与领先的配置对比；虚线表示工作量相等。",
        )
    shape = (1, len(parts)) if len(one.configurations) <= 5 else (len(parts), 1)
    named = _named(
        results,
        one,
        "effort",
        " ".join(f"({letter}) {text}" for letter, text in zip("abc", parts.values(), strict=False)),
    )
    with plot(*named, *shape, legend=legend_keys(results, one.solvers[:MAX_ROWS])) as figure:
        for letter, axes, draw in zip("abc", figure.axes, parts, strict=False):
            draw(axes)
            axes.set_title(f"({letter}) {axes.get_title('left')}")
    return figure


def heuristics(results: Results, dataset: str | None = None, lang: str = "en") -> Plot | None:
    """Each heuristic's value against the true cost to a goal."""
    t, one = translator(lang), _comparison(results, dataset)
    audits = [s for s in results.sweep["studies"] if s["dataset"] == one.name and any(s.get("points", {}).get("h", ()))]
    if not (audits := audits[:MAX_HEURISTICS]):
        return None
    caption = t(
        "h against the true cost, over the states that were audited. A larger dot stands for more states. "
        "An admissible heuristic never rises above the dashed line, and a cross marks where one does.",
        "所审查状态的启发值与真实代价。圆点越大，状态越多。可采纳的启发函数不会高于虚线，高估之处以叉号标出。",
    )
    across = 2 if len(audits) == 4 else min(3, len(audits))
    with plot(*_named(results, one, "heuristics", caption), -(-len(audits) // across), across, height=2.2) as figure:
        top = max(max(audit["points"][key]) for audit in audits for key in ("h", "true"))
        for axes, audit in zip(figure.axes, audits, strict=False):
            panels.estimates(axes, audit, lang)
            axes.set_ylim(top=1.05 * top)
        for axes in figure.axes[len(audits) :]:
            axes.remove()
    return figure


def setting(results: Results, key: str, dataset: str | None = None, lang: str = "en") -> Plot | None:
    """Effort and cost against a swept setting, such as `strategy.weight`. A line joins runs that differ only in it."""
    t, one = translator(lang), _comparison(results, dataset)
    measures = list(filter(one.has, [one.effort, one.quality])) + own_counters(one.runs)[:1]
    if key not in one.runs or not measures:
        return None
    mention = re.compile(rf" {re.escape(key.rpartition('.')[2])}=\S+")  # as labels spell it
    alike = [one]
    if key.startswith("problem."):
        stem = mention.sub("", one.name)
        alike = [other for name, other in results.comparisons.items() if mention.sub("", name) == stem]
        alike = [other for other in alike if other.quality == one.quality]
    points = pd.concat([_means(other, key, measures) for other in alike])
    lines = [line for _, line in points.groupby(lambda label: mention.sub("", label)) if line["x"].nunique() > 1]
    if not lines:
        return None
    points = pd.concat(lines)
    measures = [measure for measure in measures if points[measure].notna().any()]
    if points["solved"].min() < 100 or not measures:
        measures.append("solved")

    counts = "–".join(f"{count:,}" for count in sorted({points["common"].min(), points["common"].max()}))
    over = t(f"the instances that all solved ({counts})", f"共同解出的实例（{counts} 个）")
    if one.only("improves"):
        over = t("all runs", "所有运行")
    elif one.repeated:
        over = t(f"the repeats that all solved ({counts})", f"共同解出的重复（{counts} 次）")
    caption = t(f"The effect of {key}: means over {over}.", f"{key} 的影响：在{over}上取平均。")
    name, caption = _named(results, one, "setting_" + key.replace(".", "_"), caption)
    keys = legend_keys(results, [label for label in colours(results) if label in points.index][:MAX_ROWS])
    with plot(name, caption.replace(one.name, mention.sub("", one.name), 1), 1, len(measures), legend=keys) as figure:
        for axes, measure in zip(figure.axes, measures, strict=True):
            panels.against_setting(axes, results, lines, measure)
            axes.set(title=panels.title(measure, lang), xlabel=key)
    return figure


def _means(one: Comparison, key: str, measures: list[str]) -> pd.DataFrame:
    """A row for each configuration that has the setting: its value `x`, the means, and what they rest on."""
    groups = one.runs.dropna(subset=key).groupby("configuration", sort=False)
    common = one.values("seconds").filter(groups.groups).dropna().index
    if one.only("improves"):  # every run has a cost, solved or not
        means = groups[measures].mean()
    else:
        means = pd.DataFrame({measure: one.values(measure).reindex(common).mean(skipna=False) for measure in measures})
    rows = groups[key].first().to_frame("x").join(means)
    return rows.assign(solved=100 * one.coverage["share"].reindex(rows.index), common=len(common))

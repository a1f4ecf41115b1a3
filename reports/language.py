"""Text in English and Chinese, written side by side where it is used: `t("Findings", "结论")`."""

import math
from collections.abc import Callable, Iterable, Sequence
from numbers import Real
from typing import Any

import pandas as pd

from search.words import both, say

Translator = Callable[[str, str], str]
OWN = "own_"  # begins the column of a counter that a user's strategy reports by itself

# The columns, statuses and verdicts of the results, as a reader sees them.
TERMS = {
    "dataset": both("Dataset", "数据集"),
    "configuration": both("Configuration", "配置"),
    "instance": both("Instance", "实例"),
    "repeat": both("Repeat", "重复"),
    "status": both("Status", "状态"),
    "cost": both("Cost", "代价"),
    "value": both("Value", "倒推值"),
    "objective": both("f(x)", "f(x)"),
    "estimate": both("Estimate", "估计值"),
    "depth": both("Depth", "深度"),
    "optimal_cost": both("Optimum", "最优代价"),
    "optimal": both("Optimal", "最优"),
    "expanded": both("Expanded", "扩展节点"),
    "generated": both("Generated", "生成节点"),
    "evaluated": both("Evaluated", "评估次数"),
    "peak_stored": both("Peak stored", "存储峰值"),
    "seconds": both("Time", "时间"),
    "ms": both("Time (ms)", "时间（毫秒）"),
    "setup_ms": both("Set-up (ms)", "准备（毫秒）"),
    "solutions": both("Solutions", "解的个数"),
    "h_start": both("h at start", "初始 h 值"),
    "solved": both("solved", "已求解"),
    "unsolvable": both("unsolvable", "无解"),
    "cutoff": both("cutoff", "深度截断"),
    "stuck": both("stuck", "陷入停滞"),
    "timeout": both("timeout", "超时"),
    "node_limit": both("node_limit", "节点超限"),
    "memory_limit": both("memory_limit", "内存超限"),
    "error": both("error", "出错"),
    "proved": both("proved", "已证明"),
    "held": both("held", "样本上成立"),
    "refuted": both("refuted", "被推翻"),
    "not_applicable": both("not_applicable", "不适用"),
    "undecided": both("undecided", "未判定"),
}


def term(key: str, lang: str) -> str:
    if key.startswith(OWN):
        return translator(lang)("{} (self-reported)", "{}（自报）").format(key.removeprefix(OWN))
    return say(TERMS.get(key, key), lang)


def translator(lang: str) -> Translator:
    """A function that picks one of two texts that are written side by side."""
    chosen = "zh" if lang == "zh" else "en"
    return lambda en, zh: both(en, zh)[chosen]


def number(value: Any) -> str:
    """A number for reading: whole from 1,000 up, else with up to four figures. What is not known is empty."""
    if pd.isna(value):
        return ""
    if math.isinf(value):
        return "∞" if value > 0 else "-∞"
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}" if abs(value) >= 1 else f"{value:.3g}"


def cell(value: Any) -> str:
    """A table's cell for reading."""
    if isinstance(value, str | bool):
        return str(value)
    return number(value) if isinstance(value, Real) or pd.isna(value) is True else str(value)


def counted(count: int, noun: str) -> str:
    """An English count: 1 run, 2 runs."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def joined(sentences: Iterable[str], lang: str) -> str:
    return translator(lang)(" ", "").join(filter(None, sentences))


def listed(names: Sequence[str], lang: str, most: int = 4) -> str:
    """a, b and c. A long list ends with how many more there are."""
    t, names = translator(lang), list(names)
    if len(names) > most:
        return t(
            f"{', '.join(names[: most - 1])} and {len(names) - most + 1} more",
            f"{'、'.join(names[: most - 1])} 等（共 {len(names)} 项）",
        )
    return t(" and ", " 和 ").join(filter(None, [t(", ", "、").join(names[:-1]), *names[-1:]]))

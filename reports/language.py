"""Text in English and Chinese, written side by side where it is used: `t("Findings", "结论")`."""

import math
from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any

import pandas as pd

Translator = Callable[[str, str], str]

# The columns, statuses and verdicts of the results, as a reader sees them.
TERMS = {
    "dataset": ("Dataset", "数据集"),
    "configuration": ("Configuration", "配置"),
    "instance": ("Instance", "实例"),
    "repeat": ("Repeat", "重复"),
    "status": ("Status", "状态"),
    "cost": ("Cost", "代价"),
    "value": ("Value", "倒推值"),
    "estimate": ("Estimate", "估计值"),
    "depth": ("Depth", "深度"),
    "optimal_cost": ("Optimum", "最优代价"),
    "optimal": ("Optimal", "最优"),
    "expanded": ("Expanded", "扩展节点"),
    "generated": ("Generated", "生成节点"),
    "evaluated": ("Evaluated", "评估次数"),
    "peak_stored": ("Peak stored", "存储峰值"),
    "ms": ("Time (ms)", "时间（毫秒）"),
    "solved": ("solved", "已求解"),
    "unsolvable": ("unsolvable", "无解"),
    "cutoff": ("cutoff", "深度截断"),
    "stuck": ("stuck", "陷入停滞"),
    "timeout": ("timeout", "超时"),
    "node_limit": ("node_limit", "节点超限"),
    "memory_limit": ("memory_limit", "内存超限"),
    "error": ("error", "出错"),
    "proved": ("proved", "已证明"),
    "held": ("held", "样本上成立"),
    "refuted": ("refuted", "被推翻"),
    "not_applicable": ("not_applicable", "不适用"),
    "undecided": ("undecided", "未判定"),
}


def term(key: str, lang: str) -> str:
    return translator(lang)(*TERMS.get(key, (key, key)))


def translator(lang: str) -> Translator:
    return lambda en, zh: zh if lang == "zh" else en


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


def listed(names: Sequence[str], lang: str, most: int = 4) -> str:
    """a, b and c. A long list ends with how many more there are."""
    t, names = translator(lang), list(names)
    if len(names) > most:
        return t(
            f"{', '.join(names[: most - 1])} and {len(names) - most + 1} more",
            f"{'、'.join(names[: most - 1])} 等（共 {len(names)} 项）",
        )
    return t(" and ", " 和 ").join(filter(None, [t(", ", "、").join(names[:-1]), *names[-1:]]))

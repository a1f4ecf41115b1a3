"""A lead in words: who is lowest, by how much, and whether the tests tell it from its rivals."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reports.language import counted, joined, listed, number, term, translator
from reports.significance import LEVEL
from reports.statistics import Lead, Pair
from search.words import Words, both

MAX_RIVALS = 4  # that a sentence gives figures for


class Wording(NamedTuple):
    lowest: Words
    lower: Words  # with a place for the rivals


WORDINGS = {
    "expanded": Wording(
        both("expanded the fewest nodes", "扩展节点最少"), both("expanded fewer nodes than {}", "扩展的节点少于 {}")
    ),
    "evaluated": Wording(
        both("made the fewest evaluations", "评估次数最少"), both("made fewer evaluations than {}", "评估次数少于 {}")
    ),
    "cost": Wording(both("had the lowest cost", "代价最低"), both("had a lower cost than {}", "代价低于 {}")),
    "objective": Wording(
        both("had the highest f(x)", "的 f(x) 最高"), both("had a higher f(x) than {}", "的 f(x) 高于 {}")
    ),
}


def amount(value: float, measure: str) -> str:
    return f"{number(1000 * value)} ms" if measure == "seconds" else number(value)


def times(ratio: float, lang: str) -> str:
    """With as many digits as it takes to differ from 1."""
    digits = f"{ratio:.12g}" if 0 < abs(ratio - 1) < 0.001 else number(ratio)
    return translator(lang)(f"{digits}×", f"{digits} 倍")


def describe(lead: Lead, measure: str, unit: str, lang: str) -> str:
    """`unit` is what a row of the sample is: an instance, or a repeat."""
    if lead.sample.values.notna().all(axis=None):
        return _on_the_same_rows(lead, measure, unit, lang)
    return joined(_pair_by_pair(lead, measure, unit, lang), lang)


def _rows(count: int, unit: str, lang: str) -> str:
    return translator(lang)(counted(count, unit), f"{count:,} {'次重复' if unit == 'repeat' else '个实例'}")


def _on_the_same_rows(lead: Lead, measure: str, unit: str, lang: str) -> str:
    t, sample = translator(lang), lead.sample
    rows = _rows(len(sample.values), unit, lang)
    scope = t(f"Over {rows}", f"在 {rows}中")
    least = sample.mean(lead.leader)
    figure = number(least)
    if len(sample.values) > 1:
        figure = (t("geometric mean ", "几何平均 ") if sample.geometric else t("mean ", "平均 ")) + figure
    if not lead.pairs:
        names, name = listed(lead.leaders, lang), term(measure, lang).lower()
        return t(f"{scope}, {names} were level ({name}: {figure}).", f"{scope}，{names} 持平（{name}：{figure}）。")

    def rival(label: str) -> str:
        value = sample.mean(label)
        ratio = t(" ({})", "（{}）").format(times(value / least, lang)) if sample.geometric else ""
        return t(f"{number(value)} for {label}", f"{label} 为 {number(value)}") + ratio

    rivals = [rival(pair.b) for pair in lead.pairs]
    against = t(f", against {listed(rivals, lang)}.", f"，而 {'，'.join(rivals)}。")
    if len(rivals) > MAX_RIVALS:
        against = t(
            f"; the other {len(rivals)} range from {rivals[0]} to {rivals[-1]}.",
            f"；其余 {len(rivals)} 个配置中，最接近的 {rivals[0]}，最远的 {rivals[-1]}。",
        )
    feat = f"{listed(lead.leaders, lang)} {WORDINGS[measure].lowest[lang]}"
    return t(f"{scope}, {feat} ({figure})", f"{scope}，{feat}（{figure}）") + against


def _pair_by_pair(lead: Lead, measure: str, unit: str, lang: str) -> Iterator[str]:
    t, names, wording = translator(lang), listed(lead.leaders, lang), WORDINGS[measure]

    def rival(pair: Pair) -> str:
        rows = _rows(pair.n, unit, lang)
        if lead.sample.geometric:
            margin = times(1 / pair.ratio, lang)
        else:
            excess = 0 - lead.sample.sign * pair.difference
            margin = ("+" if excess >= 0 else "") + number(excess)
        return t(f"{pair.b} ({margin}, on {rows})", f"{pair.b}（{margin}，{rows}）")

    def rivals(pairs: Sequence[Pair]) -> str:
        return listed([rival(pair) for pair in pairs], lang, MAX_RIVALS)

    yield t(f"Each pair is compared on the {unit}s that both solved.", "每对配置只在双方都解出的情形下比较。")
    if not lead.pairs:
        yield t(f"{names} were level.", f"{names} 持平。")
    if lead.clear:
        yield t(
            f"{names} {wording.lowest[lang]}, ahead of {rivals(lead.pairs)}.",
            f"{names} {wording.lowest[lang]}，其后是 {rivals(lead.pairs)}。",
        )
        return
    if behind := [pair for pair in lead.pairs if pair.difference < 0]:
        yield f"{names} {wording.lower[lang].format(rivals(behind))}" + t(".", "。")
    if ahead := [pair for pair in lead.pairs if pair.difference > 0]:
        yield f"{rivals(ahead)} {wording.lower[lang].format(names)}" + t(".", "。")
    if level := [pair for pair in lead.pairs if pair.difference == 0]:
        yield t(f"{names} drew level with {rivals(level)}.", f"{names} 与 {rivals(level)}持平。")
    if unmet := listed([pair.b for pair in lead.pairs if not pair.n], lang):
        yield t(f"{names} had none in common with {unmet}.", f"{names} 与 {unmet} 没有可比较的运行。")


def significance(lead: Lead, unit: str, lang: str) -> Iterator[str]:
    """What the tests say of the leader and each rival that it is ahead of."""
    t = translator(lang)
    level = t(f"(corrected p < {LEVEL})", f"（校正后 p < {LEVEL}）")
    if lead.significant:
        yield t(f"The lead is significant {level}.", f"这一优势是显著的{level}。")
        return
    behind = [pair for pair in lead.pairs if pair.difference < 0]
    unsure = [pair for pair in behind if not pair.significant_win]
    needed = lead.wins_needed
    whose = t("The lead", "") if lead.clear else t(f"The lead of {lead.leader}", f"{lead.leader} ")
    beaten = [pair.b for pair in behind if pair.significant_win]
    names = listed(beaten, lang) + t("", " ")
    if len(beaten) > 2:
        names = t(f"{len(beaten)} of its {len(lead.pairs)} rivals", f"{len(lead.pairs)} 个对手中的 {len(beaten)} 个")
    if beaten:
        yield t(f"{whose} over {names} is significant {level}.", f"{whose}对 {names}优势显著{level}。")
    if names := listed([pair.b for pair in unsure if pair.wins + pair.losses >= needed], lang):
        yield t(f"The data do not establish the lead over {names}.", f"现有数据不足以确认对 {names} 的优势。")
    if names := listed([pair.b for pair in unsure if pair.wins + pair.losses < needed], lang):
        rows = _rows(needed, unit, lang)
        yield t(
            f"The sample is too small to test the lead over {names}: "
            f"winning {rows} and losing none would do, and ties do not count.",
            f"样本太小，无法检验对 {names} 的优势：在 {rows}中胜出且无一落后就足够了，持平不计。",
        )
    if names := listed([pair.b for pair in unsure if pair.losses > pair.wins], lang):
        yield t(f"It lost more often than it won against {names}.", f"与 {names} 相比，它落后的次数多于领先的次数。")

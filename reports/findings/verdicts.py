"""What became of the claims."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from reports.language import counted, listed, term, translator
from reports.results import Results
from reports.summary import checked

MAX_TOLD = 4  # sentences of one kind

Verdict = dict[str, Any]


def _grouped(verdicts: Iterable[Verdict], *keys: str) -> list[list[Verdict]]:
    groups: dict[tuple[Any, ...], list[Verdict]] = {}
    for verdict in verdicts:
        groups.setdefault(tuple(verdict[key] for key in keys), []).append(verdict)
    return list(groups.values())


def _subjects(verdicts: list[Verdict], results: Results, lang: str) -> str:
    """Each subject once, with its datasets if the sweep has several."""
    t, names = translator(lang), []
    for alike in _grouped(verdicts, "subject"):
        subject, datasets = alike[0]["subject"], list(dict.fromkeys(verdict["dataset"] for verdict in alike))
        where = datasets[0] if len(datasets) == 1 else t(f"{len(datasets)} datasets", f"{len(datasets)} 个数据集")
        plain = len(results.comparisons) == 1 or subject == where
        names.append(subject if plain else t(f"{subject} on {where}", f"{subject}（{where}）"))
    return listed(names, lang, most=3)


def _premises(verdicts: list[Verdict], lang: str) -> str:
    t = translator(lang)
    premises = list(dict.fromkeys(verdict["premise"] for verdict in verdicts if verdict["premise"]))
    return t("; ", "；").join(premises[:3] + ["…"] * (len(premises) > 3))


def failures(results: Results, lang: str) -> Iterator[str]:
    """Claims that are refuted, and then those that failed where a premise did."""
    t = translator(lang)
    broken = [v for v in results.verdicts(lang) if v["violations"] and v["verdict"] in ("refuted", "not_applicable")]
    broken.sort(key=lambda v: (v["verdict"] != "refuted", "optimal" not in v["claim"] and v["unit"] == "runs"))
    groups = _grouped(broken, "verdict", "statement", "unit")
    groups.sort(key=lambda alike: not (alike[0]["promised"] and alike[0]["verdict"] == "refuted"))
    for alike in groups[:MAX_TOLD]:
        yield _failure(alike, _subjects(alike, results, lang), lang)
    if more := sum(map(len, groups[MAX_TOLD:])):
        yield t(
            f"The next section has {counted(more, 'more claim')} that failed.", f"另有 {more} 条命题不成立，见下一节。"
        )


def _failure(alike: list[Verdict], subjects: str, lang: str) -> str:
    t, first = translator(lang), alike[0]
    statement = first["statement"].rstrip(".。")
    violations = sum(verdict["violations"] for verdict in alike)
    basis = checked(first | {"checked": sum(verdict["checked"] for verdict in alike)}, lang)
    if first["verdict"] == "not_applicable":
        why = _premises(alike, lang)
        return t(
            f"“{statement}” does not apply to {subjects}, as {why}. It failed in {violations:,} of {basis}.",
            f"“{statement}”不适用于 {subjects}：{why}。其结论在 {basis}中有 {violations:,} 处不成立。",
        )
    expected = "" if first["promised"] else t(", as the textbook expects", "，与教材的预期一致")
    return t(
        f"“{statement}” is refuted for {subjects}{expected}: it fails in {violations:,} of {basis}.",
        f"“{statement}”对 {subjects} 不成立{expected}：{basis}中有 {violations:,} 处违反。",
    )


def others(results: Results, lang: str) -> Iterator[str]:
    t, verdicts = translator(lang), results.verdicts(lang)
    if not verdicts:
        return
    yield from _no_longer_guaranteed(verdicts, results, lang)
    if admissible := [v for v in verdicts if (v["verdict"], v["claim"]) == ("proved", "admissible")]:
        subjects = _subjects(admissible, results, lang)
        yield t(
            f"Admissibility is proved for {subjects}, by checking every state.",
            f"通过检查全部状态，证明了 {subjects} 的可采纳性。",
        )
    counts = Counter(verdict["verdict"] for verdict in verdicts).most_common()
    tally = t(", ", "，").join(t(f"{n} {kind.replace('_', ' ')}", f"{term(kind, lang)} {n} 条") for kind, n in counts)
    yield t(f"Verdicts on {counted(len(verdicts), 'claim')}: {tally}.", f"对 {len(verdicts)} 条命题的判定：{tally}。")


def _no_longer_guaranteed(verdicts: list[Verdict], results: Results, lang: str) -> Iterator[str]:
    """A premise of optimality fails, and the runs were optimal all the same."""
    t = translator(lang)
    lucky = [
        verdict | {"instances": instances}
        for verdict in verdicts
        if verdict["verdict"] == "not_applicable" and "optimal" in verdict["claim"] and not verdict["violations"]
        if (instances := _optimal_instances(verdict, results))
    ]
    for alike in _grouped(lucky, "dataset", "instances")[:MAX_TOLD]:
        count, dataset = alike[0]["instances"], alike[0]["dataset"]
        subjects = list(dict.fromkeys(verdict["subject"] for verdict in alike))
        boards = results.comparisons[dataset].runs["problem"].eq("puzzle").all()
        noun = t("board", "棋盘") if boards else t("instance", "实例")
        these = t(f"these {count:,} {noun}s" if count > 1 else f"this {noun}", f"这 {count:,} 个{noun}")
        if len(results.comparisons) > 1:
            these += t(f" of {dataset}", f"（{dataset}）")
        names, verb, why = listed(subjects, lang), "was" if len(subjects) == 1 else "were", _premises(alike, lang)
        yield t(
            f"{names} {verb} optimal on {these}, and no longer guaranteed to be: {why}.",
            f"{names} 在{these}上得到了最优解，但已无保证：{why}。",
        )


def _optimal_instances(verdict: Verdict, results: Results) -> int:
    """How many instances the subject solved optimally, if it missed on none. A claim may allow a dearer answer."""
    if verdict["dataset"] not in results.comparisons:
        return 0
    runs = results.comparisons[verdict["dataset"]].runs
    judged = runs[(runs["configuration"] == verdict["subject"]) & runs["optimal"].notna()]
    return judged["instance"].nunique() if judged["optimal"].all() else 0

"""The quiz: which node does the search take next?"""

from experiments.playground.searching import traced
from experiments.playground.setups import Answer, Setup, planned
from search.paths.tracing.answers import check_next
from search.tracing.trace import Trace
from search.words import both, say


def quiz(setup: Setup) -> Answer:
    """Judge the guess at the first run's next node, if there is one, and set the next question.

    `step` is where the player should stand, and `open` the nodes to choose from. It is None when the search is over.
    """
    with planned(setup) as work:
        result = traced(setup, work, work.first)
        problem = work.problem
    trace = result.trace
    taken = ["expanded", "limit"]
    if getattr(result.convention, "goal_test", None) != "generate":  # or else the goal is never taken from OPEN
        taken.append("goal")
    asked = [place for place, step in enumerate(trace.steps) if step.record and step.record["event"] in taken]
    coming = [place for place in asked if trace.steps[place].record["step"] > setup.step]
    answer: Answer = {}
    if coming and setup.guess is not None:
        check = check_next(problem, trace, coming[0], setup.guess)
        answer = {"right": check.right, "why": say(check.reason, setup.lang)}
        if check.right:
            answer["why"] = say(trace.steps[coming.pop(0)].caption, setup.lang)
    if not coming:
        over = (
            both("The search is over.", "搜索结束。") if trace.complete else both("The trace ends.", "记录到此为止。")
        )
        return answer | {"open": None, "over": over[setup.lang]}
    return answer | {"step": trace.steps[coming[0]].record["step"] - 1, "open": _waiting(trace, coming[0] - 1)}


def _waiting(trace: Trace, place: int) -> list[tuple[str, str]]:
    """The names and labels of the nodes in OPEN, in an order that gives nothing away."""
    view = trace.view(max(place, 0))
    nodes = [node for name, rows in view.tables.items() if "OPEN" in name for node, _ in rows if node is not None]
    return sorted({(trace.nodes[node].name, view.nodes[node].get("label", "")) for node in nodes})

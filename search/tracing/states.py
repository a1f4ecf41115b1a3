"""How a state is named and drawn. Each family registers its boards, and any other state is its `describe`."""

from functools import singledispatch

from search.formulation import Formulation, State
from search.tracing.drawings import portrait
from search.tracing.record import Node

MAX_SHOWN = 40


@singledispatch
def node_of(problem: Formulation, state: State) -> Node:
    """A state's name, on one line, and its look."""
    words = str(problem.describe(state))
    return Node(words.replace("\n", " / "), {"kind": "name", "words": words} if "\n" in words else None)


def states_html(problem: Formulation, states: list[State]) -> str:
    pictures = [portrait(node_of(problem, state)).svg() for state in states[:MAX_SHOWN]]
    inside = "<span>→</span>".join(pictures + ["…"] * (len(states) > MAX_SHOWN))
    return f'<div style="display:flex;flex-wrap:wrap;align-items:center;gap:4px">{inside}</div>'

"""A trace as the data that the player plays. All is drawn here, and the page only applies the changes of each step."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape
from typing import Any

from reports.language import translator
from reports.watch import legend
from reports.watch.names import shortened
from search.tracing import drawings
from search.tracing.record import Node, Step
from search.tracing.shapes import Picture, Shape
from search.tracing.trace import Trace
from search.tracing.tree import Tree, rounds
from search.words import Text, say, sentences

MAX_PORTRAITS = 500  # states drawn for one trace. Later ones are shown by name
MAX_TREE_NODES = 1_000  # over all the rounds of one trace


def data_of(title: str, trace: Trace, most: int, lang: str, trees: bool) -> dict[str, Any]:
    """Of its first `most` steps."""
    steps = numbered(trace.steps)
    shortening = _shortening(min(most, len(steps) - 1), lang) if len(steps) > most + 1 or not trace.complete else ""
    steps = steps[: most + 1]
    last_node = max((node for step in steps for node, _, _ in step.nodes), default=-1)
    last_edge = max((edge for step in steps for edge, _ in step.edges), default=-1)
    trace = replace(trace, steps=steps, nodes=trace.nodes[: last_node + 1], edges=trace.edges[: last_edge + 1])

    names = [node.name for node in trace.nodes]
    short = shortened([*names, *(node.name for _, node in trace.solution)])
    in_hand = list(dict.fromkeys(step.focus for step in steps if step.focus is not None))
    tables = {
        name: {"title": say(heading, lang), "columns": [say(column, lang) for column in columns], "down": down}
        for name, (heading, columns, down, _) in trace.tables.items()
    }
    return {
        "title": title,
        "notes": [say(note, lang) for note in (trace.rule, *trace.notes)],
        "shortened": shortening,
        "steps": [_step(step, names, short, lang) for step in steps],
        "names": names,
        "portraits": {node: _portrait(trace.nodes[node], short) for node in in_hand[:MAX_PORTRAITS] + in_hand[-1:]},
        "tables": tables,
        "trees": _trees(trace, short, lang) if trees and trace.edges else [],
        "scene": trace.scene and drawings.draw(trace.scene).svg(),
        "cell": drawings.CELL if legend.is_grid(trace) else None,
        "ends": [edge[:2] for edge in trace.edges] if trace.scene else [],
        "solution": _solution(trace.solution, short, lang),
        "styles": legend.styles(trace, lang),
        "legend": legend.entries(trace),
    }


def numbered(steps: list[Step]) -> list[Step]:
    """Item n is step n of traces/RUN.csv. The opening of a round joins the step after it, and an ending the last."""
    if not any(step.record for step in steps):
        return steps
    groups = [[steps[0]]]
    for step in steps[1:]:
        is_waiting = len(groups) > 1 and not groups[-1][-1].record
        if is_waiting:
            groups[-1].append(step)
        else:
            groups.append([step])
    if not any(step.record or step.fresh for step in groups[-1]):
        ending = groups.pop()
        groups[-1] += ending
    has_rounds = sum(step.fresh for step in steps) > 1
    return [_joined(group, has_rounds) for group in groups]


def _joined(steps: list[Step], has_rounds: bool) -> Step:
    """The opening words of a round stay in view, unless it has a status of its own."""
    steps = steps[max((place for place, step in enumerate(steps) if step.fresh), default=0) :]
    first = steps[0]
    status = first.status or (first.caption if has_rounds and first.fresh and not first.record else "")
    if len(steps) == 1:
        return replace(first, status=status) if status else first
    return Step(
        caption=sentences([step.caption for step in steps]),
        focus=steps[-1].focus,
        fresh=first.fresh,
        nodes=[change for step in steps for change in step.nodes],
        edges=[change for step in steps for change in step.edges],
        rows=[change for step in steps for change in step.rows],
        status=steps[-1].status or status,
    )


def _shortening(steps: int, lang: str) -> str:
    words = translator(lang)(
        "The search went on. The player has only its first {:,} steps.", "搜索并未结束，播放器只含前 {:,} 步。"
    )
    return words.format(steps)


def _step(step: Step, names: list[str], short: dict[str, str], lang: str) -> dict[str, Any]:
    caption = say(step.caption, lang)
    mentioned = {names[node] for node, _, _ in step.nodes} & short.keys()
    for name in sorted(mentioned, key=len, reverse=True):  # a name may be a part of a longer one
        caption = caption.replace(name, short[name])

    def shown(cell: Any) -> str:
        text = say(cell, lang)
        return short.get(text, text)

    rows = [(table, place, row and (row[0], [*map(shown, row[1])])) for table, place, row in step.rows]
    changes = {"fresh": step.fresh, "nodes": step.nodes, "edges": step.edges, "rows": rows}
    return {"caption": caption, "status": say(step.status, lang), "focus": step.focus, **changes}


def _solution(moves: list[tuple[Text, Node]], short: dict[str, str], lang: str) -> list[dict[str, str]]:
    """A move is an action, such as `R` or the next town, or words about the state, such as "Start"."""
    played = []
    before = ""
    for move, node in moves:
        after = short.get(node.name, node.name)
        if isinstance(move, dict):
            caption = f"{say(move, lang)}{translator(lang)(': ', '：')}{after}"
        elif move == node.name:
            caption = f"{before} → {after}"
        else:
            caption = f"{move}{translator(lang)(': ', '：')}{before} → {after}"
        played.append({"caption": caption, "name": node.name, "portrait": _portrait(node, short)})
        before = after
    return played


def _portrait(node: Node, short: dict[str, str]) -> str:
    """A state with no picture is spelt out, if the caption has only its short name."""
    if node.look:
        return drawings.draw(node.look).svg()
    return f"<span>{escape(node.name)}</span>" if node.name in short else ""


def _trees(trace: Trace, short: dict[str, str], lang: str) -> list[dict[str, str]]:
    """One for each round. The last is drawn first, as it matters most."""
    trace = replace(trace, nodes=[Node(short.get(name, name), look) for name, look in trace.nodes])
    parts = rounds(trace)
    trees = [{"svg": "", "note": translator(lang)("This round's tree is left out.", "本轮的树未画出。")}] * len(parts)
    room = MAX_TREE_NODES
    for number in (len(parts) - 1, *range(len(parts) - 1)):
        if room > 0:
            tree = Tree(trace, parts[number])
            trees[number] = {"svg": _tree(tree), "note": say(tree.note(), lang)}
            room -= max(20, len(tree.nodes))
    return trees


def _tree(tree: Tree) -> str:
    """Every node and edge, in a group that the player can show and mark."""
    arcs = tree.arcs()
    edges = [f'<g data-edge="{e}">{_svg([*tree.edge(e), *([arcs[e]] if e in arcs else [])])}</g>' for e in tree.edges]
    nodes = [f'<g data-node="{node}">{_svg(tree.node(node))}</g>' for node in tree.nodes]
    return Picture(tree.width, tree.height).svg("".join(edges + nodes))


def _svg(shapes: Sequence[Shape]) -> str:
    return "".join(shape.svg() for shape in shapes)

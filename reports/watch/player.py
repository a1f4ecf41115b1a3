"""The player: traces side by side. All is drawn here, and player.js only applies the changes of each step."""

import base64
import gzip
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path
from typing import Any

import jinja2

from reports import fonts
from reports.language import translator
from search.tracing import drawings
from search.tracing.marks import MARKS
from search.tracing.record import Node
from search.tracing.shapes import Picture, Shape
from search.tracing.trace import Trace
from search.tracing.tree import Tree, rounds
from search.words import say

HERE = Path(__file__).parent
CSS, JS = ((HERE / name).read_text("utf-8") for name in ("player.css", "player.js"))
ALL_STEPS = 24_000  # shared by the traces of a player
MAX_PORTRAITS = 500  # states drawn for one trace. Later ones are shown by name
MAX_TREE_NODES = 1_000  # over all the rounds of one trace


def _svg(shapes: Sequence[Shape]) -> str:
    return "".join(shape.svg() for shape in shapes)


def _tree(tree: Tree) -> str:
    """Every node and edge, in a group that the player can show and mark."""
    arcs = tree.arcs()
    edges = [f'<g data-edge="{e}">{_svg([*tree.edge(e), *([arcs[e]] if e in arcs else [])])}</g>' for e in tree.edges]
    nodes = [f'<g data-node="{node}">{_svg(tree.node(node))}</g>' for node in tree.nodes]
    return Picture(tree.width, tree.height).svg("".join(edges + nodes))


def _trees(trace: Trace, lang: str) -> list[dict[str, str]]:
    """One for each round. The last is drawn first, as it matters most."""
    parts, room = rounds(trace), MAX_TREE_NODES
    trees = [{"svg": "", "note": translator(lang)("This round's tree is left out.", "本轮的树未画出。")}] * len(parts)
    for number in (len(parts) - 1, *range(len(parts) - 1)):
        if room > 0:
            tree = Tree(trace, parts[number])
            trees[number], room = {"svg": _tree(tree), "note": say(tree.note(), lang)}, room - max(20, len(tree.nodes))
    return trees


def _portrait(node: Node) -> str:
    return drawings.portrait(node).svg() if node.look else ""


def _run(title: str, trace: Trace, most: int, lang: str, trees: bool) -> dict[str, Any]:
    notes = [say(note, lang) for note in trace.notes]
    if len(trace.steps) > most + 1:
        trace = replace(trace, steps=trace.steps[: most + 1])
        notes.append(translator(lang)("The player has the first {:,} steps.", "播放器只含前 {:,} 步。").format(most))
    steps = [
        vars(step)
        | {
            "caption": say(step.caption, lang),
            "rows": [(name, at, row and (row[0], [say(cell, lang) for cell in row[1]])) for name, at, row in step.rows],
            "record": (step.record or {}).get("step"),
        }
        for step in trace.steps
    ]
    in_hand = list(dict.fromkeys(step.focus for step in trace.steps if step.focus is not None))
    last = max((node for step in trace.steps for node, _, _ in step.nodes), default=-1)
    tables = {
        name: {"title": say(title, lang), "columns": [say(column, lang) for column in columns], "down": down}
        for name, (title, columns, down, _) in trace.tables.items()
    }
    return {
        "title": title,
        "notes": [say(trace.rule, lang), *notes],
        "steps": steps,
        "names": [node.name for node in trace.nodes[: last + 1]],
        "portraits": {node: _portrait(trace.nodes[node]) for node in in_hand[:MAX_PORTRAITS] + in_hand[-1:]},
        "tables": tables,
        "trees": _trees(trace, lang) if trees and trace.edges else [],
        "scene": trace.scene and drawings.draw(trace.scene).svg(),
        "solution": [{"move": say(m, lang), "name": n.name, "portrait": _portrait(n)} for m, n in trace.solution],
    }


def markup(instances: Mapping[str, Mapping[str, Trace]], lang: str, trees: bool = True) -> str:
    """The player's HTML, for the traces of each instance by their titles. It needs CSS and JS."""
    most = ALL_STEPS // sum(map(len, instances.values()))
    groups = [[_run(*titled, most, lang, trees) for titled in traces.items()] for traces in instances.values()]
    styles = {mark: {"words": say(words, lang), **style} for mark, (words, style) in MARKS.items()}
    text = json.dumps({"groups": groups, "marks": styles}, ensure_ascii=False, separators=(",", ":"))
    return jinja2.Template((HERE / "player.html").read_text("utf-8"), autoescape=True).render(
        t=translator(lang),
        instances=list(instances),
        data=base64.b64encode(gzip.compress(text.encode(errors="replace"), 5, mtime=0)).decode(),
        glyphs="".join(sorted(set(fonts.CHINESE.findall(text)))),  # the page embeds those that it can see
    )


@dataclass(repr=False)
class Player:
    """A page of its own, which also shows itself in a notebook: `Player({"A*": result.trace})`."""

    traces: Mapping[str, Trace]
    lang: str = "en"

    def html(self) -> str:
        body = markup({"": self.traces}, self.lang)
        css = f'{fonts.font_face(body)} body {{ font: 15px/1.5 "{fonts.FAMILY}", system-ui, sans-serif; }} {CSS}'
        return f'<!doctype html><meta charset="utf-8"><style>{css}</style>{body}<script>{JS}</script>'

    def _repr_html_(self) -> str:
        return f'<iframe srcdoc="{escape(self.html())}" style="width:100%;height:820px;border:0"></iframe>'

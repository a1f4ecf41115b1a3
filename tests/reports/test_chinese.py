"""What is stored in English has its Chinese. These tests read the source, so a new or reworded text fails them."""

import ast
import re
from pathlib import Path

import pytest
import yaml

from reports import chinese, terminal

ROOT = Path(__file__).parents[2]
STORED_ERRORS = {"Unsuitable", "BadSolution", "Lost"}
RUN_TIME = re.compile(r"search/(formulation|\w+/(problem|solving|engine/\w+))\.py")  # an InputError here ends a run
GIVE_OPTIMA = {"known_optimum", "least_cost", "optimum", "_optima"}


def texts(node):
    """The literal texts that an expression can be, with X for each value put into them."""
    match node:
        case ast.Constant(str(text)):
            yield text
        case ast.JoinedStr(parts):
            text = "".join(part.value if isinstance(part, ast.Constant) else "X" for part in parts)
            yield re.sub(r"(?<=\.) ?X$", "", text)  # a hint, which is found where it is written
        case ast.IfExp():
            yield from texts(node.body)
            yield from texts(node.orelse)


def stored_texts(path):
    errors = STORED_ERRORS | ({"InputError"} if RUN_TIME.fullmatch(path.as_posix()) else set())
    for node in ast.walk(ast.parse((ROOT / path).read_text("utf-8"))):
        match node:
            case ast.Call(ast.Name(name), [*_, message]) if name in errors:
                yield from texts(message)
            case ast.Assign([ast.Name("hint")], hint) if "InputError" in errors or path.name == "puzzle.py":
                yield from texts(hint)
            case ast.FunctionDef("unsolvable"):
                yield from (text for n in ast.walk(node) if isinstance(n, ast.Return) for text in texts(n.value))
            case ast.FunctionDef(name) if name in GIVE_OPTIMA:
                pairs = [n for n in ast.walk(node) if isinstance(n, ast.Tuple) and len(n.elts) == 2]
                yield from (text for pair in pairs for text in texts(pair.elts[1]))
            case ast.Call(ast.Name("optimum_facts"), [ast.Tuple([_, source]), *_]):
                yield from texts(source)
            case ast.Dict(keys, values):
                sources = [v for k, v in zip(keys, values, strict=True) if "optimal_source" in texts(k)]
                yield from (text for source in sources for text in texts(source))


def test_our_messages_and_the_sources_of_optima():
    paths = [path.relative_to(ROOT) for folder in ("search", "experiments") for path in (ROOT / folder).rglob("*.py")]
    found = {s for path in paths for text in stored_texts(path) for s in chinese.SENTENCE_END.split(text.strip()) if s}
    assert {"distance table", "Use annealing or memetic.", "Do predecessors and successors agree?"} <= found
    missing = sorted(sentence for sentence in found if chinese.shown(sentence, "zh") == sentence)
    assert not missing, "Add these to reports/assets/chinese.yaml:\n" + "\n".join(missing)


@pytest.mark.parametrize("path", sorted((ROOT / "conf" / "experiment").glob("*.yaml")), ids=lambda path: path.stem)
def test_the_title_of_a_ready_experiment(path):
    title = yaml.safe_load(path.read_text("utf-8"))["title"]
    assert chinese.shown(title, "zh") != title


def test_users_text_stays_and_ours_is_translated(results_of, capsys):
    rows = [
        {"configuration": "a", "status": "error", "message": "Step 2, '{x}', is not a move from 'A'. Mine."},
        {"configuration": "b", "status": "error", "message": "Traceback\nValueError: Oh. No."},
    ]
    skipped = ["jps octile on puzzle: jps needs a grid with 8 neighbours and one cost for every cell."]
    terminal.show(results_of(rows, skipped=skipped, title="My lab. Part 2"), "zh")
    printed = capsys.readouterr().out
    assert "第 2 步的 '{x}' 不是 'A' 的合法动作。Mine." in printed
    assert "已跳过： jps octile（puzzle）：jps 需要八邻域" in printed
    assert "ValueError: Oh. No." in printed
    assert "My lab. Part 2" in printed

import pytest

import search
import search.andor.strategies
from search.andor.problems import explicit, hanoi
from search.andor.problems.explicit import AndOrGraph

CLEAN = """
start: no
primitive: [007, 目标]
nodes:
  no: {or: {on: 2, X: 1}}
  on: {AND: [007, 目标, 007]}
  X:
h: {X: inf}
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_names_stay_as_typed(tmp_path, encoding):
    (path := tmp_path / "graph.yaml").write_text(CLEAN, encoding, newline="\r\n")
    result = search.solve(explicit.instances(None, 0, file=path)[0].problem, "aostar")
    assert (result.cost, result.steps, result.order) == (5, ["007", "目标", "007"], ["no", "on"])


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("nodes: {S: {or: {A: -1}}}", "line 2: the cost -1 is negative"),
        ("nodes: {S: {or: {A: 1,5}}}", "line 2: the edge to '5' has no cost"),
        ("nodes: {S: {or: [A], and: [B]}}", "line 2: .*not both"),
        ("nodes: {S: {xor: [A]}}", "line 2: Unknown key 'xor'"),
        ("nodes: {S: [A]}", "line 2: expected the keys and, or"),
        ("nodes: {S: {or: 'A, B'}}", "line 2: children are a list"),
        ("nodes: {s: {or: [A]}}", "line 1: Unknown node 'S'"),
        ("nodes: {S: {or: [A]}}\nh: {B: 1}", "line 3: Unknown node 'B'"),
        ("nodes: {S: {or: [A]}}\nprimitive: [S]", "line 3: 'S' is primitive"),
        ("nodes: {S: {or: [A]}}\nprimitive: A, B", "line 3: put the primitives in brackets"),
        ("nodes: {S: {or: [goal]}}\nprimitive: [gaol]", "line 3: .*Unknown leaf 'gaol'. Did you mean 'goal'"),
        ("nodes: {S: {and: [t1, t2]}}\nprimitive:\n- t1\n- T2", "line 5: .*'T2'. Did you mean 't2'"),
        ("nodes: {S: {or: [goal]}}\nprimitive: goal\nh: {gaol: 1}", "line 4: .*'gaol'. Did you mean 'goal'"),
        ("nodes: [S]", "line 2: nodes is a mapping"),
        ("", "'nodes:' is missing"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, rest, message):
    (path := tmp_path / "graph.yaml").write_text(f"start: S\n{rest}\n")
    with pytest.raises(search.InputError, match=f"graph.yaml.*{message}"):
        AndOrGraph.read(path)


def test_the_start_may_be_a_primitive_that_no_node_names(tmp_path):
    (path := tmp_path / "graph.yaml").write_text("start: t\nprimitive: [t]\nnodes: {}\nh: {t: 0}\n")
    assert search.solve(AndOrGraph.read(path), "aostar").cost == 0


@pytest.mark.parametrize("settings", [{"size": 0}, {"cost": "min"}, {"sharing": 2}, {"file": "no such example"}])
def test_bad_settings_are_refused_at_once(settings):
    with pytest.raises(search.InputError):
        explicit.instances(1, 0, **settings)


@pytest.mark.parametrize("cost", ["sum", "max"])
def test_hanoi_meets_its_formula(cost):
    (instance,) = hanoi.instances(None, 0, size=6, cost=cost)
    assert search.solve(instance.problem, "aostar").cost == instance.published

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import search
from search import Graph, Grid, InputError, Puzzle
from search.answers import check_answer

BOARD = Puzzle("283104765", goal="123804765")


@pytest.mark.parametrize(
    "answer",
    ["S B A B G", "s, b, a, b", "SBABG", "S->B->A->B", "S → B → A → B → G", "S-B-A-B", "S，B、A；B。",
     "['S', 'B', 'A', 'B']", "S(0) B(3) A(5) B(2)", "S (g=0, h=0) → B（f=3） → A (f=5) → B",
     "# mine\n1. S\n2. B\n3. A\n4. B\n", list("SBAB")],
)  # fmt: skip
def test_names_as_people_type_them(answer):
    assert check_answer(Graph("reopening"), "astar", answer=answer).right


@pytest.mark.parametrize(
    ("problem", "answer"),
    [
        (Graph("romania"), "Arad Sibiu Rimnicu Vilcea Fagaras Pitesti"),
        (BOARD, "283104765,203184765,023184765,123084765"),
        (BOARD, "283/1_4/765 2_3/184/765 _23/184/765 123/_84/765"),
        (BOARD, "2 8 3\n1 0 4\n7 6 5\n\n2 0 3\n1 8 4\n7 6 5\n\n0 2 3\n1 8 4\n7 6 5\n\n1 2 3\n0 8 4\n7 6 5"),
        (
            BOARD,
            "[[2,8,3],[1,0,4],[7,6,5]] [[2,0,3],[1,8,4],[7,6,5]] [[0,2,3],[1,8,4],[7,6,5]] [[1,2,3],[0,8,4],[7,6,5]]",
        ),
        (Grid(["S.#", "#.G"]), "(0, 0), (1, 0), (1, 1)"),
        (Grid(["S.#", "#.G"]), "0,0 1,0 1,1 2,1"),
        (search.Queens(1), "() (1,)"),
    ],
)
def test_states_as_people_type_them(problem, answer):
    assert check_answer(problem, "astar", answer=answer).right


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_an_answer_in_a_file(tmp_path, encoding):
    (path := tmp_path / "mine.txt").write_bytes("武汉\r\n郑州\r\n石家庄\r\n".encode(encoding))
    roads = Graph([("武汉", "郑州"), ("郑州", "石家庄"), ("石家庄", "北京")], "武汉", "北京")
    assert check_answer(roads, "bfs", answer=str(path)).right


def test_the_first_wrong_step_with_open_and_the_reason():
    check = check_answer(Graph("reopening"), "astar", answer="S B A G")
    assert (check.step, check.given, check.expected, check.conventions) == (4, "G", "B", [{"reopen": False}])
    assert check.open == [["B", "A", 2, 0, 2], ["G", "B", 6, 0, 6]]
    assert "G (g=6 h=0 f=6) is number 2 in OPEN" in check.text()
    assert "convention.reopen=false" in check.text("zh")


@pytest.mark.parametrize(
    ("answer", "step", "words"),
    [("S S", 2, "taken already"), ("S G", 2, "not in OPEN yet"), ("S Z", 2, "No state"), ("S", 2, "stops"),
     ("S B A B G A", 6, "has ended")],
)  # fmt: skip
def test_each_kind_of_mistake(answer, step, words):
    check = check_answer(Graph("reopening"), "astar", answer=answer)
    assert (check.right, check.step, check.conventions) == (False, step, [])
    assert words in check.text()


def test_nodes_at_the_depth_limit_may_be_left_out():
    tree = Graph([("S", "A"), ("S", "G")], "S", "G")
    assert all(
        check_answer(tree, "bounded_dfs", depth_limit=1, answer=answer).right for answer in ("S A G", "S G", "S")
    )


def test_rounds_with_or_without_the_nodes_at_the_limit():
    line = Graph([("S", "A"), ("A", "G")], "S", "G")
    verdicts = [check_answer(line, "iddfs", answer=answer).right for answer in ("S S A S A G", "S S A", "S A G")]
    assert verdicts == [True, True, False]


def test_an_unknown_number_is_not_split_into_digits():
    assert check_answer(Graph([(1, 2), (2, 3)], 1, 3), "bfs", answer="1 23").given == "23"


@settings(max_examples=4)
@given(st.permutations("LURD"), st.sampled_from(["remove", "generate"]))
def test_the_conventions_that_are_named_give_the_answer(order, goal_test):
    def taken(convention):
        return [row["node"] for row in search.solve(BOARD, "bfs", convention=convention, trace=True).trace.records]

    answer = taken({"order": "".join(order), "goal_test": goal_test})
    check = check_answer(BOARD, "bfs", answer=answer)
    assert all(taken(convention) == answer for convention in ([{}] if check.right else check.conventions))
    assert check.right or check.conventions


@pytest.mark.parametrize(
    ("answer", "words"), [(" ", "empty"), ("lost.txt", "cannot be read"), ("S " * 20_001, "20,000")], ids=len
)
def test_bad_answers(answer, words):
    with pytest.raises(InputError, match=words):
        check_answer(Graph("reopening"), "astar", answer=answer)

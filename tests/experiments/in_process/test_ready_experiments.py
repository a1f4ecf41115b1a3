import pytest


@pytest.mark.parametrize(
    ("name", "refuted"),
    [
        ("admissibility", {"admissible", "consistent"}),
        ("bfs_shortest", {"dfs_shortest"}),
        ("heuristics", set()),
        ("textbook_table", set()),
        ("weighted_tradeoff", set()),
    ],
)
def test_each_shows_what_it_is_for(sweep, name, refuted):
    found = sweep(f"experiment={name} instances=4")
    assert set(found.column("status")) == {"solved"} and not found.plan.skipped
    assert {verdict.claim for verdict in found.verdicts if verdict.verdict == "refuted"} == refuted
    assert "undecided" not in {verdict.verdict for verdict in found.verdicts}


def test_lecture_gives_the_lectures_answers(sweep):
    found = sweep("experiment=lecture")

    def answers(dataset, strategy, column="cost"):
        return [
            row.get(column) for row in found.rows if dataset in row["dataset"] and row["label"].split()[0] == strategy
        ]

    assert not found.plan.skipped and "error" not in found.column("status")
    assert answers("813204765", "bfs") == [4]
    assert answers("283104765", "bfs", "expanded")[1:] == [25, 16]
    assert found["admissible", "misplaced_with_blank"].verdict == "refuted"
    assert answers("283164705", "bfs", "expanded") == [45, 26]
    assert answers("125340678", "bfs", "expanded") == [10, 5]
    assert answers("867254301", "astar") == [31]
    assert answers("134802765", "astar") == [None, 4]
    assert answers("13 14 15 12", "astar") == [1]
    assert answers("maze", "bfs", "steps") == [["S0", "S4", "S5", "S8", "S9", "Sg"]]
    assert answers("family_tree", "bfs", "steps") == [["A", "B2", "E1"]]
    assert (answers("roads", "ucs"), answers("roads", "bfs")) == ([8], [9])
    assert answers("reopening", "astar") == [5, 6]
    assert answers("cheaper_way", "ucs") == answers("shallower_way", "bounded_dfs") == [3]
    assert answers("early_goal", "ucs") == [2, 5]
    assert answers("terrain", "ucs") == [4]
    assert answers("hanoi", "bfs") == [3, 3, 7, 5]
    assert answers("river", "bfs") == [7, 11]
    assert answers("queens", "backtracking") == [8]
    assert answers("pruning", "andor_bfs", "expanded") == [4]
    assert answers("costs", "aostar") == [8, 7]
    assert answers("hope_tree", "aostar") == [9]
    assert answers("cutoff", "alphabeta", "evaluated") == [3]
    assert answers("tictactoe", "alphabeta", "value") == [1, 0]
    assert answers("function", "genetic", "steps") == [[31]]

"""Users' own game strategies, and the games of other courses."""

import runpy
from pathlib import Path
from types import ModuleType, SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import search
from search import GameTree, InputError, TicTacToe, solve
from search.errors import BadSolution
from search.games import judge
from search.games.courses.cs50 import CS50Game

HERE = Path(__file__).parent
code = SimpleNamespace(**runpy.run_path(str(HERE / "course_code.py")))
trees = st.lists(
    st.recursive(st.integers(-3, 3), lambda t: st.lists(t, min_size=1, max_size=3)), min_size=1, max_size=3
)


def board_module(changes=""):
    module = ModuleType("board")
    exec((HERE / "course_board.py").read_text() + changes, vars(module))
    return module


def work(result):
    return result.expanded, result.generated, result.evaluated


@settings(max_examples=40, deadline=None, derandomize=True)
@given(trees, st.sampled_from(["max", "min"]))
def test_each_style_has_our_answer_and_our_counts(tree, root):
    game = GameTree(tree, root)
    ours = solve(game, "minimax")
    for function in (code.negamax, code.minimax_search):
        theirs = solve(game, function)
        assert (theirs.value, theirs.move, theirs.exact, work(theirs)) == (ours.value, ours.move, True, work(ours))
    pruning = solve(game, code.alpha_beta_cutoff_search)
    assert (pruning.value, pruning.move, work(pruning)) == (None, ours.move, work(solve(game, "alphabeta")))


def test_the_leaves_are_kept_in_order():
    game = GameTree("textbook")
    leaves = solve(game, code.alpha_beta_cutoff_search).leaves
    assert [game.describe(leaf) for leaf in leaves] == ["3", "12", "8", "2", "14", "5", "2"]


@pytest.mark.parametrize("start", [".........", "XX.OO....", "X...O...X"])
def test_a_search_to_a_depth_is_scaled_and_counted_as_ours(start):
    game = TicTacToe(start)
    ours = solve(game, "minimax", depth_limit=3)
    theirs = solve(game, code.two_ahead, depth=3)
    assert (theirs.value, theirs.depth, theirs.exact, work(theirs)) == (ours.value, 3, False, work(ours))
    assert solve(game, code.alpha_beta_cutoff_search, d=2).move == ours.move


@pytest.mark.parametrize("counter", ["expanded", "evaluated"])
def test_budgets_stop_it_where_they_stop_ours(counter):
    result = solve(TicTacToe(), code.negamax, limits={counter: 50})
    assert (result.status, getattr(result, counter), result.move) == ("node_limit", 50, None)
    game = GameTree("textbook")
    needed = getattr(solve(game, "minimax"), counter)
    assert solve(game, code.negamax, limits={counter: needed}).status == "solved"
    assert solve(game, code.negamax, limits={counter: needed - 1}).status == "node_limit"
    assert solve(game, code.negamax, limits={"seconds": 0}).status == "timeout"


def test_a_search_that_it_calls_is_its_work():
    def wrapper(game, evaluation):
        search.report_counters(calls=1)
        return solve(game, "alphabeta").move

    result = solve(GameTree("textbook"), wrapper)
    assert (result.move, result.evaluated, result.own_counters) == (1, 7, {"calls": 1})


@pytest.mark.parametrize("answer", [None, 4, (1, 0), "1", (float("nan"), 1)])
def test_an_answer_that_is_no_move_is_refused(answer):
    with pytest.raises(BadSolution, match="legal move"):
        solve(GameTree("textbook"), lambda game, evaluation: answer)


@pytest.mark.parametrize("size", range(1, 8))
def test_a_game_in_aimas_style(size):
    game = code.Matches(size)
    ours = solve(game, "minimax")
    assert ours.value == solve(game, "alphabeta_tuned").value == (1 if size % 3 else -1)
    for function in (code.minimax_search, code.negamax):
        theirs = solve(game, function)
        assert (theirs.value, work(theirs)) == (ours.value, work(ours))


def test_an_evaluation_is_given_the_users_game_and_state():
    def lost_on_threes(game, state):
        assert isinstance(game, code.Matches)
        return 0.5 if state.heaps["only"] % 3 else -0.5

    result = solve(code.Matches(20), "alphabeta", lost_on_threes, depth_limit=1)
    assert (result.value, result.move) == (0.5, 2)
    assert solve(code.Matches(20), code.alpha_beta_cutoff_search, lost_on_threes, d=1).move == 2


def test_a_search_keeps_the_evaluation_that_it_brings():
    def brings(state, game, eval_fn=lambda state: -state.heaps["only"]):
        return code.alpha_beta_cutoff_search(state, game, 0, eval_fn)

    result = solve(code.Matches(20), brings)
    assert (result.move, result.exact, result.evaluated) == (2, False, 2)


def test_a_utility_that_ignores_its_player_gets_a_message():
    game = code.Matches()
    game.to_move = lambda state: {"A": "O", "B": "X"}[state.to_move]
    game.utility = lambda state, player: 1 if state.to_move == "A" else -1  # for X
    with pytest.raises(InputError, match="same for both players"):
        solve(game, "minimax")


def test_players_must_take_turns():
    game = code.Matches()
    game.to_move = lambda state: "A"
    with pytest.raises(InputError, match="take turns"):
        solve(game, "minimax")


@pytest.mark.parametrize(("start", "value"), [(".OX..OXOX", 1), ("XX.OO.X..", 1), ("X...O...X", 0), ("XO.XX.O..", -1)])
def test_a_game_in_cs50s_style(start, value):
    module = board_module()
    rule = module.actions
    game = CS50Game(module, start)
    ours = solve(game, "minimax")
    assert ours.value == value
    assert work(ours) == work(solve(TicTacToe(start), "minimax"))
    for problem in (game, TicTacToe(start)):
        theirs = solve(problem, module.minimax)
        assert dict(judge.solution(problem, None, None).moves)[theirs.move] == value
        assert work(theirs) == work(ours)
    assert module.actions is rule


def test_a_module_is_a_game():
    assert solve(board_module(), "alphabeta_tuned").value == 0


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ("def utility(board): return {X: -1, O: 1, None: 0}[winner(board)]", "must be for X"),
        ("def result(board, a): board[a[0]][a[1]] = player(board); return board", "deep copy"),
        ("del terminal", "needs these functions: terminal"),
    ],
)
def test_a_faulty_module_gets_a_message(changes, message):
    with pytest.raises(InputError, match=message):
        solve(board_module(changes), "alphabeta")


class ForX(search.Game):
    def __init__(self, start):
        self.start = start

    def successors(self, board):
        return TicTacToe().successors(board)

    def utility(self, board):
        return TicTacToe().utility(board) * (-1) ** (9 - board.count("."))


@pytest.mark.parametrize("start", [".OX..OXOX", ".........", "X........"])
def test_a_utility_for_x_gets_a_message(start):
    game = ForX(start)
    with pytest.raises(InputError, match="one named player"):
        solve(game, "alphabeta")
    game.trust_utility = True
    assert solve(game, "alphabeta", depth_limit=1).status == "solved"


def test_no_position_of_tic_tac_toe_is_taken_for_that():
    game = ForX("")
    game.utility = TicTacToe().utility
    level = {"X...O...."}
    while level:
        for state in level:
            search.catalog.prepare(game.at(state), "minimax", None, {})
        level = {child for state in level for _, child in game.successors(state)}

"""Connect Four beside bitbully and OpenSpiel, the strength of gomoku, and how AO* scales."""

import math
import time
from collections.abc import Iterator

import pyspiel
from bitbully import bitbully_core
from measuring import BEST, DATA, OTHER, SAME, Row, agree, best, duration, faster, within

import search
from search.games.match import play
from search.games.problems.gomoku.game import instances as gomoku_instances


def _bitbully(positions: list[str]) -> tuple[float, list[int]]:
    """Its faster driver. Its table is cleared between positions, off the clock, as ours starts empty too."""
    solver, timed = bitbully_core.BitBullyCore(), []
    for driver in (lambda board: solver.mtdf(board, 0), solver.nullWindow):
        seconds, scores = 0.0, []
        for moves in positions:
            board = bitbully_core.BoardCore()
            board.setBoard([int(column) - 1 for column in moves])
            solver.resetTranspositionTable()
            began = time.perf_counter()
            scores.append(driver(board))
            seconds += time.perf_counter() - began
        timed.append((seconds, scores))
    return min(timed)


def connect4() -> Iterator[Row]:
    totals = [0.0, 0.0]
    for file in sorted((DATA / "connect4").iterdir()):
        positions = file.read_text().split()[::2]
        games = [search.Connect4(moves) for moves in positions]
        ours, values = best(lambda: [search.solve(game, "alphabeta_tuned").value for game in games], 2)
        theirs, scores = _bitbully(positions)
        agree(values, scores)
        totals = [totals[0] + ours, totals[1] + theirs]
        yield faster(
            BEST, f"Connect Four, `{file.name}`, a position", "bitbully", ours / len(games), theirs / len(games), 1
        )
    yield faster(BEST, "Connect Four, all the positions", "bitbully", *totals, 1)


PLAYOUTS = 100_000


def mcts() -> Iterator[Row]:
    """UCT with one random playout from each new node, and no solver. OpenSpiel's c is for rewards from -1 to 1."""
    rules = pyspiel.load_game("connect_four")
    for name, moves in ("the empty board", ""), ("after 12 moves", "444443333526"):
        game = search.Connect4(moves)
        state = rules.new_initial_state()
        for column in moves:
            state.apply_action(int(column) - 1)
        evaluator = pyspiel.RandomRolloutEvaluator(1, 0)
        bot = pyspiel.MCTSBot(rules, evaluator, 2 * math.sqrt(2), PLAYOUTS, 2048, False, 0, False)
        ours, result = best(lambda: search.solve(game, "mcts", limits={"evaluated": PLAYOUTS}))
        theirs, root = best(lambda: bot.mcts_search(state))
        agree((result.evaluated, result.move), (root.explore_count, root.best_child().action + 1))
        yield faster(
            SAME, f"MCTS on Connect Four, {name}, a playout", "OpenSpiel", ours / PLAYOUTS, theirs / PLAYOUTS, 2
        )


EVALUATIONS = 30_000  # for a move: a small part of what a second gives


def gomoku() -> Iterator[Row]:
    """Fifty random openings of three stones, each played from both sides."""

    def deep(game: search.Game) -> str:
        return search.solve(game, "alphabeta_tuned", limits={"evaluated": EVALUATIONS}).move

    def shallow(game: search.Game) -> str:
        return search.solve(game, "alphabeta_tuned", depth_limit=2).move

    openings = [instance.problem for instance in gomoku_instances(50, 1, moves=3)]
    wins = sum(play(game, deep, shallow) == 1 for game in openings)
    wins += sum(play(game, shallow, deep) == -1 for game in openings)
    work = f"Gomoku, 100 games at {EVALUATIONS:,} evaluations a move"
    yield Row(OTHER, work, "depth 2", f"{wins} wins", f"{100 - wins} others", f"{wins}%", "90%", wins >= 90)

    middle = search.Gomoku("H8 I9 G9 I7 I8 G8 H10 H9 F8 I11")
    seconds, _ = best(lambda: deep(middle))
    yield within(f"Gomoku, a move of {EVALUATIONS:,} evaluations", "one second", seconds, 1, 1)


class Fan(search.AndOrProblem):
    """A binary tree in which every leaf is needed."""

    start = 1

    def __init__(self, size: int) -> None:
        self.size = size

    def reduce(self, n: int) -> tuple[str, list[int]]:
        return "and", [2 * n, 2 * n + 1]

    def is_primitive(self, n: int) -> bool:
        return 2 * n > self.size


def andor() -> Iterator[Row]:
    searching, calling = [], []
    for size in (100_000, 10_000):
        seconds, result = best(lambda: search.solve(Fan(size), "aostar"))
        searching.append(result.seconds / result.revised)
        calling.append(seconds / result.revised)
    for part, each in ("the search", searching), ("the whole call", calling):
        work, ratio = f"AO* on 100,000 nodes, {part}, for each revision", each[0] / each[1]
        yield Row(OTHER, work, "10,000 nodes", *map(duration, each), f"{ratio:.3g}x", "about 1x", ratio < 1.5)

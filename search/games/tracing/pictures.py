"""The positions that are drawn as boards. Any other is drawn as its `describe`."""

from typing import Any

from search.formulation import State
from search.games.game import Game
from search.games.problems.connect4 import Connect4
from search.games.problems.gomoku.game import Gomoku
from search.games.problems.tictactoe import TicTacToe
from search.tracing.record import MAX_SOLUTION, Node
from search.tracing.states import node_of, states_html
from search.words import Text, both

__all__ = ["line_of_play", "node_of", "states_html"]


@node_of.register
def _board(game: TicTacToe | Connect4, state: State) -> Node:
    rows = game.describe(state).replace(" ", "").split("\n")
    return Node("/".join(rows).replace(".", "_"), {"kind": "board", "rows": [row.replace(".", " ") for row in rows]})


@node_of.register
def _stones(game: Gomoku, state: State) -> Node:
    """Its name lists the stones, as the rows would be too long."""
    rows = state.split("\n")
    cells = [(mark, game.move_at(y, x)) for y, row in enumerate(rows) for x, mark in enumerate(row)]
    stones = {player: ",".join(move for mark, move in cells if mark == player) for player in "XO"}
    name = " ".join(f"{player}:{moves or '-'}" for player, moves in stones.items())
    return Node(name, {"kind": "board", "rows": [row.replace(".", " ") for row in rows]})


def line_of_play(game: Game, moves: list[Any]) -> list[tuple[Text, Node]]:
    """The start, and then each move with the position after it."""
    state = game.start
    line: list[tuple[Text, Node]] = [(both("start", "初始局面"), node_of(game, state))]
    for move in moves[:MAX_SOLUTION]:
        state = game.at(state).after([move])
        line.append((str(move), node_of(game, state)))
    return line

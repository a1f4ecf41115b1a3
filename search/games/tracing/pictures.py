"""The positions that are drawn as boards. Any other is drawn as its `describe`."""

from search.formulation import State
from search.games.problems.connect4 import Connect4
from search.games.problems.tictactoe import TicTacToe
from search.tracing.record import Node
from search.tracing.states import node_of, states_html

__all__ = ["node_of", "states_html"]


@node_of.register
def _board(game: TicTacToe | Connect4, state: State) -> Node:
    rows = game.describe(state).replace(" ", "").split("\n")
    return Node("/".join(rows).replace(".", "_"), {"kind": "board", "rows": [row.replace(".", " ") for row in rows]})

"""Classical AI search: `solve(problem, strategy, heuristic)`."""

# Importing a family's strategies registers them, and this order is the order in which they are listed.
# isort: off
import search.paths.strategies
import search.andor.strategies
import search.games.strategies
import search.local.strategies  # noqa: F401

# isort: on
from search.andor.problem import AndOrProblem
from search.andor.problems.explicit import AndOrGraph
from search.andor.problems.hanoi import HanoiReduction
from search.answers import check_answer
from search.api import solve
from search.budget import Limits
from search.catalog import STRATEGIES
from search.errors import InputError, Unsuitable
from search.games.game import Game
from search.games.problems.connect4 import Connect4
from search.games.problems.gomoku.game import Gomoku
from search.games.problems.nim import Nim
from search.games.problems.tictactoe import TicTacToe
from search.games.problems.tree import GameTree
from search.guarantees import guarantees
from search.local.problem import LocalProblem
from search.local.problems.function import Function
from search.metering import report_counters
from search.paths.arrays.heuristic import jit
from search.paths.arrays.problem import ArrayProblem
from search.paths.convention import Convention
from search.paths.problem import Problem
from search.paths.problems.graph.graph import Graph
from search.paths.problems.grid.grid import Grid
from search.paths.problems.grid.visiting import VisitAll
from search.paths.problems.hanoi import Hanoi
from search.paths.problems.river import Farmer, Missionaries
from search.paths.problems.sokoban import Sokoban
from search.paths.problems.tiles.puzzle import Puzzle
from search.result import Result, Status
from search.shared_problems import TSP, Queens

__version__ = "0.1.0"
__all__ = [
    "STRATEGIES",
    "TSP",
    "AndOrGraph",
    "AndOrProblem",
    "ArrayProblem",
    "Connect4",
    "Convention",
    "Farmer",
    "Function",
    "Game",
    "GameTree",
    "Gomoku",
    "Graph",
    "Grid",
    "Hanoi",
    "HanoiReduction",
    "InputError",
    "Limits",
    "LocalProblem",
    "Missionaries",
    "Nim",
    "Problem",
    "Puzzle",
    "Queens",
    "Result",
    "Sokoban",
    "Status",
    "TicTacToe",
    "Unsuitable",
    "VisitAll",
    "check_answer",
    "guarantees",
    "jit",
    "report_counters",
    "solve",
]

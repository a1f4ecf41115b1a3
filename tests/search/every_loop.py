"""Prints the answers and counters of small runs that go through every compiled loop. Other tests compare them."""

import search
from search import solve
from search.paths.problems.pancakes import Pancakes


class TakeAway(search.Game):
    start = 7

    def successors(self, n):
        return [(take, n - take) for take in (1, 2, 3) if take <= n]

    def utility(self, n):
        return -1


FIFTEEN = search.Puzzle("1 2 3 4 5 6 0 8 9 10 7 11 13 14 15 12")
WIDE = search.Puzzle([*range(1, 19), 0, 19, 21, 22, 23, 24, 20])
RUNS = [
    *((search.Graph("romania"), name) for name in "bfs dfs nearest beam astar idastar bidirectional".split()),
    *((search.Graph("romania"), name) for name in ("rbfs", "mm")),
    (FIFTEEN, "astar"),
    (FIFTEEN, "idastar"),
    (WIDE, "astar"),
    (search.Grid(["S...#...", "..#...#.", ".#..#..G"], neighbours=8), "astar"),
    (search.Grid(["S...#...", "..#...#.", ".#..#..G"], neighbours=8), "jps"),
    (search.Hanoi(3), "astar"),
    (search.Farmer(), "astar"),
    (search.Queens(5), "backtracking"),
    (Pancakes([3, 1, 5, 2, 4]), "idastar"),
    (search.TSP([(0, 0), (3, 1), (1, 4), (5, 5), (2, 2)]), "astar"),
    (search.TicTacToe("X...O.X.."), "alphabeta"),
    (search.Connect4("7422341735647741166133573473242566"), "alphabeta_tuned"),
    (search.Nim([2, 3]), "alphabeta_tuned"),
    (search.GameTree([[3, 5], [3, 1]]), "minimax"),
    (search.Gomoku("XXOOX/OOXXO/XXOOX/OOX../....."), "alphabeta_tuned"),
    (TakeAway(), "alphabeta"),
    (search.TicTacToe("X...O.X.."), "mcts"),
    (search.Queens(12), "hill_climbing"),
    (search.TSP("towns"), "annealing"),
    (search.TSP("towns"), "iterated"),
    (search.TSP("towns"), "memetic"),
    (search.Function(), "genetic"),
]


def answers():
    for problem, strategy in RUNS:
        result = solve(problem, strategy, limits={"evaluated": 600})
        found = [getattr(result, name, None) for name in ("actions", "value", "solution")]
        yield repr([strategy, result.status, result.expanded, result.generated, result.evaluated, *found])


if __name__ == "__main__":
    print(*answers(), sep="\n")

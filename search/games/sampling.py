"""Runs Monte Carlo tree search, and turns its tree into a result."""

from typing import NamedTuple

from search.budget import Limits
from search.costs import tidy
from search.games.engine.playouts import ROOT
from search.games.game import Game
from search.games.result import MoveValue, SampledResult
from search.games.tracing.playouts import PlayoutRecorder
from search.games.tree_searcher import TreeSearcher
from search.tracing.record import steps_to_keep


class Uct(NamedTuple):
    exploration: float


def run(game: Game, plan: Uct, limits: Limits, seed: int, trace: bool | int) -> SampledResult:
    searcher = TreeSearcher(game, plan.exploration, limits, seed)
    recorder = PlayoutRecorder(searcher, steps_to_keep(trace)) if trace else None
    searcher.watcher = recorder
    counters = searcher.counters
    result = SampledResult(
        status=searcher.run(),
        problem=game,
        seconds=searcher.budget.elapsed,
        expanded=counters.expanded,
        generated=counters.generated,
        evaluated=counters.evaluated,
        peak_stored=counters.size,
        passes=1,
    )
    line = searcher.most_visited_line()
    if counters.evaluated:
        branches = searcher.branches(ROOT, game.start)
        untried = searcher.nodes["moves"][ROOT] - len(branches)
        result.value = tidy(game.sign * (line[0].mean if line else counters.reward))
        result.exact = False
        result.visits = [branch.visits for branch in branches] + [0] * untried
        moves = [branch.move for branch in line]
        result.find_line = lambda length: moves[:length]
        result.find_values = lambda: {
            branch.move: MoveValue(tidy(game.sign * branch.mean), exact=False, visits=branch.visits)
            for branch in branches
        }
    if recorder:
        result.trace = recorder.finish(line)
    return result

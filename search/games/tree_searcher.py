"""The Python side of Monte Carlo tree search: it makes room, minds the budget, and reads the answer from the tree."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from search.budget import Budget, Limits, OutOfBudget
from search.compiled import enlarged
from search.compiled.cpython import Addresses
from search.formulation import State
from search.games.engine.interpreted import interpret
from search.games.engine.playouts import NO_NODE, NODE, ROOT, Counters, Options, TreeSearch
from search.games.game import Game, candidate_moves
from search.games.monte_carlo import advance
from search.games.rules import position_type
from search.result import Status
from search.rng import seeded

USUAL_PLAYOUTS = 10_000
FIRST_NODES = 1024


class Branch(NamedTuple):
    """A move that is in the tree. `mean` is its mean reward, for the player who makes it."""

    node: int
    move: Any
    state: State
    visits: int
    mean: float


class TreeSearcher:
    """One run. A typed `limits.seconds` replaces the default number of playouts."""

    def __init__(self, game: Game, exploration: float, limits: Limits, seed: int) -> None:
        self.game = game
        self.addresses = Addresses()
        self.encoding = game.compile() or interpret(game, self.addresses)
        self.rng = seeded(seed)
        self.spare = 3 * self.encoding.widest  # positions for one expansion and one playout
        self.nodes = np.zeros(FIRST_NODES + self.spare, NODE)
        self.nodes["parent"][ROOT] = NO_NODE
        self.positions = np.empty(len(self.nodes), position_type(self.encoding.fields, "f8"))
        self.positions[ROOT] = (*self.encoding.encode(game.start), 0)
        self.counters = Counters()
        self.counters.size = 1
        self.counters.generated = 1
        self.counters.lowest = math.inf
        self.counters.highest = -math.inf
        self.watcher: Callable[[], None] | None = None  # is called after each playout
        self.clocked = limits.evaluated is None and limits.seconds is not None
        self.budget = Budget(limits)
        if limits.evaluated is None and not self.clocked:
            self.budget.evaluated = USUAL_PLAYOUTS
        self.options = Options(
            exploration=float(exploration),
            wins_only=bool(game.wins_only),
            widest=self.encoding.widest,
            max_expanded=self.budget.expanded,
        )
        self._make_search()

    def _make_search(self) -> None:
        self.search = TreeSearch(
            rules=self.encoding.rules,
            narrowed=self.encoding.narrowed or self.encoding.rules,
            nodes=self.nodes,
            positions=self.positions,
            rng=self.rng,
            options=self.options,
            counters=self.counters,
            room=len(self.nodes) - self.spare,
        )

    def run(self) -> Status:
        try:
            self._play_out()
        except OutOfBudget as stop:
            if not (self.clocked and stop.status == Status.TIMEOUT):
                return stop.status
        return Status.SOLVED if self.counters.evaluated else Status.NODE_LIMIT

    def _play_out(self) -> None:
        counters = self.counters
        steps = 1
        while counters.evaluated < self.budget.evaluated:
            if counters.evaluated:
                steps = self.budget.next_slice(steps, 1 if self.watcher else 1 << 20)
            if counters.expanded >= self.budget.expanded:
                raise OutOfBudget(Status.NODE_LIMIT)
            if counters.size > self.search.room:
                self._make_room()
            counters.steps_left = min(steps, self.budget.evaluated - counters.evaluated)
            advance(self.search)
            if self.watcher:
                self.watcher()

    def _make_room(self) -> None:
        size = 2 * len(self.nodes)
        self.budget.reserve(size * (self.nodes.itemsize + self.positions.itemsize))
        self.nodes = enlarged(self.nodes, size)
        self.positions = enlarged(self.positions, size)
        self._make_search()

    def branches(self, node: int, state: State) -> list[Branch]:
        """The node's children in the tree, in the game's order of moves."""
        first, tried = self.nodes[node][["first", "tried"]].item()
        moves = candidate_moves(self.game, state) if tried else []
        children = self.nodes[first : first + tried][["place", "visits", "total"]].tolist()
        found = {}
        for child, (place, visits, total) in enumerate(children, first):
            move, after = moves[place - first]
            found[place] = Branch(child, move, after, visits, total / visits)
        return [found[place] for place in sorted(found)]

    def most_visited_line(self) -> list[Branch]:
        """Of moves with as many visits, the one with the best mean."""
        line = []
        branches = self.branches(ROOT, self.game.start)
        while branches:
            best = max(branches, key=lambda branch: (branch.visits, branch.mean))
            line.append(best)
            branches = self.branches(best.node, best.state)
        return line

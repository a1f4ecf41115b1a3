"""The Python side of the alpha-beta loop: it makes room, minds the budget, and runs one pass after another."""

import math
from typing import Any, Protocol

import numpy as np

from search.budget import Budget, Limits, OutOfBudget
from search.compiled import enlarged, zeroed
from search.compiled.cpython import Addresses
from search.games.alpha_beta import FINISHED, NODE_LIMIT, advance
from search.games.engine.interpreted import PythonEvaluation, interpret
from search.games.engine.state import NEW_PASS, NO_DEPTH_LIMIT, Counters, GameSearch, Options, frame_type
from search.games.engine.table import entry_type, move_entries
from search.games.game import Evaluation, Game, State, checked_value
from search.games.rules import Builtin, Even, position_type
from search.heuristics import zero
from search.result import Status

FIRST_ENTRIES, MAX_ENTRIES = 2**12, 2**24


class Watcher(Protocol):
    def begin(self) -> None:
        """The root's frame is ready for a pass."""

    def __call__(self, event: int) -> None:
        """The loop has paused, after one node at most."""


class Searcher:
    """One run. Its table lasts from pass to pass, and no longer."""

    def __init__(
        self, game: Game, evaluation: Evaluation, limits: Limits, prune: bool, ordering: bool, table: bool
    ) -> None:
        self.game = game
        self.prune = prune
        self.ordering = ordering
        self.addresses = Addresses()
        compiled = game.compile()
        self.encoding = compiled or interpret(game, self.addresses)
        self.evaluator = self._evaluator(evaluation, bool(compiled))
        self.blind = evaluation is zero
        self.in_python = not compiled or isinstance(self.evaluator, PythonEvaluation)
        self.whole = self.encoding.whole and not self.in_python
        self.infinity = 32_000 if self.whole else math.inf
        value_type = "i8" if self.whole else "f8"
        widest = self.encoding.widest
        self.frames = np.empty(64, frame_type(value_type))
        self.positions = np.empty(64 * min(widest, 16) + widest, position_type(self.encoding.fields, value_type))
        self.table = zeroed(FIRST_ENTRIES * table, entry_type("i2" if self.whole else "f8"))
        self.counters = Counters()
        self.passes = 0
        self.watcher: Watcher | None = None
        self.budget = Budget(limits)

    def _evaluator(self, evaluation: Evaluation, compiled: bool) -> Any:
        if evaluation is zero:
            return Even()
        if isinstance(evaluation, Builtin) and compiled:
            return evaluation.evaluator
        game = self.game

        def evaluate(place: int, _: int) -> float:
            state = self.state_at(place)
            return checked_value(evaluation(game, state), "evaluation", state)

        return PythonEvaluation(self.addresses.of(evaluate))

    def state_at(self, place: int) -> State:
        return self.encoding.decode(self.positions[place])

    def aim(self, state: State, depth_limit: int | None = None, expert: bool = False) -> None:
        """Say what the next passes search."""
        self.options = Options(
            prune=self.prune,
            ordering=self.ordering,
            expert=expert,
            depth_limit=NO_DEPTH_LIMIT if depth_limit is None else depth_limit,
            scale=1 if depth_limit is None else self.game.win_scale,
            infinity=self.infinity,
            max_expanded=self.budget.expanded,
            max_evaluated=self.budget.evaluated,
        )
        self.rules = self.encoding.rules
        if depth_limit is not None:
            self.rules = self.encoding.narrowed or self.rules
        self.positions[0] = (*self.encoding.encode(state), 0)
        self._make_search()

    def _make_search(self) -> None:
        self.search = GameSearch(
            rules=self.rules,
            evaluation=self.evaluator,
            frames=self.frames,
            positions=self.positions,
            table=self.table,
            options=self.options,
            counters=self.counters,
            room=len(self.positions) - self.encoding.widest,
        )

    def value(self, alpha: float = -math.inf, beta: float = math.inf) -> float:
        """One pass. A result at or beyond alpha or beta is only a bound."""
        counters = self.counters
        counters.ply = NEW_PASS
        counters.alpha = alpha
        counters.beta = beta
        self.passes += 1
        if self.watcher:
            counters.steps_left = 0
            advance(self.search)
            self.watcher.begin()
        steps = first = 1 if self.in_python else 1 << 14
        while True:
            counters.steps_left = 1 if self.watcher else steps
            event = advance(self.search)
            if self.watcher:
                self.watcher(event)
            if event == NODE_LIMIT:
                raise OutOfBudget(Status.NODE_LIMIT)
            if event == FINISHED:
                return counters.value
            self._make_room()
            steps = self.budget.next_slice(steps, first if self.watcher else first << 10)

    def _make_room(self) -> None:
        ply = self.counters.ply
        if ply + 1 == len(self.frames):
            self.frames = enlarged(self.frames, 2 * len(self.frames))
        if self.frames[ply]["first"] > self.search.room:
            self.positions = enlarged(self.positions, 2 * len(self.positions))
        self.budget.reserve(self.frames.nbytes + self.positions.nbytes)
        if self.counters.stores > len(self.table):
            self._grow_table()
        self._make_search()

    def _grow_table(self) -> None:
        """The table grows with the search, as clearing a large one takes time."""
        self.counters.stores = 0
        size = 8 * len(self.table)
        if size <= MAX_ENTRIES and 2 * size * self.table.itemsize <= self.budget.bytes:
            larger = zeroed(size, self.table.dtype)
            move_entries(self.table, larger)
            self.table = larger

    def best_child(self) -> int:
        """Which of the root's moves gave the value of the last pass."""
        return int(self.frames[0]["best"]) - 1

    def empty_table(self) -> None:
        self.table = zeroed(min(len(self.table), FIRST_ENTRIES), self.table.dtype)
        self.counters.stores = 0

    def forget_values(self) -> None:
        """Keep only the best moves, to try them first."""
        self.table["depth"] = -1

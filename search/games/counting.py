"""Counts the work of a user's game strategy: the positions whose moves it lists, and the leaves that it evaluates."""

from collections.abc import Callable
from typing import Any

from search.budget import Budget, Limits, OutOfBudget
from search.catalog import Run
from search.formulation import State
from search.games.game import Evaluation, Game, checked_value, moves_to_try
from search.metering import BaseMeter, plain, with_methods
from search.result import Status

MAX_KEPT = 100_000  # leaves
NOTHING = object()

Estimate = Callable[..., float]
Ask = Callable[["Meter", Game, Estimate], Any]  # calls a user's function, given the counted game and evaluation


class Meter(BaseMeter):
    """Listing a position's moves may only be a test for the end of the game.

    So it counts as an expansion once the strategy goes on to another position, and not if it evaluates this one.
    """

    def __init__(self, budget: Budget) -> None:
        super().__init__(budget)
        self.expanded = 0
        self.evaluated = 0
        self.leaves: list[State] = []
        self.estimated = False  # whether it has evaluated a position where the game goes on
        self.own_estimates = False  # whether it has used an evaluation that it was not given
        self._listed: State = NOTHING

    def counted(self, game: Game, depth_limit: int | None) -> Game:
        """A copy of the game whose rules count. Under a depth limit, it has scaled utilities and only candidates."""
        scale = 1 if depth_limit is None else game.win_scale

        def successors(this: Game, state: State) -> list[tuple[Any, State]]:
            return self.list_moves(lambda: moves_to_try(game, state, depth_limit), state)

        def utility(this: Game, state: State) -> float:
            return scale * self.evaluate(lambda: game.utility(state), state)

        methods = {"successors": successors, "utility": utility, "win_scale": game.win_scale / scale}
        counted = with_methods(game, methods)
        vars(counted)["trust_utility"] = True  # for the searches that the strategy calls from later positions
        return counted

    def counted_evaluation(self, game: Game, evaluation: Evaluation) -> Estimate:
        """It answers to evaluation(state), and to evaluation(game, state)."""

        def estimate(*arguments: Any) -> float:
            state = arguments[-1]
            self.estimated |= self.counting
            return checked_value(self.evaluate(lambda: evaluation(game, state), state), "evaluation", state)

        return estimate

    def counted_own_evaluation(self, evaluation: Estimate) -> Estimate:
        """For one that the strategy brings with it, whose first parameter is the state."""

        def estimate(state: State, *arguments: Any) -> float:
            self.estimated = self.own_estimates = True
            return self.evaluate(lambda: evaluation(state, *arguments), state)

        return estimate

    def list_moves(self, rule: Callable[[], Any], state: State) -> Any:
        """Call the rule that lists this position's moves, and count it."""
        moves = self.uncounted(rule)
        if self.counting:
            self.go_to(state)
            self._listed = state if moves else NOTHING
        return moves

    def evaluate(self, rule: Callable[[], Any], state: State) -> Any:
        """Call the rule that gives this position's value, and count it."""
        if self.counting:
            self.go_to(state)
            self._listed = NOTHING
            if self.evaluated >= self.budget.evaluated:
                raise OutOfBudget(Status.NODE_LIMIT)
            self.evaluated += 1
            if len(self.leaves) < MAX_KEPT:
                self.leaves.append(state)
        return self.uncounted(rule)

    def go_to(self, state: State = NOTHING) -> None:
        """The strategy turns to this position or, with none, has finished."""
        self.budget.check(self.budget.elapsed)
        if self._listed is NOTHING or self._listed is state:
            return
        if self.expanded >= self.budget.expanded:
            raise OutOfBudget(Status.NODE_LIMIT)
        self.expanded += 1
        self._listed = NOTHING

    def __call__(self, run: Run, problem: Any, limits: Limits) -> Any:
        if not self.counting:
            return run(plain(problem), limits)
        self.go_to()
        left = self.within_budget(limits, expanded=self.expanded, evaluated=self.evaluated)
        result = self.uncounted(run, plain(problem), left)
        self.expanded += result.expanded or 0
        self.evaluated += result.evaluated or 0
        self.estimated |= not getattr(result, "exact", True)
        spent = self.expanded >= self.budget.expanded or self.evaluated >= self.budget.evaluated
        if result.status == Status.NODE_LIMIT and spent:
            raise OutOfBudget(Status.NODE_LIMIT)
        self.go_to()
        return result

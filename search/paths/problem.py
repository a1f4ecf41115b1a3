"""A path problem as users write it, and as solutions are checked against it."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import pairwise
from numbers import Real
from typing import Any

from search.costs import TOO_LARGE, tidy
from search.errors import BadSolution, InputError, Unsuitable
from search.formulation import Formulation, Names, State, checked_state, has_own
from search.paths.space import Encoding
from search.paths.state_graph import StateGraph

Move = tuple[Any, State, float]  # action, next state, cost


class Problem(Formulation):
    """Subclass this with a `start`, `successors` and `is_goal` (or just a `goal`).

    >>> import search
    >>> class Doubling(search.Problem):
    ...     start, goal = 1, 10
    ...     def successors(self, n):
    ...         return [("+1", n + 1, 1), ("x2", 2 * n, 1)]
    >>> search.solve(Doubling(), "bfs").actions
    ['+1', 'x2', '+1', 'x2']
    """

    start: State
    goal: State

    _rules: Names = ("successors", "is_goal")
    _shortcuts: Names = (
        *("unsolvable", "known_optimum", "reversed", "replay"),
        *("compile", "jumping", "reference_search", "space_key", "state_count", "state_graph"),
    )

    usual_depth_limit = 10  # of `bounded_dfs`
    usual_order = "listed"
    path_duplicates = "ancestors"  # what the searches that keep only a path prune

    def successors(self, state: State) -> Iterable[Move]:
        """Yield (action, next state, cost) for each move."""
        raise InputError(f"{type(self).__name__} needs a method successors(self, state).")

    def is_goal(self, state: State) -> bool:
        if not hasattr(self, "goal"):
            raise InputError(f"{type(self).__name__} needs a method is_goal(self, state), or a goal.")
        return bool(state == self.goal)

    # The rest is optional.

    def predecessors(self, state: State) -> Iterable[Move]:
        """Yield (action, previous state, cost) for each move that leads here. Searches from the goal need it."""
        raise NotImplementedError

    def unsolvable(self) -> str | None:
        """Why there is no solution, where that is known without a search."""
        return None

    def known_optimum(self) -> tuple[float, str] | None:
        """The least cost and its source, where mathematics or an independent method gives it."""
        return None

    def reference_search(self, strategy: str, heuristic: str) -> tuple[str, str] | None:
        """A strategy and heuristic, other than these, that soon find the optimum of a space too large to list."""
        return None

    def steps(self, actions: list[Any]) -> list[Any]:
        """A solution as `solutions.jsonl` lists it."""
        return actions

    def starts(self) -> Sequence[State]:
        """Only a reversed problem with several goals has more than one."""
        if not hasattr(self, "start"):
            raise InputError(f"{type(self).__name__} needs a start state: set `start`.")
        return [self.start]

    def reversed(self) -> "Problem":
        """The same problem, from the goal to the start. Raises Unsuitable if there is no such thing."""
        return Reversed(self)

    def replay(self, actions: Sequence[Any]) -> float:
        """Play the actions by the rules, and return their cost. They must end at a goal."""
        return total(play(self, actions))

    def compile(self, order: str, undo: bool) -> Encoding | None:
        """The same rules for the compiled loops. Unless `undo`, they may leave out the move that undoes the last."""
        return None

    def jumping(self, encoding: Encoding) -> Encoding:
        """The rules for jump point search, which only a grid has."""
        raise NotImplementedError

    def space_key(self) -> Hashable:
        """Equal for problems that differ only in their start, so that they can share a `state_graph`."""
        return id(self)

    def state_count(self) -> float | None:
        """How many states there are, if known. It saves trying to list a space that is too large."""
        return None

    def state_graph(self, limit: int) -> StateGraph | None:
        """Every state and move, if there is a faster way to list them than `successors`, and at most `limit`."""
        raise NotImplementedError


class Reversible(Problem):
    """A built-in problem with `predecessors`. They are true only of its own rules, so a change to those drops them."""

    _shortcuts: Names = ("predecessors",)


class Reversed(Problem):
    """Runs from the goal, or the `goals`, along `predecessors`. Heuristics see the old start as its `goal`."""

    def __init__(self, forward: Problem) -> None:
        name = type(forward).__name__
        if not has_own(forward, "predecessors"):
            raise Unsuitable(f"A search from the goal needs predecessors(state), which {name} lacks.")
        if not hasattr(forward, "goals") and not hasattr(forward, "goal"):
            raise Unsuitable(f"A search from the goal needs a `goal` or `goals`, which {name} lacks.")
        self.forward = forward
        self._starts = list(dict.fromkeys(forward.goals if hasattr(forward, "goals") else [forward.goal]))
        self.start, self.goal = self._starts[0], forward.start

    def __getattr__(self, name: str) -> Any:
        if name in ("forward", "goals", "heuristic"):
            raise AttributeError(name)
        return getattr(self.forward, name)

    def starts(self) -> Sequence[State]:
        return self._starts

    def successors(self, state: State) -> Iterable[Move]:
        return self.forward.predecessors(state)

    def reversed(self) -> Problem:
        return self.forward

    def describe(self, state: State) -> str:
        return self.forward.describe(state)


def play(problem: Problem, actions: Sequence[Any], states: Sequence[State] | None = None) -> list[Move]:
    """The moves that the actions make from the start to a goal. `states` tell apart actions of one name."""
    state, moves = problem.start, []
    for step, action in enumerate(actions, 1):
        fitting = [m for m in problem.successors(state) if m[0] == action and (not states or m[1] == states[step])]
        if not fitting:
            hint = " Return the actions, not the states from the start on." if step == 1 and action == state else ""
            raise BadSolution(f"Step {step}, {action!r}, is not a move from {state!r}.{hint}")
        moves.append(min(fitting, key=lambda move: move[2]))
        state = moves[-1][1]
    if not problem.is_goal(state):
        raise BadSolution(f"The solution ends at {state!r}, which is not a goal.")
    return moves


def moves_along(problem: Problem, states: Sequence[State]) -> list[Move]:
    """The cheapest move from each state to the next."""
    moves = []
    for state, child in pairwise(states):
        fitting = [(action, other, cost) for action, other, cost in problem.successors(state) if other == child]
        if not fitting:
            hint = "Do predecessors and successors agree?"
            if type(child).__eq__ is object.__eq__:
                hint = f"States must compare by value: make {type(child).__name__} a @dataclass(frozen=True)."
            raise BadSolution(f"No move leads from {state!r} to {child!r}. {hint}")
        moves.append(min(fitting, key=lambda move: move[2]))
    return moves


def alphabetical(name: Any) -> tuple[float, str]:
    """A sort key for actions: numbers by size, and then all else as text."""
    return (name, "") if isinstance(name, int) else (math.inf, str(name))


def action_rank(order: str) -> Callable[[Any], Any]:
    """A sort key for actions, by an order that is "alphabetical", or letters such as "URDL"."""
    if order == "alphabetical":
        return alphabetical
    rank = {action: place for place, action in enumerate(order)}
    return lambda action: rank.get(action, len(rank))


def total(moves: Iterable[Move]) -> float:
    try:
        return tidy(math.fsum(cost for _, _, cost in moves))
    except OverflowError:
        raise InputError(TOO_LARGE) from None


def checked_moves(state: State, moves: Iterable[Any] | None) -> Iterable[Move]:
    """Pass on what `successors` gave for a state, naming the first thing that is wrong with it."""
    if not isinstance(moves, Iterable):
        raise InputError(
            f"successors({state!r}) returned {moves!r}. Yield or return (action, next state, cost) triples."
        )
    for move in moves:
        if not isinstance(move, (tuple, list)) or len(move) != 3:
            raise InputError(f"successors({state!r}) gave {move!r}, which is not (action, next state, cost).")
        action, child, cost = move
        if not hasattr(cost, "__float__") or not 0 <= float(cost) < math.inf:
            fault = "negative" if isinstance(cost, Real) and cost < 0 else "NaN" if cost != cost else "invalid"
            raise InputError(
                f"The move {action!r} from {state!r} has the {fault} cost {cost!r}. Costs are finite, >= 0."
            )
        yield action, checked_state(child), cost

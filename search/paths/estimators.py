"""The built-in heuristics of path problems, and any heuristic's values over many states."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from search.compiled import Array, jit
from search.compiled.dispatch import prepared
from search.compiled.packing import root_type, state_of
from search.errors import one_of
from search.formulation import State
from search.heuristics import Heuristic, checked, find, zero
from search.paths.problem import Problem
from search.paths.space import Encoding, Zero
from search.settings import settings_of


@dataclass(frozen=True)
class Compiled:
    """A built-in heuristic. `build(problem, encoding, **settings)` makes its `Estimator`."""

    build: Callable[..., Any]
    check: Callable[..., object] | None = None  # of (problem, **settings), if it has settings: refuses bad ones
    settings: dict[str, Any] = field(default_factory=dict)

    def where(self, **settings: Any) -> "Compiled":
        """The same heuristic with other settings."""
        for name in settings:
            one_of("setting of this heuristic", name, settings_of(self.check) if self.check else ())
        return replace(self, settings=settings)

    def refuse_bad_settings(self, problem: Problem) -> None:
        if self.check:
            self.check(problem, **self.settings)

    def estimator(self, problem: Problem, encoding: Encoding) -> Any:
        return self.build(problem, encoding, **self.settings)

    def __call__(self, problem: Problem, state: State) -> float:
        return bind(problem, self)(state)


@jit
def _estimate_all(space: Any, estimator: Any, nodes: Array, out: Array) -> None:
    for i in range(len(nodes)):
        out[i] = estimator.estimate(space, state_of(nodes[i]))


def estimate_codes(encoding: Encoding, estimator: Any, codes: Any) -> Array:
    nodes, out = np.empty(len(codes), root_type(encoding.state_type)), np.zeros(len(codes))
    if len(codes) and not isinstance(estimator, Zero):
        nodes["state"] = codes
        _estimate_all(encoding.space, estimator, nodes, out)
    return out


def _compile(problem: Problem, heuristic: Compiled) -> tuple[Encoding, Any]:
    # The heuristic needs only the way that states are packed, which holds even if the rules were changed.
    encoding = type(problem).compile(problem, problem.usual_order, undo=False)
    assert encoding, "only compiled problems have compiled heuristics"
    return encoding, heuristic.estimator(problem, encoding)


def bind(problem: Problem, heuristic: str | Heuristic | None) -> Callable[[State], float]:
    """A heuristic as a function of the state alone."""
    function = find(problem, heuristic)
    if not isinstance(function, Compiled):
        return functools.partial(function, problem)
    encoding, estimator = _compile(problem, function)
    node = np.empty(1, root_type(encoding.state_type))
    code = node["state"]
    h = np.empty(1)
    encode = encoding.encode
    run = prepared(_estimate_all, encoding.space, estimator, node, h)

    def estimate(state: State) -> float:
        code[0] = encode(state)
        run()
        return h.item()

    return estimate


def estimates(problem: Problem, heuristic: str | Heuristic | None, states: Sequence[State]) -> Array:
    """A heuristic's value at each of many states."""
    function = find(problem, heuristic)
    if function is zero:
        return np.zeros(len(states))
    if not isinstance(function, Compiled):
        return np.fromiter(map(functools.partial(checked(function), problem), states), float, len(states))
    encoding, estimator = _compile(problem, function)
    codes = encoding.encode_all(states) if encoding.encode_all else [encoding.encode(state) for state in states]
    return estimate_codes(encoding, estimator, codes)

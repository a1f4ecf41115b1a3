"""The lowest or highest value of a function over a range: a standard one, a typed formula, or a Python function."""

import inspect
import math
import random
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from numbers import Complex, Real
from typing import Any

import numpy as np

from search.compiled import Array
from search.errors import BadSolution, InputError, one_of, require_int
from search.instances import Instance
from search.local.landscape import CURRENT, UNDEFINED, Bits, Encoding
from search.local.problem import LocalProblem
from search.local.problems import standard
from search.local.problems.bits import Asked, Flips
from search.local.problems.formula import MAX_VARIABLES, Formula, numbered, ranges_of
from search.snapshot import is_built_in

MAX_BITS = 50
MAX_VALUE = 1e150  # so that its square is still a float
STEPS = 10**6  # by default, a variable has at least so many values, and so many for each unit of its range

Point = Sequence[float]
Given = str | Callable[..., float]


class Function(LocalProblem):
    """A function of `size` variables of `bits` bits each. A solution is the list of variables.

    Its cost is the function's value, negated if that is to be maximised.

    >>> import search
    >>> problem = search.Function("x^2", range=(0, 31), bits=5, maximise=True)
    >>> problem.describe(search.solve(problem, "genetic", generations=10).solution)
    'x = 31, f(x) = 961'
    """

    def __init__(
        self,
        function: Given = "rastrigin",
        size: int | None = None,
        bits: int | None = None,
        *,
        range: Any = None,
        maximise: bool | None = None,
    ) -> None:
        self.function = function
        usual_way = function == "square"
        self.maximise = usual_way if maximise is None else one_of("problem.maximise", maximise, (True, False))
        self.sign = -1 if self.maximise else 1
        # Only a standard function, left as it is, is compiled and has a known optimum.
        self._is_standard = function in standard.NAMES and range is None and self.maximise == usual_way
        self.usual_strategy = None if self._is_standard else "genetic"
        self.is_fitness = self.maximise and not self._is_standard  # roulette then gives the chances f / sum of f

        ranges = [] if range is None else ranges_of(range)
        if size is not None:
            size = require_int("problem.size", size, 1, MAX_VARIABLES)
        elif len(ranges) > 1:
            size = len(ranges)
        self._f, self.names = _callable(function, size)
        self.size = len(self.names)
        if not ranges and function not in standard.NAMES:
            raise InputError("Say where to search, as in problem.range=[-1,2].")
        if len(ranges) not in (0, 1, self.size):
            raise InputError(f"problem.range has {len(ranges)} ranges for {self.size} variables.")

        self.bits = require_int("problem.bits", _usual_bits(function, ranges) if bits is None else bits, 2, MAX_BITS)
        self._top = 2**self.bits - 1  # the highest number that the bits spell
        if not ranges:
            low, high = standard.RANGES[str(function)]
            ranges = [(low, high - (high - low) / 2**self.bits)]
        self.ranges = ranges * (self.size // len(ranges))  # both ends are included

    def cost(self, solution: Point) -> float:
        point = _as_point(solution)
        try:
            value = self._f(point)
        except (ArithmeticError, ValueError):
            return UNDEFINED
        if isinstance(value, np.ndarray) and value.size == 1:
            value = value.item()
        if not isinstance(value, float | Complex):
            raise InputError(f"The function returned {value!r}. Return one number.")
        if not isinstance(value, float | Real):  # a complex root
            return UNDEFINED
        magnitude: Any = abs(value)
        return self.sign * float(value) if magnitude < MAX_VALUE else UNDEFINED

    def value(self, solution: Point) -> float:
        """f(x), which is NaN where it is undefined."""
        return self.in_own_sign(self.cost(solution))

    def in_own_sign(self, cost: float) -> float:
        return self.sign * cost + 0 if cost < UNDEFINED else math.nan  # adding 0 turns -0.0 into 0.0

    def describe(self, solution: Point) -> str:
        variables = [f"{name} = {x:.7g}" for name, x in zip(self.names, _as_point(solution), strict=True)]
        value = self.value(solution)
        arguments = ", ".join(self.names) if self.size <= 3 else "x"
        outcome = "is undefined" if math.isnan(value) else f"= {value:.7g}"
        return ", ".join([*variables, f"f({arguments}) {outcome}"])

    def require_well_formed(self, solution: Any) -> None:
        point = _as_point(solution)
        if len(point) != self.size or not all(isinstance(x, Real) for x in point):
            raise BadSolution(f"A solution lists one number for each variable, {self.size} in all.")
        for name, x, (low, high) in zip(self.names, point, self.ranges, strict=True):
            if not low <= x <= high:
                raise BadSolution(f"{name} = {x} is outside the range from {low} to {high}.")

    def least_cost(self) -> tuple[float, str] | None:
        if not self._is_standard:
            return None
        return -self.size * self.ranges[0][1] ** 2 if self.function == "square" else 0, "known value"

    # The encoding: each variable is a whole number from 0 to `_top`.

    def _point(self, numbers: Iterable[float]) -> list[float]:
        return [
            min(low + number * ((high - low) / self._top), high)
            for number, (low, high) in zip(numbers, self.ranges, strict=True)
        ]

    def _genes(self, solution: Point) -> int:
        """All the bits of the nearest point that they can spell."""
        genes = 0
        for x, (low, high) in zip(_as_point(solution), self.ranges, strict=True):
            number = round((x - low) / (high - low) * self._top)
            genes = genes << self.bits | min(max(number, 0), self._top)
        return genes

    def _decoded(self, genes: int) -> list[float]:
        return self._point(genes >> place * self.bits & self._top for place in reversed(range(self.size)))

    def random_solution(self, rng: random.Random) -> list[float]:
        return self._decoded(rng.getrandbits(self.size * self.bits))

    def neighbour(self, solution: Point, rng: random.Random) -> list[float]:
        return self._decoded(self._genes(solution) ^ 1 << rng.randrange(self.size * self.bits))

    def neighbours(self, solution: Point, rng: random.Random) -> Iterable[list[float]]:
        if not is_built_in(self.neighbour):  # a subclass has moves of its own
            return super().neighbours(solution, rng)
        genes = self._genes(solution)
        return [self._decoded(genes ^ 1 << bit) for bit in range(self.size * self.bits)]

    def crossover(self, mother: Point, father: Point, rng: random.Random) -> list[float]:
        tail = (1 << rng.randrange(self.size * self.bits + 1)) - 1
        return self._decoded(self._genes(mother) & ~tail | self._genes(father) & tail)

    def landscape(self, slots: int) -> Encoding:
        genes = np.zeros((slots + 1, self.size * self.bits), "u1")
        point = np.zeros(self.size)
        cut = np.zeros(1, "i8")
        flips = partial(Flips, genes=genes[CURRENT], stored=genes, point=point, known=np.zeros(1), cut=cut)

        def numbers(slot: int) -> Array:
            return genes[slot].reshape(self.size, -1) @ (1 << np.arange(self.bits)[::-1])

        def spell(slot: int) -> str:
            return "".join(map(str, genes[slot]))

        def current_cost(*_: int) -> float:
            return self.cost(self._point(point.tolist()))

        if self._is_standard:
            low, high = standard.RANGES[str(self.function)]
            unit = (high - low) / 2**self.bits
            objective = standard.Standard(function=standard.NAMES.index(self.function), cosines=np.zeros(self.size))
            land = flips(objective=objective, bits=self.bits, low=float(low), unit=unit)
        else:
            land = flips(objective=Asked(address=id(current_cost)), bits=self.bits, low=0.0, unit=1.0)

        def decode(slot: int) -> list[float]:
            return (low + numbers(slot) * unit).tolist() if self._is_standard else self._point(numbers(slot).tolist())

        return Encoding(
            land, decode, sites=genes.shape[1], bits=Bits(spell, cut), asked=None if self._is_standard else current_cost
        )


def _as_point(solution: Any) -> Point:
    """One variable may stand without a list."""
    return [solution] if isinstance(solution, int | float | np.number) else solution


def _usual_bits(function: Given, ranges: list[tuple[float, float]]) -> int:
    if not ranges:
        return 5 if function == "square" else 12
    widest = max(high - low for low, high in ranges)
    return min(math.ceil(math.log2(STEPS) + math.log2(max(widest, 1))), MAX_BITS)


def _callable(function: Given, size: int | None) -> tuple[Callable[[Point], Any], list[str]]:
    """The function of a point, and the names of its variables."""
    if callable(function):
        return _of_python(function, size)
    if function == "square":
        return lambda point: -standard.cost_of("square", point), _names(size or 1)
    if function in standard.NAMES:
        return partial(standard.cost_of, function), _names(size or 5)
    text = str(function)
    if text.isalpha() and len(text) > 2:
        one_of("problem.function", text, [*standard.NAMES, "a formula", "FILE.py:NAME"])
    formula = Formula(text)
    if not formula.names:
        raise InputError(f"The formula '{text}' has no variable. Write it in x, or in x1, x2, ...")
    if size not in (None, len(formula.names)):
        raise InputError(f"The formula is in {', '.join(formula.names)}, but problem.size or problem.range has {size}.")
    return formula, formula.names


def _of_python(function: Callable[..., float], size: int | None) -> tuple[Callable[[Point], Any], list[str]]:
    """It takes each variable as a parameter, or several as one array."""
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except ValueError:  # some that are written in C do not say
        parameters = []
    names = [p.name for p in parameters if p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD]
    if len(names) == 1 and size not in (None, 1):
        return lambda point: function(np.array(point)), _names(size or 1)
    if names and size not in (None, len(names)):
        raise InputError(f"The function is of {', '.join(names)}, but problem.size or problem.range has {size}.")
    return lambda point: function(*point), names or _names(size or 1)


def _names(size: int) -> list[str]:
    return ["x"] if size == 1 else numbered(size)


def instances(
    count: int | None,
    seed: int,
    function: Given = "rastrigin",
    size: int | None = None,
    bits: int | None = None,
    range: Any = None,
    maximise: bool | None = None,
) -> Sequence[Instance]:
    return [Instance("1", Function(function, size, bits, range=range, maximise=maximise))]

"""A typed formula as a function. It is never run as Python: only numbers, variables and the names below have a meaning.

Every number is a float, so no step can take long: 9**9**9 overflows at once.
"""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from search.errors import InputError, unknown

MAX_LETTERS = 2_000
MAX_DEPTH = 200  # each term of a sum is one level
MAX_VARIABLES = 10_000

CONSTANTS = {"pi": math.pi, "e": math.e}
OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: operator.mod,
    ast.Pow: math.pow,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
FROM_MATH = "sin cos tan asin acos atan sinh cosh tanh exp log log2 log10 sqrt cbrt floor ceil".split()
OF_ONE: dict[str, Callable[..., float]] = {name: getattr(math, name) for name in FROM_MATH} | {
    "abs": abs,
    "ln": math.log,
    "lg": math.log10,
    "arcsin": math.asin,
    "arccos": math.acos,
    "arctan": math.atan,
}
OF_TWO: dict[str, Callable[..., float]] = {"pow": math.pow, "log": math.log, "min": min, "max": max}
SPELLINGS = str.maketrans({"^": "**", "×": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "π": "pi", "√": "sqrt"})
LETTERS = ("x", "y", "z")

Term = Callable[[Sequence[float]], float]  # its value at a point


class Formula:
    """`names` are its variables in order: x, y and z, or x1, x2, ...

    >>> Formula("x1^2 + ln(x2)")([3, 1])
    9.0
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self._used: dict[str, int] = {}  # the place of each variable in a point
        self._value = self._term(parsed(text), depth=0)
        size = 1 + max(self._used.values(), default=-1)
        if self._used.keys() <= set(LETTERS):
            self.names = list(LETTERS[:size])
        elif self._used.keys().isdisjoint(LETTERS):
            self.names = numbered(size)
        else:
            raise InputError(f"The formula '{text}' mixes two kinds of variable. Use x, y and z, or x1, x2, ...")

    def __call__(self, point: Sequence[float]) -> float:
        """Where it is undefined, this raises ArithmeticError or ValueError."""
        return self._value(point)

    def _term(self, node: ast.expr, depth: int) -> Term:
        if depth > MAX_DEPTH:
            raise InputError(f"A formula may have {MAX_DEPTH} levels or terms. Write this one as FILE.py:NAME.")
        match node:
            case ast.Constant(int() | float() as number):
                constant = float(str(number))  # too large a whole number becomes infinite
                return lambda point: constant
            case ast.Name(name):
                return self._named(name)
            case ast.UnaryOp(sign, operand) if type(sign) in OPERATORS:
                return self._applied(OPERATORS[type(sign)], [operand], depth)
            case ast.BinOp(left, sign, right) if type(sign) in OPERATORS:
                return self._applied(OPERATORS[type(sign)], [left, right], depth)
            case ast.Call(ast.Name(name), arguments, []):
                return self._applied(_function(name, len(arguments)), arguments, depth)
        raise InputError(f"The formula '{self.text}' has something that is not arithmetic.")

    def _applied(self, function: Callable[..., float], operands: list[ast.expr], depth: int) -> Term:
        terms = [self._term(operand, depth + 1) for operand in operands]
        if len(terms) == 1:
            (only,) = terms
            return lambda point: float(function(only(point)))
        left, right = terms
        return lambda point: function(left(point), right(point))

    def _named(self, name: str) -> Term:
        if name in CONSTANTS:
            return lambda point: CONSTANTS[name]
        if name in OF_ONE | OF_TWO:
            raise InputError(f"In a formula, {name} needs brackets straight after it, as in sin(x)^2.")
        if name in LETTERS:
            self._used[name] = LETTERS.index(name)
        elif re.fullmatch(r"x[1-9]\d*", name) and int(name[1:]) <= MAX_VARIABLES:
            self._used[name] = int(name[1:]) - 1
        else:
            raise InputError(unknown("name in the formula:", name, [*LETTERS, "x1", "x2", *CONSTANTS]))
        return operator.itemgetter(self._used[name])


def numbered(size: int) -> list[str]:
    return [f"x{number}" for number in range(1, size + 1)]


def _function(name: str, arguments: int) -> Callable[..., float]:
    if name not in OF_ONE | OF_TWO:
        raise InputError(unknown("function in the formula:", name, OF_ONE | OF_TWO))
    fitting = {1: OF_ONE, 2: OF_TWO}.get(arguments, {})
    if name not in fitting:
        raise InputError(f"In a formula, {name} takes {'one number' if name in OF_ONE else 'two numbers'}.")
    return fitting[name]


def parsed(text: str) -> ast.expr:
    """The syntax tree of arithmetic as people type it."""
    if len(text) > MAX_LETTERS:
        raise InputError(f"A formula may have {MAX_LETTERS:,} characters. Write this one as FILE.py:NAME.")
    plain = _in_python_spelling(text)
    if stray := re.search(r"[^a-z0-9 .,+\-*/%()]", plain):
        raise InputError(f"'{text}' has {stray[0]!r}, which is not arithmetic. Use + - * / ^ ( ) and names like abs.")
    if gap := _missing_operator(plain):
        raise InputError(f"'{text}' lacks a sign or brackets between {gap}. Write 2*x for 2x, and sin(x) for sin x.")
    try:
        return ast.parse(plain, mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):  # the last two are how Python refuses deep nesting
        raise InputError(f"'{text}' cannot be read as arithmetic. Check its brackets and signs.") from None


def _in_python_spelling(text: str) -> str:
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", r"^\g<0>", text)
    text = unicodedata.normalize("NFKC", text).lower().translate(SPELLINGS)  # NFKC also narrows Chinese signs
    text = re.sub(r"^\s*[fgyz]\s*(\([\w\s,]*\))?\s*=", "", text)  # f(x) = ...
    text = re.sub(r"\b(math|np|numpy)\.|(?<=\bx)_(?=\d)", "", text)
    text = re.sub(r"\.(?=[*/])", "", text)  # MATLAB's x.^2
    return " ".join(text.split())


def _missing_operator(text: str) -> str | None:
    """The first two things that stand side by side. To guess would be wrong for some: 1/2x has two readings."""
    tokens = re.findall(r"[\d.]+(?:e[+-]?\d+)?|\w+|\S", text)
    for left, right in pairwise(tokens):
        is_call = right == "(" and left.isidentifier() and not re.fullmatch(r"[xyze]|x\d+|pi", left)
        if re.search(r"[\w.)]$", left) and re.match(r"[\w.(]", right) and not is_call:
            return f"'{left}' and '{right}'"
    return None


def ranges_of(given: Any) -> list[tuple[float, float]]:
    """One range or several, from numbers or from text such as `[0, 2*pi]` or `[[-3, 12], [4, 6]]`."""
    text = str(given.tolist() if hasattr(given, "tolist") else given)
    tree = parsed(text.replace("[", "(").replace("]", ")"))
    several = isinstance(tree, ast.Tuple) and tree.elts and isinstance(tree.elts[0], ast.Tuple)
    pairs = tree.elts if isinstance(tree, ast.Tuple) and several else [tree]
    ranges = []
    for pair in pairs:
        ends = [_constant(end) for end in pair.elts] if isinstance(pair, ast.Tuple) else []
        if len(ends) != 2 or not 0 < ends[1] - ends[0] < math.inf:
            raise InputError(f"problem.range is a low end and a higher one, as in [-1,2], not {text}.")
        ranges.append((ends[0], ends[1]))
    return ranges


def _constant(node: ast.expr) -> float:
    """NaN unless it is a number."""
    try:
        return Formula(ast.unparse(node))([])
    except (ArithmeticError, ValueError, IndexError, RecursionError):
        return math.nan

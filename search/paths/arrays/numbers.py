"""An `ArrayProblem`'s state in Python. As in compiled code, it equals any list or tuple of the same numbers."""

from typing import Any


class _ByNumbers:
    __slots__ = ()

    def __eq__(self: Any, other: object) -> bool:
        return isinstance(other, list | tuple) and tuple(self) == tuple(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self: Any) -> int:
        return hash(tuple(self))


class Numbers(_ByNumbers, list[int]):  # type: ignore[misc]
    """What `move` changes."""


class FixedNumbers(_ByNumbers, tuple[int, ...]):
    """A state of the search."""

    __slots__ = ()
    __hash__ = tuple.__hash__  # which is quicker

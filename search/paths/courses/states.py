"""States as courses keep them: in lists, and in nodes."""

from typing import Any

from search.formulation import State


class Node:
    """What aima's `h(node)` is given. An estimate depends on the state alone, so it has no path."""

    def __init__(self, state: State) -> None:
        self.state = state

    def __eq__(self, other: object) -> bool:
        """Equal to its state, so that a table of estimates can be looked up by the node."""
        return bool(self.state == (other.state if isinstance(other, Node) else other))

    def __hash__(self) -> int:
        return hash(self.state)


class _List(list[Any]):
    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))


class _Set(set[Any]):
    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self))

    def __repr__(self) -> str:
        return repr(set(self))


class _Dict(dict[Any, Any]):
    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


def hashable(state: Any) -> State:
    """An equal state that can be a key. Its lists, sets and dicts stay what they are, for the user's code."""
    if type(state) is tuple:
        try:
            hash(state)
        except TypeError:
            return tuple(map(hashable, state))
    elif isinstance(state, list):
        return _List(map(hashable, state))
    elif isinstance(state, set):
        return _Set(state)
    elif type(state) in (dict, _Dict):
        return _Dict({key: hashable(value) for key, value in state.items()})
    return state

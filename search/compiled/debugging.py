"""With NUMBA_DISABLE_JIT=1 the loops run as Python. These views make their arrays behave as in compiled code."""

from typing import Any

import numpy as np

from search.compiled.numbers import wrapped


def as_in_compiled_code(thing: Any) -> Any:
    """An argument of a loop, with plain Python numbers in the place of NumPy's."""
    if isinstance(thing, tuple):
        items = map(as_in_compiled_code, thing)
        return thing._make(items) if hasattr(thing, "_make") else tuple(items)
    if isinstance(thing, np.ndarray):
        return thing.view(ArrayView)
    return thing.item() if isinstance(thing, np.generic) else thing


def _plain(item: Any) -> Any:
    """What NumPy gives for an index or a field."""
    return item.view(ArrayView) if isinstance(item, np.ndarray) else item.item()


def _fitted(value: Any, dtype: np.dtype[Any]) -> Any:
    """Compiled code drops the bits that do not fit, where NumPy would refuse them."""
    if isinstance(value, RecordView):
        return value._record
    return wrapped(value, dtype) if dtype.kind in "iu" else value


class ArrayView(np.ndarray):
    def __getitem__(self, index: Any) -> Any:
        item = super().__getitem__(index)
        return RecordView(item) if isinstance(item, np.void) else _plain(item)

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, _fitted(value, self.dtype))

    def __repr__(self) -> str:
        return repr(np.asarray(self))

    __str__ = __repr__


class RecordView:
    """An element of a structured array, whose fields are attributes."""

    def __init__(self, record: np.void) -> None:
        vars(self)["_record"] = record

    def __getattr__(self, field: str) -> Any:
        if field not in self._record.dtype.fields:
            raise AttributeError(field)
        return _plain(self._record[field])

    def __setattr__(self, field: str, value: Any) -> None:
        self._record[field] = _fitted(value, self._record.dtype[field])

    def __repr__(self) -> str:
        return repr({field: getattr(self, field) for field in self._record.dtype.names})

"""Problems, heuristics and strategies that are objects, as from a notebook's cell. They reach workers as pickles."""

import base64
import hashlib
import io
import pickle
from types import CodeType
from typing import Any

import cloudpickle

from search.errors import InputError


class _Fingerprinter(cloudpickle.Pickler):
    """Leaves out what changes when an unedited cell is run again. What it writes is never loaded."""

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, CodeType):
            names = thing.co_names, thing.co_varnames, thing.co_freevars, thing.co_argcount, thing.co_kwonlyargcount
            return tuple, ((thing.co_code, thing.co_consts, thing.co_exceptiontable, *names),)
        reduced = super().reducer_override(thing)
        if isinstance(thing, type) and isinstance(reduced, tuple) and len(reduced) > 2:
            make, arguments, (members, slots), *rest = reduced  # the last two arguments are random
            members = {name: value for name, value in members.items() if name != "__slotnames__"}
            return make, arguments[:-2], (members, slots), *rest
        return reduced


def packed(name: str, thing: Any) -> tuple[str, str]:
    """The object as text, and a key that changes with its code and with every global that the code uses."""
    written = io.BytesIO()
    try:
        _Fingerprinter(written).dump(thing)
        text = base64.b64encode(cloudpickle.dumps(thing)).decode()
    except Exception as error:
        raise InputError(f"{name} cannot be sent to the workers: {error}") from None
    return text, hashlib.sha256(written.getvalue()).hexdigest()[:16]


def unpacked(text: str) -> Any:
    return pickle.loads(base64.b64decode(text))

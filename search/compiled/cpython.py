"""Calling Python from compiled code, through Python's C API. An object is its address.

An exception passes through the compiled loop with its traceback, where ctypes would swallow it.
"""

import ctypes
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from search.compiled.classes import AS_PYTHON, inline
from search.compiled.numbers import int64

C_TYPES: dict[Any, Any] = {
    types.int64: ctypes.c_int64,
    types.intc: ctypes.c_int,
    types.float64: ctypes.c_double,
    types.void: None,
}


def python_api(name: str, returns: Any, *takes: Any) -> Any:
    """A function of the C API, for compiled code."""
    if AS_PYTHON:
        return ctypes.PYFUNCTYPE(*(C_TYPES[kind] for kind in (returns, *takes)))((name, ctypes.pythonapi))

    @intrinsic
    def call(_: Any, *given: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            result = ir.VoidType() if returns == types.void else context.get_value_type(returns)
            kind = ir.FunctionType(result, [context.get_value_type(taken) for taken in takes])
            function = cgutils.get_or_insert_function(builder.module, kind, name)
            value = builder.call(function, cgutils.unpack_tuple(builder, args[0]))
            if returns == types.void:
                return context.get_dummy_value()
            # Failure is a null address or -1, which only PyErr_Occurred tells from a true value.
            with cgutils.if_unlikely(builder, _suspect(builder, value)):
                python = context.get_python_api(builder)
                with builder.if_then(cgutils.is_not_null(builder, python.err_occurred())):
                    context.call_conv.return_exc(builder)
            return value

        return returns(types.StarArgTuple.from_types(takes)), generate

    return call


def _suspect(builder: Any, value: Any) -> Any:
    compare = builder.fcmp_ordered if isinstance(value.type, ir.DoubleType) else builder.icmp_signed
    return compare("<=", value, value.type(0))


OBJECT, INT = types.intp, types.intp
call = python_api("PyObject_CallOneArg", OBJECT, OBJECT, OBJECT)
call_with = python_api("PyObject_CallObject", OBJECT, OBJECT, OBJECT)
release = python_api("Py_DecRef", types.void, OBJECT)
iterate = python_api("PyObject_GetIter", OBJECT, OBJECT)
next_item = python_api("PyIter_Next", OBJECT, OBJECT)
is_true = python_api("PyObject_IsTrue", types.intc, OBJECT)
is_subclass = python_api("PyType_IsSubtype", types.intc, OBJECT, OBJECT)
type_of = python_api("PyObject_Type", OBJECT, OBJECT)
attribute = python_api("PyObject_GetAttr", OBJECT, OBJECT, OBJECT)
hash_of = python_api("PyObject_Hash", INT, OBJECT)
as_tuple = python_api("PySequence_Tuple", OBJECT, OBJECT)
new_tuple = python_api("PyTuple_New", OBJECT, INT)
tuple_size = python_api("PyTuple_Size", INT, OBJECT)
tuple_item = python_api("PyTuple_GetItem", OBJECT, OBJECT, INT)
tuple_put = python_api("PyTuple_SetItem", types.intc, OBJECT, INT, OBJECT)
list_size = python_api("PyList_Size", INT, OBJECT)
list_item = python_api("PyList_GetItem", OBJECT, OBJECT, INT)
list_put = python_api("PyList_SetItem", types.intc, OBJECT, INT, OBJECT)
list_append = python_api("PyList_Append", types.intc, OBJECT, OBJECT)
set_default = python_api("PyDict_SetDefault", OBJECT, OBJECT, OBJECT, OBJECT)
from_int = python_api("PyLong_FromLongLong", OBJECT, types.int64)
to_int = python_api("PyLong_AsLongLong", types.int64, OBJECT)
to_float = python_api("PyFloat_AsDouble", types.float64, OBJECT)


@inline
def from_ints(numbers: Any) -> int:
    """A Python tuple of these integers."""
    items = new_tuple(len(numbers))
    for i in range(len(numbers)):
        tuple_put(items, i, from_int(numbers[i]))
    return items


@inline
def ask(function: int, first: int = 0, second: int = 0) -> float:
    """Call a Python function of two integers that returns a number."""
    arguments = from_ints((int64(first), int64(second)))
    answer = call_with(function, arguments)
    release(arguments)
    number = to_float(answer)
    release(answer)
    return number


class Addresses(list[object]):
    """Keeps objects alive for as long as compiled code may use their addresses."""

    def of(self, thing: object) -> int:
        self.append(thing)
        return id(thing)

"""Hands a record to compiled code by its address alone.

Numba asks NumPy for the buffer's format too, and NumPy writes out every field for it on each call.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import boxing, cgutils, pythonapi

_WITHOUT_FORMAT = cgutils.int32_t(0)  # PyBUF_SIMPLE


def _unbox_record(kind: Any, record: Any, c: Any) -> Any:
    buffer = c.pyapi.alloca_buffer()
    signature = ir.FunctionType(cgutils.int32_t, [c.pyapi.pyobj, buffer.type, cgutils.int32_t])
    get = cgutils.get_or_insert_function(c.builder.module, signature, "PyObject_GetBuffer")
    failed = cgutils.is_not_null(c.builder, c.builder.call(get, [record, buffer, _WITHOUT_FORMAT]))
    # The address is the buffer's first member.
    address = c.builder.bitcast(buffer, c.context.get_value_type(kind).as_pointer())
    return boxing.NativeValue(
        c.builder.load(address), is_error=failed, cleanup=lambda: c.pyapi.release_buffer(buffer)
    )


def unbox_records_quickly() -> None:
    pythonapi._unboxers.functions[types.Record] = _unbox_record

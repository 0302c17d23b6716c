"""Writes the binary format in which DualSPHysics reads its first particles.

A file is a tree of items. Each has named values, arrays and child items.
"""
import struct
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

# A type's number in the file, and the type of its components.
TYPES: dict[str, tuple[int, str]] = {
    "bool": (2, "<i4"), "int": (7, "<i4"), "uint": (8, "<u4"), "ulong": (10, "<u8"),
    "float": (11, "<f4"), "double": (12, "<f8"), "float3": (22, "<f4"), "double3": (23, "<f8"),
}

Entry = tuple[str, str, ArrayLike]  # name, type, content


def _words(*numbers: int) -> bytes:
    return struct.pack(f"<{len(numbers)}I", *numbers)


def _sized(content: bytes) -> bytes:
    return _words(len(content)) + content


def _text(text: str) -> bytes:
    return _sized(text.encode())


def _typed(kind: str, content: ArrayLike) -> tuple[int, np.ndarray[Any, Any]]:
    number, component = TYPES[kind]
    return number, np.asarray(content, dtype=component)


def _value(entry: Entry) -> bytes:
    number, data = _typed(*entry[1:])
    return _text(entry[0]) + _words(number) + data.tobytes()


def _array(entry: Entry) -> bytes:
    number, data = _typed(*entry[1:])
    head = _text("\nARRAY") + _text(entry[0]) + _words(False, number, len(data), data.nbytes)
    return _sized(head) + data.tobytes()


def item(name: str, values: Sequence[Entry], arrays: Sequence[Entry] = (),
         children: Sequence[bytes] = ()) -> bytes:
    block = _text("\nVALUES") + _words(len(values)) + b"".join(map(_value, values))
    visible, number_formats = _words(False, False), _text("%.7E") + _text("%.15E")
    head = (_text("\nITEM\n") + _text(name) + visible + number_formats
            + _words(len(arrays), len(children), len(block)))
    return _sized(head) + block + b"".join(map(_array, arrays)) + b"".join(children)


def file(kind: str, values: Sequence[Entry], children: Sequence[bytes]) -> bytes:
    title = f"#FileJBD {kind}".ljust(58) + "\n"
    return title.encode().ljust(64, b"\0") + item(kind, values, children=children)

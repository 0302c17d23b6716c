"""Loads libspume, and turns its statuses into exceptions."""
import os
from itertools import count, takewhile
from pathlib import Path
from typing import Any, Callable

from spume import _ffi, errors, header

StrPath = str | os.PathLike[str]

ffi: Any = _ffi.ffi
# Python's lock is released for the time of each call.
lib: Any = ffi.dlopen(str(next(Path(__file__).parent.glob("libspume.*"))))

_ERRORS = {value: errors.BY_STATUS.get(name, errors.Error)
           for name, value in header.ENUMS["spume_status"].items()}


def encode(text: StrPath) -> bytes:
    data = os.fspath(text).encode("utf-8", "surrogateescape")
    if b"\0" in data:
        raise errors.InputError(f"{text!r} has a null character")
    return data


def decode(chars: Any) -> str:
    return str(ffi.string(chars).decode("utf-8", "surrogateescape")) if chars else ""


def call(function: Callable[..., int], *arguments: Any) -> None:
    """For a function whose last argument, left out here, describes a failure."""
    error = ffi.new("spume_error *")
    if status := function(*arguments, error):
        raise _ERRORS[status](ffi.string(error.message).decode("utf-8", "replace"))


def result(ctype: str, function: Callable[..., int], *arguments: Any) -> Any:
    """For one that leaves a value in the argument before that."""
    value = ffi.new(f"{ctype} *")
    call(function, *arguments, value)
    return value[0]


def strings(function: Callable[[int], Any]) -> list[str]:
    """For one that gives a string for each index, and NULL past the last."""
    return [decode(chars) for chars in takewhile(bool, map(function, count()))]

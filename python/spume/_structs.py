"""Keyword arguments into the library's structs, and its structs into the records of `header`."""
import functools
import weakref
from typing import Any, Callable, Mapping, TypeVar

import numpy as np
import numpy.typing as npt

from spume import header
from spume._library import call, decode, encode, ffi
from spume.errors import InputError

Record = TypeVar("Record")

_C_NAMES = {kind: name for name, kind in header.STRUCTS.items()}
# The strings that a struct points to, for as long as it lives.
_strings: "weakref.WeakKeyDictionary[Any, list[Any]]" = weakref.WeakKeyDictionary()


def _c_name(ctype: Any) -> str:
    return str(ctype.cname.split()[-1])


def choice(enum: str, name: str, value: object) -> int:
    choices = header.ENUMS[enum]
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} is one of {', '.join(choices)}, not {value!r}")
    return choices[value]


def vectors(name: str, values: npt.ArrayLike, dimensions: int) -> npt.NDArray[np.float64]:
    """With x, y and z along the last axis. In 2D, [x, z] will do."""
    array = np.asarray(values, np.float64)
    if array.shape[-1:] == (2,) and dimensions == 2:
        return np.insert(array, 1, 0, axis=-1)
    if array.shape[-1:] != (3,):
        raise InputError(f"{name} takes {'[x, z]' if dimensions == 2 else '[x, y, z]'}, and not "
                         f"an array of shape {array.shape}")
    return array


def vector(name: str, value: npt.ArrayLike, dimensions: int) -> list[float]:
    array = vectors(name, value, dimensions)
    if array.ndim != 1:
        raise InputError(f"{name} takes one vector, and not an array of shape {array.shape}")
    return list(array)


# ---- Into the library -------------------------------------------------------------------------

def new(kind: type, defaults: Callable[[Any, int], None] | None = None) -> Any:
    struct = ffi.new(f"{_C_NAMES[kind]} *")
    if defaults:
        defaults(struct, ffi.sizeof(struct[0]))
    return struct


def fill(struct: Any, values: Mapping[str, Any], dimensions: int = 3) -> Any:
    """Sets members by name. Of a struct within it, those that are not named stay as they are."""
    _fill(struct[0], values, dimensions, _strings.setdefault(struct, []))
    return struct


def _fill(struct: Any, values: Any, dimensions: int, strings: list[Any]) -> None:
    ctype = ffi.typeof(struct)
    names = header.STRUCTS[_c_name(ctype)].__annotations__
    members = dict(ctype.fields)
    for name, value in (values if isinstance(values, Mapping) else vars(values)).items():
        if name not in names:
            raise TypeError(f"unexpected keyword {name!r}; {_c_name(ctype)} has {', '.join(names)}")
        member = members[name].type
        if member.kind == "struct":
            _fill(getattr(struct, name), value, dimensions, strings)
            continue
        try:
            setattr(struct, name, _to_c(name, member, value, dimensions, strings))
        except OverflowError:
            raise InputError(f"{name} cannot be {value!r}") from None
        except TypeError as error:
            raise TypeError(f"{name} cannot be {value!r}: {error}") from None


def _to_c(name: str, ctype: Any, value: Any, dimensions: int, strings: list[Any]) -> Any:
    if ctype.kind == "enum":
        return choice(_c_name(ctype), name, value)
    if ctype.kind == "pointer":
        strings.append(ffi.new("char[]", encode(value)))
        return strings[-1]
    if ctype.kind != "array":
        return value
    if ctype.length == 3 and "color" not in name:
        return vector(name, value, dimensions)
    if len(value) != ctype.length:
        raise InputError(f"{name} takes {ctype.length} numbers, not {len(value)}")
    return list(value)


# ---- Out of it --------------------------------------------------------------------------------

def members(struct: Any) -> dict[str, Any]:
    """As Python's values. What a pointer leads to is left out, unless it is a string."""
    return {name: convert(getattr(struct, member))
            for name, member, convert in _converters(ffi.typeof(struct))}


@functools.cache
def _converters(ctype: Any) -> list[tuple[str, str, Callable[[Any], Any]]]:
    """A member that is a keyword in Python has an underscore after its name."""
    types = dict(ctype.fields)
    names = {name: name.rstrip("_") for name in header.STRUCTS[_c_name(ctype)].__annotations__}
    return [(name, member, convert) for name, member in names.items()
            if (convert := _converter(types[member].type))]


def _converter(ctype: Any) -> Callable[[Any], Any] | None:
    if ctype.kind == "primitive":
        return lambda number: number
    if ctype.kind == "enum":
        return {number: name for name, number in header.ENUMS[_c_name(ctype)].items()}.__getitem__
    if ctype.kind == "struct":
        return lambda struct: header.STRUCTS[_c_name(ctype)](**members(struct))
    if ctype.item.cname == "char":
        return decode
    return tuple if ctype.kind == "array" else None


def get(kind: type[Record], function: Callable[..., None], *arguments: Any) -> Record:
    """For a function whose last arguments, left out here, are a struct to fill and its size."""
    struct = new(kind)
    function(*arguments, struct, ffi.sizeof(struct[0]))
    return kind(**members(struct[0]))


def fetch(kind: type[Record], function: Callable[..., int], *arguments: Any) -> Record:
    """The same for one that can fail."""
    return get(kind, call, function, *arguments)


def get_all(kind: type[Record], function: Callable[..., bool], *arguments: Any) -> list[Record]:
    """For one that also takes an index, and returns false past the last."""
    struct = new(kind)
    records: list[Record] = []
    while function(*arguments, len(records), struct, ffi.sizeof(struct[0])):
        records.append(kind(**members(struct[0])))
    return records


def copy_array(pointer: Any, dtype: npt.DTypeLike, *shape: int) -> npt.NDArray[Any]:
    array = np.empty(shape, dtype)
    if array.size:
        ffi.memmove(array, pointer, array.nbytes)
    return array

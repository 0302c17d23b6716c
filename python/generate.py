"""Usage: generate.py HEADER FOLDER

Writes the package's two generated modules from spume.h: `_ffi.py`, from which cffi calls the
library, and `header.py`, with a Python type for each enum and struct.
"""
import keyword
import os
import re
import sys
from pathlib import Path
from typing import Any, Iterator

import cffi

PRELUDE = '''"""The constants, enums and structs of spume.h. Generated from it."""
from dataclasses import dataclass
from typing import Any, Literal, Mapping, Sequence, TypedDict

import numpy.typing as npt
'''


def declarations(header: str) -> str:
    """What is left without comments and the preprocessor."""
    text = re.sub(r"/\*.*?\*/", "", header, flags=re.S)
    text = re.sub(r"#ifdef __cplusplus.*?#endif", "", text, flags=re.S)
    return re.sub(r"^#.*|\bSPUME_API\b", "", text, flags=re.M)


def c_name(ctype: Any) -> str:
    return str(ctype.cname.split()[-1])


def class_name(ctype: Any) -> str:
    return c_name(ctype).removeprefix("spume_").title().replace("_", "")


def choices(enum: Any) -> dict[str, int]:
    """SPUME_BACKEND_CPU is "cpu"."""
    members = {enum.elements[value]: value for value in sorted(enum.elements)}
    prefix = os.path.commonprefix(list(members)).rpartition("_")[0] + "_"
    return {name.removeprefix(prefix).lower(): value for name, value in members.items()}


def annotation(ctype: Any, passed_in: bool) -> str | None:
    """None for a handle or a callback, which the package passes by itself."""
    if ctype.kind == "primitive":
        return {"_Bool": "bool", "float": "float", "double": "float"}.get(ctype.cname, "int")
    if ctype.kind == "enum":
        return class_name(ctype)
    if ctype.kind == "struct":
        return class_name(ctype) + (" | Mapping[str, Any]" if passed_in else "")
    if ctype.kind == "function" or ctype.item.kind != "primitive":
        return None
    if ctype.item.cname == "char":
        return "str"
    if ctype.kind == "pointer":
        return "npt.NDArray[Any]"
    item = annotation(ctype.item, passed_in)
    return f"Sequence[{item}] | npt.NDArray[Any]" if passed_in else f"tuple[{item}, ...]"


def struct_class(struct: Any, header: str) -> Iterator[str]:
    """One that starts with its size is passed in, as keyword arguments. Others are records."""
    passed_in = struct.fields[0][0] == "size"
    name = c_name(struct)
    if passed_in:
        yield f"class {class_name(struct)}(TypedDict, total=False):"
    else:
        yield f"@dataclass(frozen=True)\nclass {class_name(struct)}:"
    source = re.findall(rf"^typedef (struct {name} {{.*?}}) {name};", header, re.M | re.S)
    yield f"    {''.join(source)!r}"
    for member, field in struct.fields[passed_in:]:
        if hint := annotation(field.type, passed_in):
            yield f"    {member}{'_' * keyword.iskeyword(member)}: {hint}"


def field_layouts(header: str) -> dict[str, tuple[str, int]]:
    """From the comments of spume_field, which start as in "3 floats"."""
    found = re.findall(r"SPUME_FIELD_(\w+) = \d+,?\s*/\* (?:(\d+) )?(float|double|u?int\d+)",
                       header)
    dtypes = {"float": "float32", "double": "float64"}
    return {name.lower(): (dtypes.get(kind, kind), int(width or 1)) for name, width, kind in found}


def header_module(ffi: Any, header: str) -> Iterator[str]:
    types = [ffi.typeof(name) for name in re.findall(r"^typedef .*?(spume_\w+) {", header, re.M)]
    enums = [ctype for ctype in types if ctype.kind == "enum"]
    structs = [ctype for ctype in types if ctype.kind == "struct"]
    yield PRELUDE
    for name, value in re.findall(r"^#define SPUME_(\w+) \(?(-?\d+)\b", header, re.M):
        yield f"{name} = {value}"
    for enum in enums:
        yield f"{class_name(enum)} = Literal{list(choices(enum))}"
    for struct in structs:
        yield "\n"
        yield from struct_class(struct, header)
    yield "\n"
    yield f"ENUMS: dict[str, dict[str, int]] = {({c_name(enum): choices(enum) for enum in enums})}"
    classes = ", ".join(f"{c_name(struct)!r}: {class_name(struct)}" for struct in structs)
    yield f"STRUCTS: dict[str, Any] = {{{classes}}}"
    yield f"FIELDS: dict[str, tuple[str, int]] = {field_layouts(header)}\n"


def main(header_path: str, folder: str) -> None:
    header = Path(header_path).read_text(encoding="utf-8")
    ffi = cffi.FFI()
    ffi.cdef(declarations(header))
    ffi.set_source("spume._ffi", None)
    ffi.emit_python_code(os.path.join(folder, "_ffi.py"))
    Path(folder, "header.py").write_text("\n".join(header_module(ffi, header)), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])

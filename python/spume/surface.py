"""The liquid's surface, as a closed triangle mesh."""
from typing import Any

import numpy as np

from spume import _structs, header
from spume._library import StrPath, call, encode, ffi, lib, result
from spume.errors import InputError

# Each has three columns, and a row for each vertex or for each triangle.
ARRAYS = {"vertices": np.float64, "normals": np.float32, "velocities": np.float32,
          "colors": np.float32, "triangles": np.uint32}


def _rows(surface: Any, name: str) -> int:
    return int(surface.triangle_count if name == "triangles" else surface.vertex_count)


class Surface(header.Surface):
    """`triangles` has indices of `vertices`, which have `normals`, `velocities` and `colors`."""

    def save(self, path: StrPath) -> None:
        """As a binary PLY file."""
        arrays = {name: np.ascontiguousarray(getattr(self, name), dtype)
                  for name, dtype in ARRAYS.items()}
        struct = _structs.fill(_structs.new(header.Surface),
                               {k: v for k, v in vars(self).items() if k not in ARRAYS})
        for name, array in arrays.items():
            if array.shape != (_rows(self, name), 3):
                raise InputError(f"{name} has the shape {array.shape}, which the counts do not fit")
            setattr(struct, name, ffi.cast("void *", array.ctypes.data))
        call(lib.spume_surface_save, struct, encode(path))


def extract(sim: Any) -> Surface:
    made = result("spume_surface *", lib.spume_surface_create, sim)
    try:
        members = _structs.members(made[0])
        for name, dtype in ARRAYS.items():
            members[name] = _structs.copy_array(getattr(made, name), dtype, _rows(made, name), 3)
        return Surface(**members)
    finally:
        lib.spume_surface_destroy(made)

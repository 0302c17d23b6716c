"""What can be read and drawn of a simulation, whether it is computed now or was recorded."""
from __future__ import annotations

import operator
from contextlib import contextmanager
from typing import Any, Iterator, Unpack, cast

import numpy as np
import numpy.typing as npt

from spume import _structs, header
from spume._handles import Handle
from spume._library import call, decode, ffi, lib
from spume._listener import Listener
from spume.devices import GL
from spume.drawing import Pixels, Renderer, Size, new_view, png
from spume.errors import DeviceError, InputError
from spume.scene import Scene, scene_text
from spume.surface import Surface, extract

Floats = npt.NDArray[np.floating[Any]]
Vector = npt.NDArray[np.float64]

FLOAT_REACH = 16777  # spacings from the origin, within which a float resolves a thousandth of one
NOTEBOOK_SIZE = (640, 360)


class Liquid(Handle):
    """The particles, solids and pictures of one moment. Arrays are copies, in id order."""

    _listener: Listener
    _device = header.BEST_DEVICE
    _renderer: Renderer | None = None

    def close(self) -> None:
        self._renderer = None
        super().close()

    @contextmanager
    def _work(self) -> Iterator[Any]:
        """`_use`, for calls in which the library may have something to say."""
        with self._use() as sim, self._listener.listening():
            yield sim

    def _call(self, function: Any, *arguments: Any) -> None:
        with self._work() as sim:
            call(function, sim, *arguments)

    def _vector(self, name: str, value: npt.ArrayLike) -> list[float]:
        return _structs.vector(name, value, self.settings.dimensions)

    @property
    def settings(self) -> header.Settings:
        """The scene's values, with everything derived filled in."""
        with self._use() as sim:
            return _structs.get(header.Settings, lib.spume_get_settings, sim)

    @property
    def state(self) -> header.State:
        with self._use() as sim:
            return _structs.get(header.State, lib.spume_get_state, sim)

    @property
    def scene(self) -> Scene:
        """A copy, with the changes made so far."""
        with self._use() as sim:
            return Scene.parse(scene_text(lib.spume_get_scene(sim)))

    @property
    def device(self) -> str:
        """The GL renderer's or the processor's name."""
        with self._use() as sim:
            return decode(lib.spume_get_device(sim))

    @property
    def gl(self) -> GL | None:
        """The gpu backend's context."""
        with self._use() as sim:
            pointer = lib.spume_get_gl(sim)
            return GL._borrow(pointer, self._live()) if pointer else None

    # ---- Particles ----------------------------------------------------------------------------

    def read(self, field: header.Field) -> npt.NDArray[Any]:
        code = _structs.choice("spume_field", "field", field)
        dtype, width = header.FIELDS[field]
        with self._use() as sim:
            count = self.state.particles
            values = np.empty((count, width) if width > 1 else count, dtype)
            call(lib.spume_read, sim, code, ffi.from_buffer(values), count)
        return values

    @property
    def positions(self) -> Floats:
        """Rows of x, y and z. They are float32, or float64 far from the origin, as on a map."""
        settings = self.settings
        reach = np.abs(settings.tank_min + settings.tank_max).max() / settings.spacing
        return self.read("precise_position" if reach > FLOAT_REACH else "position")

    @property
    def velocities(self) -> Floats:
        return self.read("velocity")

    @property
    def densities(self) -> Floats:
        return self.read("density")

    @property
    def pressures(self) -> Floats:
        return self.read("pressure")

    @property
    def ids(self) -> npt.NDArray[np.uint32]:
        """A particle keeps its id for the whole run."""
        return self.read("id")

    def surface(self) -> Surface:
        """A closed triangle mesh, with the particles' volume."""
        with self._work() as sim:
            return extract(sim)

    # ---- Solids -------------------------------------------------------------------------------

    def _solid_struct(self, index: int) -> Any:
        struct = _structs.new(header.Solid)
        self._call(lib.spume_get_solid, index, struct, ffi.sizeof(struct[0]))
        return struct

    def _index(self, solid: str | int) -> int:
        if not isinstance(solid, str):
            return operator.index(solid)
        indices = {decode(self._solid_struct(index).name): index
                   for index in range(header.TANK, self.settings.solids)}
        if solid not in indices:
            raise InputError(f"there is no solid {solid!r}; there are {', '.join(indices)}")
        return indices[solid]

    def solid(self, solid: str | int) -> header.Solid:
        """By its name, or its place in the scene's list. "tank" is one too."""
        with self._use():
            found = self._solid_struct(self._index(solid))
            return header.Solid(
                **_structs.members(found[0]),
                vertices=_structs.copy_array(found.vertices, np.float32, found.vertex_count, 3),
                triangles=_structs.copy_array(found.triangles, np.uint32, found.triangle_count, 3))

    @property
    def solids(self) -> list[header.Solid]:
        with self._use():
            return [self.solid(index) for index in range(self.settings.solids)]

    # ---- Pictures -----------------------------------------------------------------------------

    def _view(self, size: Size | None, keys: header.View) -> Any:
        with self._use() as sim:
            return new_view(sim, size, keys)

    def _share(self, other: Handle) -> None:
        """Once it is drawn in a context, it keeps buffers there, and must take turns with it."""
        self._live().locks.update(other._live().locks)

    def _own_renderer(self) -> Renderer:
        with self._use():
            if self._renderer is None or self._renderer.closed:
                self._renderer = Renderer(self.gl or GL(self._device))
            return self._renderer

    def image(self, size: Size | None = None, **view: Unpack[header.View]) -> Pixels:
        """Rows from the top, of sRGB red, green, blue and alpha. `size` is width and height."""
        return self._own_renderer().image(self, size, **view)

    def _repr_png_(self) -> bytes | None:
        """What a notebook shows. With None, it shows text."""
        try:
            return None if self.closed else png(self.image(NOTEBOOK_SIZE))
        except DeviceError:
            return None

    def resolve_view(self, size: Size | None = None, **view: Unpack[header.View]) -> header.View:
        """All of a view's keywords, with the camera and the colour range that would be drawn."""
        with self._use() as sim:
            struct = new_view(sim, size, view)
            lib.spume_resolve_view(sim, struct)
        return cast(header.View, _structs.members(struct[0]))

    def pixel_ray(self, x: float, y: float, size: Size | None = None,
                  **view: Unpack[header.View]) -> tuple[Vector, Vector]:
        """The origin and direction of the ray through a pixel, counted from the top left."""
        origin, direction = ffi.new("double[3]"), ffi.new("double[3]")
        with self._use() as sim:
            lib.spume_pixel_ray(sim, new_view(sim, size, view), x, y, origin, direction)
        return np.array(list(origin)), np.array(list(direction))

    def project(self, point: npt.ArrayLike, size: Size | None = None,
                **view: Unpack[header.View]) -> Vector | None:
        """The pixel at which a point appears; None if it is behind the camera."""
        pixel = ffi.new("double[2]")
        with self._use() as sim:
            seen = lib.spume_project(sim, new_view(sim, size, view), self._vector("point", point),
                                     pixel)
        return np.array(list(pixel)) if seen else None

    def buffers(self, gl: GL) -> header.Buffers:
        """The names of GL buffers that hold the particles, until the next change."""
        with self._use(gl) as sim:
            self._share(gl)
            return _structs.fetch(header.Buffers, lib.spume_get_buffers, sim, gl._live().pointer)

    def __repr__(self) -> str:
        if self.closed:
            return f"<spume.{type(self).__name__}, closed>"
        state = self.state
        return f"<spume.{type(self).__name__} of {state.particles} particles at {state.time:g} s>"

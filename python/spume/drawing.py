"""Pictures of a simulation, and the geometry of a view."""
from __future__ import annotations

import io
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
import numpy.typing as npt

from spume import _structs, header
from spume._handles import Handle, Resource
from spume._library import call, ffi, lib, result
from spume.devices import GL
from spume.errors import InputError

if TYPE_CHECKING:
    from spume.liquid import Liquid

Pixels = npt.NDArray[np.uint8]
Size = tuple[int, int]


def new_view(sim: Any, size: Size | None, keys: header.View) -> Any:
    """The scene's camera is the default. What a given one leaves out is that camera's now."""
    settings = _structs.get(header.Settings, lib.spume_get_settings, sim)
    view = _structs.new(header.View, lib.spume_default_view)
    values: dict[str, Any] = {**keys, "camera": settings.camera}
    if size is not None:
        values["width"], values["height"] = size
    if "background_color" in values:
        values.setdefault("background", "color")
    _structs.fill(view, values, settings.dimensions)
    if "camera" in keys:
        lib.spume_resolve_view(sim, view)
        _structs.fill(view, {"camera": keys["camera"]}, settings.dimensions)
    return view


def png(pixels: Pixels) -> bytes:
    from PIL import Image

    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "png")
    return file.getvalue()


def color_map(fraction: float) -> tuple[float, ...]:
    """The sRGB, from 0 to 1, that stands for a value this far through the colour range."""
    rgb = ffi.new("float[3]")
    lib.spume_color_map(fraction, rgb)
    return tuple(rgb)


def _column_major(name: str, matrix: npt.ArrayLike) -> list[float]:
    array = np.asarray(matrix, np.float64)
    if array.shape != (4, 4):
        raise InputError(f"{name} is 4 x 4, and not of shape {array.shape}")
    return list(array.ravel("F"))


class Renderer(Handle):
    """Draws any simulation in one GL context. `Simulation.image` keeps one of its own."""

    def __init__(self, gl: GL) -> None:
        self.gl = gl
        with gl._use() as context:
            pointer = result("spume_renderer *", lib.spume_renderer_create, context)
            self._resource = Resource(pointer, lib.spume_renderer_destroy, gl._live())

    def _draw(self, function: Any, liquid: Liquid, view: Any, *arguments: Any) -> None:
        with liquid._use(self) as sim:
            liquid._share(self)
            call(function, self._live().pointer, sim, view, *arguments)

    def image(self, liquid: Liquid, size: Size | None = None,
              **view: Unpack[header.View]) -> Pixels:
        """Rows from the top, of sRGB red, green, blue and alpha. `size` is width and height."""
        struct = liquid._view(size, view)
        sides = [side if 0 < side <= header.MAX_IMAGE_SIDE else 1  # which the library refuses
                 for side in (struct.height, struct.width)]
        pixels = np.empty((*sides, 4), np.uint8)
        self._draw(lib.spume_render_image, liquid, struct, ffi.from_buffer("uint8_t[]", pixels),
                   pixels.size)
        return pixels

    def render(self, liquid: Liquid, size: Size | None = None, **view: Unpack[header.View]) -> None:
        """Draws the same picture over the viewport of an adopted context."""
        self._draw(lib.spume_render, liquid, liquid._view(size, view))

    def render_liquid(self, liquid: Liquid, view_matrix: npt.ArrayLike,
                      projection_matrix: npt.ArrayLike, **view: Unpack[header.View]) -> None:
        """Adds only the liquid to the host's picture there. `matrix @ point` applies a matrix."""
        self._draw(lib.spume_render_liquid, liquid, liquid._view(None, view),
                   _column_major("view_matrix", view_matrix),
                   _column_major("projection_matrix", projection_matrix))

    def profile(self, on: bool = True) -> None:
        with self._use() as renderer:
            call(lib.spume_renderer_profile, renderer, on)

    @property
    def timings(self) -> list[header.Timing]:
        """Of its passes, since `profile` was turned on."""
        with self._use() as renderer:
            return _structs.get_all(header.Timing, lib.spume_renderer_get_timing, renderer)

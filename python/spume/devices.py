"""The processor, the GL devices, and contexts on them."""
from __future__ import annotations

from typing import Any, Callable

from spume import _structs, header
from spume._handles import Handle, Resource, driver
from spume._library import decode, ffi, lib, result


def cpu_info() -> header.CpuInfo:
    name = ffi.new("char[256]")
    return _structs.get(header.CpuInfo,
                        lambda *info: lib.spume_get_cpu_info(*info, name, len(name)))


def gl_device_count() -> int:
    """The number of GL devices that can be opened with no display."""
    driver.start()
    return int(lib.spume_gl_device_count())


class GL(Handle):
    """A GL context with no display, for simulations and renderers to share."""

    def __init__(self, device: int = header.BEST_DEVICE) -> None:
        driver.start()
        self._own(result("spume_gl *", lib.spume_gl_open, device))

    @classmethod
    def adopt(cls, loader: Callable[[str], int | None]) -> GL:
        """The host's context, which must be current now and in every call that uses it.

        `loader` gives a GL function's address by its name, as `glfw.get_proc_address` does.
        """
        def load(name: Any) -> Any:
            return ffi.cast("spume_gl_function", loader(decode(name)) or 0)

        driver.start()
        callback = ffi.callback("spume_gl_loader", load)
        gl = cls.__new__(cls)
        gl._own(result("spume_gl *", lib.spume_gl_adopt, callback), Resource(callback, None))
        return gl

    @classmethod
    def _borrow(cls, pointer: Any, owner: Resource) -> GL:
        gl = cls.__new__(cls)
        gl._resource = Resource(pointer, None, owner)
        return gl

    def _own(self, pointer: Any, *needs: Resource) -> None:
        self._resource = Resource(pointer, lib.spume_gl_destroy, *needs, survives_fork=False)

    @property
    def info(self) -> header.GlInfo:
        with self._use() as gl:
            return _structs.get(header.GlInfo, lib.spume_gl_get_info, gl)

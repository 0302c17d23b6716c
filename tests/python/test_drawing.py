"""Pictures, views and contexts."""
import ctypes
import io

import numpy as np
import pytest
from PIL import Image

import spume

SIZE = (96, 64)
QUICK = {"style": "particles", "quality": "basic"}


def test_the_liquid_is_drawn_where_it_is(sim):
    view = {**QUICK, "background_color": (1, 0, 1)}
    picture = sim.image(SIZE, **view)
    assert (picture.shape, picture.dtype) == ((64, 96, 4), np.uint8)
    assert picture[0, 0].tolist() == [255, 0, 255, 255]
    assert sim.image(SIZE, **QUICK, background="transparent")[0, 0, 3] == 0
    without = sim.image(SIZE, **{**view, "style": "none"})
    for point, is_wet in ([0.11, 0.15], True), ([0.5, 0.4], False):
        x, y = sim.project(point, SIZE)
        assert (picture[int(y), int(x)] != without[int(y), int(x)]).any() == is_wet
        assert sim.pixel_ray(x, y, SIZE)[0][::2] == pytest.approx(point)
    assert np.array_equal(sim.image(**sim.resolve_view(SIZE, **view)), picture)
    assert sim.project([0.1, 0.2], SIZE, camera={"target": [0.1, 0.2]}) == pytest.approx([48, 32])
    assert spume.color_map(0) != spume.color_map(1)
    for size in (0, 10), (10**6, 10**6):
        with pytest.raises(spume.Error, match="empty|8192"):
            sim.image(size)


def test_a_notebook_shows_the_picture(sim):
    with Image.open(io.BytesIO(sim._repr_png_())) as picture:
        assert picture.size == (640, 360) and len(set(picture.getdata())) > 100
    sim.close()
    assert sim._repr_png_() is None and "closed" in repr(sim)


def test_a_context_outlives_those_that_share_it(make):
    assert spume.gl_device_count() > 0
    with spume.GL() as gl:
        sim, renderer = make("gpu", gl=gl), spume.Renderer(gl)
        assert sim.device == gl.info.renderer
        assert sim.buffers(gl).count == 150
    with pytest.raises(spume.ClosedError):
        gl.info
    renderer.profile()
    picture = renderer.image(sim, SIZE, **QUICK)
    assert renderer.timings
    assert np.abs(renderer.image(make(), SIZE, **QUICK) - picture.astype(int)).mean() < 0.1
    borrowed = sim.gl
    sim.close()
    assert borrowed.info.texture_size >= 2048
    with pytest.raises(spume.ClosedError):
        renderer.image(sim)


@pytest.fixture
def host():
    """Makes current a context with a surface of SIZE, and gives its loader."""
    egl = ctypes.CDLL("libEGL.so.1")
    for name in "GetProcAddress", "GetPlatformDisplay", "CreateContext", "CreatePbufferSurface":
        getattr(egl, "egl" + name).restype = ctypes.c_void_p

    def attributes(*values):
        return (ctypes.c_int * (len(values) + 1))(*values, 0x3038)

    display = ctypes.c_void_p(egl.eglGetPlatformDisplay(0x31DD, None, None))  # surfaceless
    config, count = ctypes.c_void_p(), ctypes.c_int()
    assert egl.eglInitialize(display, None, None) and egl.eglBindAPI(0x30A2)
    # A pbuffer for desktop GL, with 8 bits of red and 24 of depth; then version 4.3.
    egl.eglChooseConfig(display, attributes(0x3033, 1, 0x3040, 8, 0x3024, 8, 0x3025, 24),
                        ctypes.byref(config), 1, ctypes.byref(count))
    context = egl.eglCreateContext(display, config, None, attributes(0x3098, 4, 0x30FB, 3))
    surface = egl.eglCreatePbufferSurface(display, config,
                                          attributes(0x3057, SIZE[0], 0x3056, SIZE[1]))
    assert egl.eglMakeCurrent(display, *map(ctypes.c_void_p, (surface, surface, context)))
    yield lambda name: egl.eglGetProcAddress(name.encode())
    egl.eglMakeCurrent(display, None, None, None)


def test_drawing_in_a_host_s_context(host, make):
    def read_pixels():
        pixels = np.zeros((SIZE[1], SIZE[0], 4), np.uint8)
        read = ctypes.CFUNCTYPE(None, *[ctypes.c_int] * 6, ctypes.c_void_p)(host("glReadPixels"))
        read(0, 0, *SIZE, 0x1908, 0x1401, pixels.ctypes.data)
        return pixels[::-1].astype(int)

    with spume.GL.adopt(host) as gl, spume.Renderer(gl) as renderer, make() as sim:
        renderer.render(sim, SIZE, **QUICK)
        drawn = read_pixels()
        assert np.abs(drawn - renderer.image(sim, SIZE, **QUICK)).mean() < 2

        ctypes.CFUNCTYPE(None, ctypes.c_int)(host("glClear"))(0x100)  # the depth
        # Along +y at the tank, whose left third then holds the liquid.
        look = [[1, 0, 0, -0.3], [0, 0, 1, -0.25], [0, -1, 0, -1], [0, 0, 0, 1]]
        renderer.render_liquid(sim, look, np.diag([1 / 0.3, 1 / 0.25, -0.5, 1]), **QUICK)
        changed = np.argwhere((read_pixels() != drawn).any(axis=2))
        assert len(changed) > 500 and changed[:, 1].max() < 36 and changed[:, 0].min() > 22

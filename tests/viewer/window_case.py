"""What the tests of the window share. A GL error ends the viewer, and so fails any test."""
import math
import os
import unittest

import numpy as np
from PIL import Image

from driver import Display, Viewer

FLAT = """dimensions: 2
spacing: 0.025
tank: {min: [0, 0], max: [1, 0.8]}
fluid: [{box: {min: [0, 0], max: [1, 0.25]}}]
probes: [{name: floor, pressure: [0.5, 0]}]
"""
DEEP = """spacing: 0.05
tank: {min: [0, 0, 0], max: [1, 0.5, 0.8]}
fluid: [{box: {min: [0, 0, 0], max: [1, 0.5, 0.25]}}]
"""
CHEAP = ("--quality", "basic", "--style", "particles")


def pixel_of(point, frame):
    """Where the frame's camera shows a point, worked out with no help from the viewer."""
    camera = frame["camera"]
    forward = np.subtract(camera["target"], camera["position"])
    forward /= np.linalg.norm(forward)
    right = np.cross(forward, [0, 0, 1])
    right /= np.linalg.norm(right)
    offset = np.subtract(point, camera["position"])
    width, height = frame["size"]
    focal = height / 2 / math.tan(math.radians(camera["fov"] / 2)) / (offset @ forward)
    return (round(width / 2 + focal * (offset @ right)),
            round(height / 2 - focal * (offset @ np.cross(right, forward))))


def is_red(picture):
    red, green, blue = np.asarray(picture, dtype=int)[..., :3].transpose(2, 0, 1)
    return (red > 1.5 * green) & (red > 1.5 * blue) & (red > 60)


class WindowCase(unittest.TestCase):
    def open(self, scene, size, *flags, scale=1, mishaps=False, folder=None, event="frame"):
        display = Display(size, scale)
        self.addCleanup(display.close)
        viewer = Viewer(display, scene, "--size", size, *flags, folder=folder,
                        preload=os.environ["MISHAPS"] if mishaps else None)
        self.addCleanup(viewer.close)
        return viewer.attach(event)

    def quit(self, viewer):
        self.assertEqual(viewer.quit(), 0, viewer.stderr())
        viewer.wait("quit")
        self.assertNotRegex(viewer.stderr(), "GL_|GL error")  # MESA_DEBUG prints each one

    def screenshot(self, viewer):
        viewer.key("F12")
        with Image.open(viewer.folder / viewer.wait("screenshot")["file"]) as picture:
            return picture.convert("RGB")

"""spume-blender, in the Blender on PATH. Its package is too large for CI."""
import json
import os
import shutil
import subprocess
import unittest

import meshio
import numpy as np
from PIL import Image

from program import ROOT, ProgramTest

BLENDER = shutil.which("blender")
DUMP = """
import bpy, json
bpy.context.scene.frame_set(1)
json.dump({name: [list(each.matrix_world @ vertex.co) for vertex in each.data.vertices]
           for name, each in bpy.data.objects.items() if each.type == "MESH"},
          open("objects.json", "w"))
"""


@unittest.skipUnless(BLENDER, "needs blender, and python3-numpy for Debian's")
class Blender(ProgramTest):
    def load(self, *words):
        return subprocess.run([ROOT / "blender/spume-blender", *words], cwd=self.here,
                              capture_output=True, text=True)

    def test_a_saved_scene_plays_the_run(self):
        self.spume("run busy.yaml --backend cpu --out a --set duration=0.1",
                   "--set", "solids.0.motion={spin: [0, 200, 100]}")
        self.assertIn("write them with: spume mesh a", self.load("a", "--save", "a.blend").stderr)
        self.spume("mesh a")
        loaded = self.load("a", "--save", "a.blend", "--render", "a.png", "--size", "64x36",
                           "--samples", "4")
        self.assertEqual(loaded.returncode, 0, loaded.stderr)
        with Image.open(self.here / "a.png") as picture:
            red, _, blue = np.asarray(picture.convert("RGB"), int).reshape(-1, 3).T
        self.assertGreater((blue > red + 40).mean(), 0.03)

        path = os.pathsep.join([os.path.dirname(BLENDER), os.environ["PATH"]])
        subprocess.run([BLENDER, "-b", "-y", self.here / "a.blend", "--python-expr", DUMP],
                       cwd=self.here, env=os.environ | {"PATH": path}, capture_output=True,
                       check=True)
        objects = json.loads((self.here / "objects.json").read_text())
        np.testing.assert_allclose(objects["liquid"],
                                   meshio.read(self.here / "a/surface_00001.ply").points, atol=2e-3)
        np.testing.assert_allclose(objects["paddle"] + objects["buoy"],
                                   meshio.read(self.here / "a/solids_00001.vtk").points, atol=1e-5)


if __name__ == "__main__":
    unittest.main()

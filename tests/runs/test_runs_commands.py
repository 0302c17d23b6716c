"""spume render and spume mesh, and what a run's folder holds for them."""
import json
import shutil
import struct
import subprocess
import unittest

import meshio
import numpy as np
from PIL import Image

from program import ProgramTest

RUN = "run --backend cpu"
SMALL = "--size 96x64"
CORNERS = np.array([[0, 0, 0], [0.1, 0, 0], [0, 0.1, 0], [0, 0, 0.1]], "<f4")
FACES = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3]

SHOT = """\
spacing: 0.04
duration: 0.2
solver: {scheme: fast}
tank: {min: [0, 0, 0], max: [0.8, 0.24, 0.48], motion: {table: data/roll.csv}}
fluid:
  - {box: {min: [0, 0, 0], max: [0.24, 0.24, 0.32]}, color: "#c01020"}
solids:
  - {name: buoy, sphere: {center: [0.4, 0.12, 0.2], radius: 0.08}, density: 500, opacity: 0.1}
  - {mesh: {file: data/tip.gltf}, position: [0.5, 0.15, 0]}
  - {mesh: {file: data/tip.glb}, position: [0.65, 0.15, 0]}
emitters:
  - {position: [0.64, 0.12, 0.36], direction: [0, 0, -1], radius: 0.05, rate: 0.012}
camera: {orbit: 100}
output: {fps: 10}
"""


class RunsTest(ProgramTest):
    def write_shot(self):
        """With a table, and two kinds of glTF whose buffer lies outside their folder."""
        data = self.here / "data"
        data.mkdir()
        (self.here / "shot.yaml").write_text(SHOT)
        (data / "roll.csv").write_text("time,x,pitch\n0,0,0\n1,0.2,20\n")
        (self.here / "tip data.bin").write_bytes(CORNERS[FACES].tobytes())
        gltf = json.dumps({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 12, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 144}],
            "buffers": [{"uri": "../tip%20data.bin", "byteLength": 144}]}).encode().ljust(512)
        (data / "tip.gltf").write_bytes(gltf)
        head = struct.pack("<4sIII4s", b"glTF", 2, 532, 512, b"JSON")
        (data / "tip.glb").write_bytes(head + gltf)

    def difference(self, first, second):
        with Image.open(self.here / first) as a, Image.open(self.here / second) as b:
            return np.abs(np.asarray(a, float) - np.asarray(b, float)).mean()


class Render(RunsTest):
    def test_a_moved_folder_draws_the_live_pictures(self):
        self.write_shot()
        flags = f"{SMALL} --legend --background transparent"
        self.spume(f"{RUN} shot.yaml --out live --set output.images=true {flags} "
                   "--set material.color=[0.2,0.9,0.3]")
        shutil.rmtree(self.here / "data")
        for name in "shot.yaml", "tip data.bin":
            (self.here / name).unlink()
        (self.here / "live").rename(self.here / "moved")
        self.refused(f"render moved {flags}", "frame_00000.png has been drawn before")
        self.spume(f"render moved/ {flags} --out again")
        names = [f"frame_{k:05}.png" for k in range(3)]
        self.assertEqual(sorted(self.contents("again")), names)
        for name in names:
            self.assertLess(self.difference(f"moved/{name}", f"again/{name}"), 0.1)
        self.assertGreater(self.difference(f"moved/{names[1]}", f"again/{names[2]}"), 2)
        (self.here / "path.csv").write_text("time,x,y,z\n0,0.4,-1,1\n1,0.4,-1,2\n")
        self.spume(f"render moved {flags} --screenshot a.png --set camera.table=path.csv")
        self.assertGreater(self.difference(f"moved/{names[2]}", "a.png"), 2)

    def test_a_painted_section_of_a_gpu_run(self):
        flags = f"{SMALL} --color pressure --color-range 0:2000 --section y=0.12"
        self.spume(f"run busy.yaml --backend gpu --steps 9 {flags} --screenshot live.png")
        self.spume(f"render out/busy {flags} --screenshot again.png")
        self.assertLess(self.difference("live.png", "again.png"), 0.1)

    def test_lost_frames_are_named_and_the_video_keeps_its_length(self):
        self.spume(f"{RUN} pool.yaml")
        (self.here / "out/pool/particles_00000.vtk").unlink()
        (self.here / "out/pool/particles_00002.vtk").write_bytes(bytes(100))
        for command in f"render out/pool {SMALL} --quality basic --video a.mp4", "mesh out/pool":
            said = self.spume(command, status=1).stderr
            self.assertIn("particles_00000.vtk: the frame is missing", said)
            self.assertIn("particles_00002.vtk: the frame is damaged", said)
        frames = subprocess.check_output(
            ["ffprobe", "-v", "error", "-show_entries", "stream=nb_frames", "-of", "csv=p=0",
             self.here / "a.mp4"])
        self.assertEqual(int(frames), 4)
        self.assertEqual(sorted(path.name for path in self.here.glob("out/pool/*.p??")),
                         ["surface_00001.ply", "surface_00003.ply"])

    def test_refusals(self):
        self.spume(f"{RUN} pool.yaml --out a --steps 1")
        self.spume(f"{RUN} pool.yaml --out none --steps 1 --set output.particles=false")
        (self.here / "a/surface_00000.ply").write_text("ply\nmine")
        (self.here / "a/frame_00001.png").write_text("mine")
        (self.here / "old").mkdir()
        for name in "summary.json", "particles_00000.vtk":
            shutil.copy(self.here / "a" / name, self.here / "old")
        for line, cause in [("render", "name the folder"),
                            ("render pool.yaml", "it is no folder"),
                            ("render .", "holds no run"),
                            ("render old", "Spume 0.1.0 did not write"),
                            ("mesh none", "output.particles false"),
                            ("render a --set material.viscosity=1", "would need a new run"),
                            ("render a --set camera.fvo=1", "did you mean 'fov'"),
                            ("render a --overwrite", "frame_00001.png is not that frame's own"),
                            ("mesh a", "surface_00000.ply is not that frame's own"),
                            ("mesh a --frames 2:", "has the frames 0 to 1"),
                            ("mesh a --frames 1.5", "--frames takes FIRST:LAST")]:
            with self.subTest(line):
                self.refused(line, cause)


class Folder(RunsTest):
    def test_copies_of_inputs_last_as_long_as_their_run(self):
        self.write_shot()
        self.spume(f"{RUN} shot.yaml --out a --steps 0")
        copies = self.contents("a/inputs")
        self.assertEqual(len(copies), 4)
        self.spume(f"{RUN} a/spume-scene.yaml --out a --steps 0 --overwrite")
        self.assertEqual(self.contents("a/inputs"), copies)
        (self.here / "a/inputs/12345678-mine.stl").write_text("mine")
        self.spume(f"{RUN} pool.yaml --out a --steps 0 --overwrite")
        self.assertEqual(list(self.contents("a/inputs")), ["12345678-mine.stl"])

    def test_surfaces_live_resumed_and_afterwards(self):
        run = f"{RUN} busy.yaml --set solver.scheme=fast --set fluid.0.color=[1,0,0]"
        self.spume(f"{run} --out live --set output.surface=true --set duration=0.1")
        self.spume(f"{run} --out parts --set output.surface=true --set duration=0.05")
        self.spume(f"{run} --out parts --resume --set duration=0.1")
        self.assert_same_output("live", "parts")
        self.spume("mesh parts --frames 2")
        live, again = (meshio.read(self.here / f"{name}/surface_00002.ply")
                       for name in ("live", "parts"))
        np.testing.assert_allclose(live.points, again.points, atol=1e-4)
        self.assertEqual(list(again.point_data),
                         ["nx", "ny", "nz", "vx", "vy", "vz", "red", "green", "blue"])
        self.assertLess(again.point_data["vz"].min(), -1)
        self.assertEqual(np.median(again.point_data["red"].view(np.uint8)), 255)
        volume = np.linalg.det(again.points[again.cells_dict["triangle"]]).sum() / 6
        self.assertAlmostEqual(volume / self.json("live/summary.json")["particles"] / 0.04**3, 1,
                               delta=0.05)
        self.spume(f"{RUN} pool.yaml --out parts --overwrite --steps 0")
        self.assertEqual(list(self.here.glob("parts/*.ply")), [])


class Solids(RunsTest):
    STILL = f"{RUN} pool.yaml --set duration=0.01 --set fluid.0.box.max=[0.8,0.24,0.32]"

    def test_still_water_presses_on_a_solid(self):
        self.spume(self.STILL, "--set",
                   "solids=[{box: {min: [0.32, 0.08, 0], max: [0.48, 0.16, 0.44]}}]")
        solids = meshio.read(self.here / "out/pool/solids_00000.vtk")
        depth, pressure = 0.32 - solids.points[:, 2], solids.point_data["pressure"].ravel()
        self.assertGreater(len(set(depth)), 8)
        sides = solids.points[:, 2] > 0.001  # it stands on the floor
        np.testing.assert_allclose(pressure[sides], 9810 * depth[sides].clip(0),
                                   atol=0.03 * 9810 * 0.32)
        edges = np.sort(solids.cells_dict["triangle"][:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2))
        self.assertEqual(set(np.unique(edges, axis=0, return_counts=True)[1]), {2})

    def test_a_large_mesh_that_does_not_move_is_written_once(self):
        outline = [[0.08 * np.sin(a), 0.12 - 0.08 * np.cos(a)] for a in np.linspace(0, np.pi, 150)]
        ball = json.dumps({"name": "ball", "lathe": {"profile": np.round(outline, 6).tolist()},
                           "position": [0.4, 0.12, 0]})
        self.spume(f"{self.STILL} --out once", "--set", f"solids=[{ball}]")
        self.assertEqual([path.name for path in self.here.glob("once/solids*")],
                         ["solids_fixed.vtk"])
        self.spume(f"{self.STILL} --out once --overwrite", "--set", f"solids=[{ball}]", "--set",
                   "probes=[{force: ball}]")
        whole, light = (meshio.read(self.here / f"once/solids_{name}.vtk")
                        for name in ("fixed", "00000"))
        self.assertGreater(len(whole.cells[0]), 25000)
        self.assertLess(len(light.cells[0]), 500)
        np.testing.assert_allclose(light.point_data["pressure"].ravel(),
                                   9810 * (0.32 - light.points[:, 2]), atol=0.05 * 9810 * 0.32)
        self.spume(f"{self.STILL} --out once --overwrite")
        self.assertEqual(list(self.here.glob("once/solids*")), [])


if __name__ == "__main__":
    unittest.main()

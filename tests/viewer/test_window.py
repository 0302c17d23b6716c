"""The real window, on a virtual display."""
import json
import math
import os
import subprocess
import unittest

import numpy as np

from driver import MIDDLE, PATIENCE, RIGHT, SPUME, WHEEL_UP
from window_case import CHEAP, DEEP, FLAT, WindowCase, is_red, pixel_of


def arm(frame):
    return np.subtract(frame["camera"]["position"], frame["camera"]["target"])


class Window(WindowCase):
    def pause_and_step(self, viewer):
        self.assertFalse(viewer.wait("frame", lambda frame: frame["time"] > 0, since=0)["paused"])
        viewer.key("space")
        paused = viewer.settle(viewer.wait("pause"))
        self.screenshot(viewer)
        self.assertEqual(viewer.all("screenshot")[-1]["steps"], paused["steps"])
        viewer.key("Right")
        stepped = viewer.wait("step")
        self.assertAlmostEqual(stepped["time"] * 30, math.floor(paused["time"] * 30 + 1e-6) + 1, 4)
        viewer.key("shift+Right")
        self.assertEqual(viewer.wait("step")["steps"], stepped["steps"] + 1)

    def stir_pour_and_throw(self, viewer, y):
        frame = viewer.settle(viewer.wait("step"))

        def at(x, z):
            return pixel_of([x, y, z], frame)

        viewer.drag(at(0.2, 0.12), at(0.6, 0.12), RIGHT)
        stirred = viewer.wait("stir")
        self.assertGreater(stirred["max_speed"], frame["max_speed"] + 0.3)
        self.assertGreater(stirred["velocity"][0], 0)

        viewer.key("2")
        viewer.click(at(0.75, 0.55), RIGHT)
        poured = viewer.wait("pour")
        self.assertGreater(poured["added"], 0)
        self.assertEqual(poured["particles"], frame["particles"] + poured["added"])
        np.testing.assert_allclose(pixel_of(poured["point"], frame), at(0.75, 0.55), atol=1)

        self.assertFalse(is_red(self.screenshot(viewer)).any())
        viewer.key("3")
        viewer.drag(at(0.3, 0.5), at(0.3, 0.7), RIGHT)
        thrown = viewer.wait("throw")
        self.assertEqual((thrown["shape"], thrown["solids"]), ("ball", 1))
        self.assertGreater(thrown["velocity"][2], 0.2)
        viewer.settle(thrown)
        rows, columns = np.nonzero(is_red(viewer.grab()))
        np.testing.assert_allclose([columns.mean(), rows.mean()], at(0.3, 0.5), atol=4)
        self.assertTrue(is_red(self.screenshot(viewer)).any())

    def test_a_session_of_play(self):
        viewer = self.open(DEEP, "800x480", *CHEAP)
        self.assertEqual(viewer.xdotool("getwindowname", viewer.window), "Spume - pool.yaml")
        self.pause_and_step(viewer)
        self.stir_pour_and_throw(viewer, 0.25)

        viewer.drag(viewer.place("Gravity"), viewer.place("Gravity", 0))
        viewer.wait("set", lambda event: (event["key"], event["value"]) == ("gravity", "[0, 0, 0]"))
        before = viewer.all("set")[-1]
        viewer.click(viewer.place("Particles", 0.35))
        resampled = viewer.wait("set", lambda event: event["key"] == "spacing")
        self.assertGreater(resampled["particles"], 1.5 * before["particles"])
        self.assertEqual((resampled["time"], resampled["solids"]), (before["time"], 1))
        self.assertAlmostEqual(resampled["particles"] * float(resampled["value"]) ** 3
                               / (before["particles"] * 0.05 ** 3), 1, delta=0.02)

        for size in (333, 477), (1, 1), (800, 480):
            viewer.xdotool("windowsize", viewer.window, *size)
            viewer.wait("frame", lambda frame, size=size: tuple(frame["size"]) == size)
            self.assertEqual(self.screenshot(viewer).size, size)
        self.assertEqual(len(list(viewer.folder.glob("*.png"))), len(viewer.all("screenshot")))

        viewer.key("r")
        reset = viewer.wait("reset")
        self.assertEqual((reset["time"], reset["solids"]), (0, 0))
        viewer.key("space")
        self.assertFalse(viewer.wait("frame", lambda frame: frame["steps"] > 0)["paused"])
        self.quit(viewer)

    def test_picking_at_a_content_scale_of_two(self):
        viewer = self.open(FLAT, "1260x480", *CHEAP, "--paused", scale=2)
        self.assertEqual(viewer.all("frame")[-1]["scale"], 2)
        left, _, right, _ = viewer.all("layout")[-1]["controls"]["Scene"]
        self.assertGreater(right - left, 300)
        viewer.click(viewer.place("Step"))
        viewer.wait("step")
        # The 2D camera has no perspective, and agrees with pixel_of() in the plane y = 0.
        self.stir_pour_and_throw(viewer, 0)
        self.quit(viewer)

    def test_the_camera_and_saving_it(self):
        viewer = self.open(DEEP, "700x720", *CHEAP, "--paused")
        viewer.click(viewer.place("Viscosity", 1))
        viewer.wait("set")
        framed = viewer.all("frame")[-1]

        def moved(last):
            return viewer.wait("frame", lambda frame: frame["camera"] != last["camera"])

        viewer.drag((500, 400), (400, 430))
        turned = moved(framed)
        self.assertAlmostEqual(np.linalg.norm(arm(turned)), np.linalg.norm(arm(framed)))
        self.assertGreater(np.cross(arm(framed), arm(turned))[2], 0)
        self.assertGreater(arm(turned)[2], arm(framed)[2])
        last = turned
        for how in {"button": MIDDLE}, {"holding": "shift"}:
            viewer.drag((500, 400), (530, 380), **how)
            panned = moved(last)
            np.testing.assert_allclose(pixel_of(last["camera"]["target"], panned), (380, 340))
            last = panned
        viewer.click((500, 400), WHEEL_UP)
        zoomed = moved(last)
        self.assertLess(np.linalg.norm(arm(zoomed)), 0.95 * np.linalg.norm(arm(last)))

        viewer.click(viewer.place("Save scene"))
        saved = subprocess.run([SPUME, "check", viewer.wait("save")["file"], "--json"],
                               cwd=viewer.folder, capture_output=True, check=True)
        self.assertEqual(json.loads(saved.stdout)["viscosity"], 0.1)
        viewer.key("f")
        self.assertEqual(moved(zoomed)["camera"], framed["camera"])
        viewer.mark()
        os.replace(viewer.folder / "pool_001.yaml", viewer.folder / "pool.yaml")
        reopened = viewer.settle(viewer.wait("load"))
        for key in "position", "target":
            np.testing.assert_allclose(reopened["camera"][key], zoomed["camera"][key], atol=0.002)
        self.quit(viewer)

    def test_the_panel_on_the_gpu_backend(self):
        viewer = self.open(FLAT + "solver: {scheme: fast, density: continuity}\n", "640x720",
                           *CHEAP, "--paused", "--backend", "gpu")
        viewer.key("Right")
        viewer.wait("step")
        viewer.choose("Solver", 2)
        self.assertEqual(viewer.wait("refused")["value"], "dfsph")
        self.assertIn("continuity", viewer.wait("warning")["message"])
        viewer.click(viewer.place("Cross-check"))
        verdict = viewer.wait("verify")
        self.assertTrue(verdict["ok"] and verdict["comparisons"] > 5)

        viewer.choose("Colour", 1)
        self.screenshot(viewer)
        viewer.settle(viewer.wait("screenshot"))
        corner = np.asarray(viewer.grab(), dtype=int)[:, 330:]
        for end in (68, 1, 84), (253, 231, 37):  # of the legend's colour map
            self.assertLess(np.abs(corner - end).max(axis=2).min(), 6)

        viewer.key("5")
        viewer.drag((450, 200), (550, 200), RIGHT)
        viewer.key("Right")
        viewer.wait("frame", lambda frame: frame["tank_rotation"][1] > 0.001)
        self.quit(viewer)

    def test_a_scene_file_that_changes(self):
        viewer = self.open(FLAT, "320x240", *CHEAP)
        scene = viewer.folder / "pool.yaml"
        viewer.mark()
        scene.write_text(FLAT + "material: {viscocity: 1}\n")
        broken = viewer.wait("scene_error")
        self.assertRegex(broken["message"], r"^pool.yaml:6:\d+: .*did you mean 'viscosity'")
        viewer.wait("frame", lambda frame: frame["time"] > broken["time"] + 0.02)
        self.assertGreater(is_red(viewer.grab()).sum(), 2000)  # the message's card

        viewer.mark()
        scene.write_text(FLAT.replace("0.25]}}", "0.5]}, velocity: [5, 0]}")
                         + "solver: {sound_speed: 0.5}\n")
        self.assertEqual(viewer.wait("load")["particles"], 2 * broken["particles"])
        blown = viewer.wait("blow_up")
        self.assertIn("blew up", blown["message"])
        self.assertTrue(viewer.settle(blown)["paused"])

        viewer.mark()
        scene.write_text(FLAT)
        viewer.wait("frame", lambda frame: frame["particles"] == broken["particles"]
                    and frame["time"] > 0.02)
        self.quit(viewer)

    def test_input_is_answered_while_a_slice_of_steps_runs(self):
        viewer = self.open(FLAT + "output: {fps: 0.001}\n", "320x240", *CHEAP, "--paused",
                           "--backend", "reference")
        viewer.key("Right")
        first = viewer.wait("frame", lambda frame: frame["busy"])
        viewer.drag((100, 100), (150, 100))
        moved = viewer.wait("frame", lambda frame: frame["camera"] != first["camera"])
        self.assertEqual((moved["busy"], moved["time"]), (True, 0))

    def test_a_minimised_window_steps_and_draws_nothing(self):
        viewer = self.open(FLAT, "320x240", *CHEAP, "--paused")
        viewer.set_minimised(True)
        viewer.key("Right")
        viewer.wait("step")
        self.assertEqual(self.screenshot(viewer).size, (320, 240))
        self.assertEqual(viewer.all("frame")[-1]["steps"], 0)
        viewer.set_minimised(False)
        viewer.wait("frame", lambda frame: frame["steps"] > 0)
        self.quit(viewer)

    def test_a_content_scale_that_changes(self):
        viewer = self.open(FLAT, "1260x240", *CHEAP, "--paused", mishaps=True)
        before = viewer.place("Step")
        (viewer.folder / "rescale").touch()
        viewer.xdotool("mousemove", 1000, 100)
        viewer.wait("frame", lambda frame: frame["scale"] == 2)
        np.testing.assert_allclose(viewer.place("Step"), np.multiply(before, 2), atol=4)
        viewer.click(viewer.place("Step"))
        viewer.wait("step")
        self.quit(viewer)

    def test_a_gpu_reset_ends_it_with_the_cause(self):
        for backend in "cpu", "gpu":
            with self.subTest(backend):
                viewer = self.open(FLAT, "160x120", *CHEAP, "--backend", backend, mishaps=True)
                viewer.set_minimised(backend == "gpu")  # so that only stepping can notice
                (viewer.folder / "reset").touch()
                self.assertEqual(viewer.process.wait(PATIENCE), 3)
                self.assertIn("was reset", viewer.stderr().splitlines()[-1])

    def test_no_display(self):
        environment = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
        environment["XDG_RUNTIME_DIR"] = "/nonexistent"
        result = subprocess.run([SPUME, "view"], env=environment, capture_output=True, text=True)
        self.assertEqual(result.returncode, 3)
        self.assertIn("spume run", result.stderr)


if __name__ == "__main__":
    unittest.main()

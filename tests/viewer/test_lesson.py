"""What a teacher does, through the real window."""
import csv
import json
import math
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

from driver import PAGES, RIGHT, SPUME, WHEEL_UP
from window_case import CHEAP, DEEP, FLAT, WindowCase, is_red, pixel_of

CORK = FLAT + """solids:
  - {name: cork, box: {min: [0.4, 0.225], max: [0.6, 0.325]}, density: 250}
"""
PROBED = CORK.replace("[0.5, 0]}]",
                      "[0.1, 0]}, {name: at, position: cork}, {name: F, force: cork}]")
SMALL = "640x420"  # the least that has the panel and the plots
TALL = "640x600"  # with room for the list of scenes below its control


def pause(viewer):
    viewer.key("space")
    return viewer.settle(viewer.wait("pause"))


def step(viewer):
    viewer.key("Right")
    return viewer.wait("step")


def count_frames(video):
    listing = subprocess.run(["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of",
                              "json", video], capture_output=True, check=True)
    stream = json.loads(listing.stdout)["streams"][0]
    return int(stream["nb_read_frames"]), stream["width"], stream["height"]


class Lesson(WindowCase):
    def export(self, viewer):
        viewer.click(viewer.place("Export probes"))
        with (viewer.folder / viewer.wait("export")["file"]).open() as table:
            header, *rows = csv.reader(table)
        return dict(zip(header, np.array(rows, dtype=float).T))

    def test_a_cork_is_pushed_under_and_comes_up(self):
        viewer = self.open(PROBED, "1024x420", *CHEAP, "--paused")
        frame = viewer.all("frame")[-1]
        viewer.key("6")
        viewer.click(pixel_of([0.2, 0, 0.1], frame), RIGHT)
        self.assertIn("no free body", viewer.wait("note")["message"])
        viewer.xdotool("mousemove", *pixel_of([0.5, 0, 0.275], frame), "mousedown", RIGHT,
                       "mousemove", *pixel_of([0.5, 0, -0.1], frame))
        viewer.wait("hold")
        viewer.key("space")
        held = viewer.wait("hold", lambda event: event["time"] > 1.5)
        self.assertAlmostEqual(held["position"][2], 0.05 + 2 * 0.025, delta=0.002)  # off the floor
        self.assertAlmostEqual(held["weight"], 250 * 0.02 * 9.81, 3)
        times, lifts = zip(*((event["time"], event["lift"]) for event in viewer.all("hold")))
        lift = np.interp(np.linspace(0.6, 1.5), times, lifts).mean()  # over the waves that it made
        self.assertAlmostEqual(lift / held["weight"], 1000 / 250, delta=0.6)
        viewer.xdotool("mouseup", RIGHT)
        released = viewer.wait("release")
        viewer.wait("frame", lambda frame: frame["time"] > released["time"] + 1)
        paused = pause(viewer)
        table = self.export(viewer)
        time, height = table["time [s]"], table["at.z [m]"]
        np.testing.assert_allclose(time, np.arange(len(time)) / 200, atol=1e-9)
        self.assertGreater(height[time > released["time"]].max(), 0.27)

        plots = paused["plots"]
        self.assert_fits(plots["floor"], time, table["floor [Pa]"], "Pa")
        self.assert_fits(plots["at"], time, height, "m")
        self.assert_fits(plots["F"], time, np.append(table["F.x [N]"], table["F.z [N]"]), "N/m")
        viewer.click(viewer.place("F.z"))
        plots = viewer.wait("frame", lambda frame: frame["plots"] != plots)["plots"]
        self.assert_fits(plots["F"], time, table["F.x [N]"], "N/m")
        self.quit(viewer)

    def assert_fits(self, plot, time, values, unit):
        self.assertIn(plot["unit"], (unit, "k" + unit))
        low, high = np.multiply(plot["range"], 1 if plot["unit"] == unit else 1000)
        self.assertTrue(low <= values.min() and values.max() <= high)
        self.assertGreater(np.ptp(values), 0.85 * (high - low))
        np.testing.assert_allclose(plot["time"], time[[0, -1]], atol=1e-9)

    def test_densities_decide_and_the_tank_shakes(self):
        viewer = self.open(PROBED, SMALL, *CHEAP, "--paused")
        viewer.key("p")
        viewer.click(viewer.place("Frequency", 0.8))
        viewer.wait("set")
        viewer.click(viewer.place("Shake", 0.5))
        motion = viewer.wait("set")["value"].replace("sway", '"sway"').replace("period", '"period"')
        (sway, _), period = json.loads(motion).values()
        self.assertAlmostEqual(sway, 0.01, delta=0.001)
        sloshing = math.sqrt(9.81 * math.pi * math.tanh(math.pi * 0.245)) / (2 * math.pi)
        self.assertAlmostEqual(1 / period / sloshing, 3 ** 0.6, delta=0.15)
        for _ in range(3):
            frame = viewer.settle(step(viewer))
            self.assertAlmostEqual(frame["tank_position"][0] - 0.5,
                                   sway * math.sin(2 * math.pi * frame["time"] / period), 6)
        viewer.click(viewer.place("Shake", 0))
        self.assertEqual(viewer.wait("set")["value"], "null")

        viewer.click(viewer.place("Its density", 0.65))
        changed = viewer.wait("set", lambda event: event["key"] == "solids.0.density")
        self.assertTrue(2500 < float(changed["value"]) < 4000)
        for liquid, has_ended in (None, lambda z: z < 0.12), (1, lambda z: z > 0.22):
            if liquid:
                viewer.click(viewer.place("Density", liquid))
                changed = viewer.wait("set", lambda event: event["value"] == "14000")
            viewer.key("space")
            viewer.wait("frame", lambda frame, start=changed["time"]: frame["time"] > start + 0.5)
            pause(viewer)
            self.assertTrue(has_ended(self.export(viewer)["at.z [m]"][-1]))
        self.quit(viewer)

    def test_a_saved_state_goes_on_as_it_would_have(self):
        viewer = self.open(PROBED, TALL, *CHEAP, "--paused")
        (viewer.folder / "pool_001.state").write_text("mine")
        frame = viewer.all("frame")[-1]
        for tool, x in ("2", 0.2), ("3", 0.8):
            viewer.key(tool)
            viewer.click(pixel_of([x, 0, 0.55], frame), RIGHT)
        self.assertGreater(viewer.wait("throw")["particles"], frame["particles"])
        viewer.click(viewer.place("Its density", 1))
        self.assertEqual(viewer.wait("set")["key"], "solids.1.density")
        viewer.choose("Colour", 2)
        viewer.click(viewer.place("Range", 0.3))
        viewer.choose("Background", 1)
        viewer.click((500, 100), WHEEL_UP)
        step(viewer)
        viewer.click(viewer.place("Save state"))
        saved = viewer.wait("save_state")
        self.assertEqual(saved["file"], "pool_002.state")
        self.assertEqual((viewer.folder / "pool_001.state").read_text(), "mine")
        step(viewer)
        picture, table = self.screenshot(viewer), self.export(viewer)
        self.assertEqual(picture.getpixel((0, 0)), (255, 255, 255))

        def check(reopened, loaded):
            for key in "time", "steps", "particles", "solids", "paused":
                self.assertEqual(loaded[key], saved[key])
            step(reopened)
            self.assertEqual(self.screenshot(reopened).tobytes(), picture.tobytes())
            np.testing.assert_equal(self.export(reopened), table)

        viewer.choose("Colour", 0)
        self.assertNotEqual(self.screenshot(viewer).tobytes(), picture.tobytes())
        viewer.choose("Scene", 1)
        check(viewer, viewer.wait("load"))
        self.quit(viewer)
        again = self.open("pool_002.state/", TALL, folder=viewer.folder)
        check(again, again.all("load")[0])
        again.key("r")
        reset = again.wait("reset")
        self.assertEqual((reset["time"], reset["solids"]), (0, 1))
        self.quit(again)

    def test_a_video_has_a_frame_for_each_thirtieth_of_a_second(self):
        viewer = self.open(FLAT + "output: {fps: 7}\n", "160x120", *CHEAP, "--paused")
        viewer.key("v")
        taken = viewer.folder / viewer.wait("record")["file"]
        taken.write_text("mine")
        viewer.key("space")
        viewer.wait("frame", lambda frame: frame["time"] > 0.2)
        paused = pause(viewer)
        viewer.key("v")
        video = viewer.wait("video")
        self.assertEqual(count_frames(viewer.folder / video["file"]),
                         (math.floor(paused["time"] * 30 + 1e-6) + 1, 160, 120))
        self.assertEqual(taken.read_text(), "mine")

        viewer.key("v")
        last = viewer.folder / viewer.wait("record")["file"]
        self.quit(viewer)
        self.assertEqual(count_frames(last)[0], 1)

    def test_a_small_screen_escape_and_a_centred_screenshot(self):
        scene = DEEP + """probes: [{name: P, pressure: [0.5, 0.2, 0]}, {name: F, force: tank}]
solids: [{sphere: {center: [0.5, 0.25, 0.4], radius: 0.1}, density: 500, color: [1, 0, 0]}]
"""
        viewer = self.open(scene, "1024x640", *CHEAP, "--paused", "--color", "speed",
                           "--section", "y=0.2")
        for labels in PAGES.values():
            controls = viewer.controls(labels[0])
            for label in labels:
                left, top, right, bottom = controls[label]
                self.assertTrue(12 < left < right <= 322 and 12 < top < bottom < 628, label)
        self.assertEqual(set(viewer.all("frame")[-1]["plots"]), {"P", "F"})
        viewer.choose("Colour", 0)
        rows, columns = np.nonzero(is_red(self.screenshot(viewer)))
        self.assertAlmostEqual(columns.mean(), 512, delta=20)
        self.assertAlmostEqual(rows.mean(), 320, delta=40)

        viewer.key("h")
        viewer.wait("frame", lambda frame: frame["help"])
        viewer.key("Escape")
        viewer.wait("frame", lambda frame: not frame["help"])
        viewer.click(viewer.place("Scene"))
        viewer.key("Escape")  # only closes the list
        viewer.key("h")
        viewer.wait("frame", lambda frame: frame["help"])
        viewer.key("Escape")
        self.quit(viewer)

    def test_the_window_answers_while_it_loads_and_resamples(self):
        for backend in "cpu", "gpu":
            with self.subTest(backend), tempfile.TemporaryDirectory() as folder:
                stall = Path(folder) / "stall"
                stall.touch()
                viewer = self.open(FLAT, SMALL, *CHEAP, "--paused", "--backend", backend,
                                   mishaps=True, folder=folder, event="waiting")
                self.answer_during(viewer, "Loading", stall)
                before = viewer.wait("load")
                viewer.place("Particles")
                stall.touch()
                viewer.click(viewer.place("Particles", 0.2))
                self.answer_during(viewer, "Resampling", stall)
                self.assertGreater(viewer.wait("set")["particles"], 1.3 * before["particles"])
                step(viewer)
                stall.touch()
                viewer.key("r")
                viewer.wait("waiting")
                self.quit(viewer)

    def answer_during(self, viewer, task, stall):
        viewer.wait("waiting", lambda event: event["task"] == task, since=0)
        viewer.key("h")
        viewer.wait("waiting", lambda event: event["help"])
        viewer.key("Escape")
        viewer.wait("waiting", lambda event: not event["help"])
        stall.unlink()

    def test_a_finished_run_plays_past_its_bad_frames(self):
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        folder = Path(temporary.name)
        (folder / "pool.yaml").write_text(PROBED + "duration: 0.2\noutput: {fps: 40}\n")
        subprocess.run([SPUME, "run", "pool.yaml", "--out", "run", "--backend", "cpu", "--threads",
                        "1"], cwd=folder, capture_output=True, check=True)
        (folder / "pool.yaml").unlink()
        missing, damaged = (folder / "run" / f"particles_{k:05}.vtk" for k in (2, 5))
        missing.unlink()
        damaged.write_bytes(damaged.read_bytes()[:3000])

        viewer = self.open("run", TALL, *CHEAP, "--set", "solids.0.color=[1, 0, 0]", folder=folder)
        ended = viewer.settle(viewer.wait("pause", since=0))
        self.assertEqual([event["frame"] for event in viewer.all("show")], [1, 3, 4, 6, 7, 8])
        for event, path in zip(viewer.all("bad_frame"), (missing, damaged), strict=True):
            self.assertIn(path.name, event["message"])
            self.assertIn(path.name, viewer.stderr())
        self.assertEqual((ended["time"], ended["plots"]["floor"]["time"]), (0.2, [0, 0.2]))
        last = self.screenshot(viewer)
        self.assertTrue(is_red(last).any())

        viewer.click(viewer.place("Time", 0.5))
        self.assertAlmostEqual(viewer.wait("show")["time"], 0.1)
        self.assertNotEqual(self.screenshot(viewer).tobytes(), last.tobytes())
        for key, frame in ("Left", 3), ("Home", 0), ("Right", 1), ("End", 8):
            viewer.key(key)
            self.assertEqual(viewer.wait("show")["frame"], frame)
        self.assertEqual(self.screenshot(viewer).tobytes(), last.tobytes())

        builtins = subprocess.run([SPUME, "scenes"], capture_output=True, text=True, check=True)
        names = [line.split()[0] for line in builtins.stdout.splitlines()]
        viewer.choose("Scene", 1 + names.index("float_or_sink"))
        self.assertEqual(viewer.wait("load")["scene"], "float_or_sink")
        viewer.key("shift+Right")
        self.assertEqual(viewer.wait("step")["steps"], 1)
        viewer.choose("Scene", 0)
        self.assertEqual(viewer.wait("load")["scene"], "run")
        self.quit(viewer)


if __name__ == "__main__":
    unittest.main()

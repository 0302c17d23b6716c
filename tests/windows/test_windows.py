"""The unpacked zip under Wine, beside Linux's program, which $SPUME_LINUX names."""
import os
import re
import shutil
import subprocess
import time
import unittest
from pathlib import Path

import meshio
import numpy as np
from PIL import Image

from driver import PATIENCE
from program import POOL, ROOT, ProgramTest
from window_case import DEEP

EXE = Path(os.environ["SPUME_EXE"])
WINDOWS_OWN = {"advapi32", "gdi32", "imm32", "kernel32", "msvcrt", "opengl32", "shell32",
               "shlwapi", "user32", "winmm"}


def share_of_water(picture):
    red, _, blue = np.asarray(picture.convert("RGB"), int).transpose(2, 0, 1)
    return np.mean(blue > red + 40)


class BesideLinux(ProgramTest):
    def linux(self, line):
        subprocess.run([os.environ["SPUME_LINUX"], *line.split(), "--quiet"], cwd=self.here,
                       check=True, stdout=subprocess.DEVNULL)

    def assert_same_liquid(self, first, second):
        a, b = (meshio.read(max((self.here / folder).glob("particles_*.vtk")))
                for folder in (first, second))
        self.assertEqual(*(self.json(f"{folder}/summary.json")["steps"]
                           for folder in (first, second)))
        gap = np.linalg.norm(a.points - b.points, axis=1).max()
        gap /= self.json(f"{first}/summary.json")["spacing"]
        print(f"{first} and {second}: {gap:.1g} spacings apart")
        self.assertLess(gap, 0.01)

    def test_positions_after_30_steps(self):
        for scene, backend, method in [("dam_break --set particles=4000", "cpu", "wcsph"),
                                       ("busy.yaml", "cpu", "dfsph"), ("busy.yaml", "gpu", "wcsph"),
                                       ("pool.yaml", "reference", "pcisph")]:
            name = f"{backend}-{method}"
            run = (f"run {scene} --backend {backend} --set solver.method={method} --steps 30 "
                   "--set duration=9")
            self.linux(f"{run} --out linux-{name}")
            self.spume(f"{run} --out windows-{name}")
            self.assertEqual(self.json(f"windows-{name}/summary.json")["steps"], 30)
            self.assert_same_liquid(f"linux-{name}", f"windows-{name}")

    def test_folders_and_checkpoints_move_both_ways(self):
        shutil.copytree(ROOT / "examples/scenes", self.here / "scenes")
        for scene in "busy.yaml", "scenes/boat.yaml --set particles=1500":
            run = f"run {scene} --backend cpu --steps 15"
            for folder, first, second in [("stays", self.linux, self.linux),
                                          ("to-windows", self.linux, self.spume),
                                          ("to-linux", self.spume, self.linux)]:
                first(f"{run} --out {folder} --overwrite")
                second(f"{run} --out {folder} --resume")
            self.assert_same_liquid("stays", "to-windows")
            self.assert_same_liquid("stays", "to-linux")

    def test_text_is_the_same(self):
        self.assertEqual(*(subprocess.check_output([os.environ[name], "scenes", "dam_break"])
                           for name in ("SPUME", "SPUME_LINUX")))

    def test_instructions_and_threads_are_the_same(self):
        ours = self.report("info", env={"OMP_NUM_THREADS": "3"})["cpu"]
        theirs = subprocess.check_output([os.environ["SPUME_LINUX"], "info"], text=True)
        self.assertIn(ours["instructions"], theirs)
        self.assertEqual(ours["threads"], 3)


class Paths(ProgramTest):
    def test_any_letters_either_slash_and_any_length(self):
        scene = self.here / "Größe Ω/水 🌊.yaml"
        scene.parent.mkdir()
        shutil.copy(ROOT / "examples/scenes/roll.csv", scene.parent / "крен.csv")
        scene.write_text(POOL.replace("0.48]}", "0.48], motion: {table: крен.csv}}"))
        deep = ["ü" * 100] * 3
        said = self.spume("run --backend cpu --steps 2", "Größe Ω\\水 🌊.yaml", "--out",
                          "\\".join(deep) + "\\").stdout
        self.assertIn(deep[0], said)
        (copy,) = self.contents(Path(*deep, "inputs"))
        self.assertTrue(copy.endswith("-крен.csv"))
        self.spume("run --backend cpu --steps 2", "Z:" + str(scene).replace("/", "\\"))
        self.assertEqual(self.json("out/水 🌊/summary.json")["steps"], 2)

    def test_a_users_file_in_other_letters_is_not_written_over(self):
        (self.here / "Probes.CSV").write_text("mine")
        self.refused("run busy.yaml --backend cpu --out . --overwrite", "is no earlier run's")

    def test_ffmpeg_is_not_taken_from_the_working_folder(self):
        (self.here / "ffmpeg.exe").write_text("a download")
        self.spume("run pool.yaml --backend cpu --steps 1 --size 64x48 --quality basic", "--video",
                   "Überlauf & %PATH% 水.mp4")
        self.assertTrue((self.here / "Überlauf & %PATH% 水.mp4").exists())

    def test_ffmpegs_words_are_passed_on(self):
        (self.here / "ffmpeg").symlink_to("/bin/false")
        result = self.spume("run pool.yaml --backend cpu --size 64x48 --video a.mp4", status=1,
                            env={"PATH": str(self.here)})
        self.assertIn("Linux's ffmpeg ended with 1", result.stderr)


class Pictures(ProgramTest):
    def xdotool(self, *words):
        return subprocess.check_output(["xdotool", *words], text=True, timeout=PATIENCE).strip()

    def from_desktop(self, *paths):
        """`start` gives it a console of its own, as Explorer does."""
        process = subprocess.Popen(["wine", "start", "/wait", "/unix", EXE, *paths], cwd=self.here)
        self.addCleanup(process.kill)
        return process

    def window_named(self, title):
        """A search also fails when any other window goes while it runs, as Wine's own do."""
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                return self.xdotool("search", "--onlyvisible", "--name", title)
            except subprocess.CalledProcessError:
                self.assertLess(time.monotonic(), deadline, f"no window is named {title}")
                time.sleep(0.2)

    def press(self, title, key):
        window = self.window_named(title)
        self.xdotool("windowfocus", "--sync", window, "sleep", "0.5", "key", key)

    def test_a_screenshot_from_the_gpu(self):
        self.spume("run dam_break --backend gpu --set particles=1000 --steps 30 --size 160x90 "
                   "--screenshot w.png")
        with Image.open(self.here / "w.png") as picture:
            self.assertGreater(share_of_water(picture), 0.02)

    def test_a_dropped_scene_opens_and_saves_beside_itself(self):
        scene = self.here / "Übung 水/Teich.yaml"
        scene.parent.mkdir()
        scene.write_text(DEEP)
        viewer = self.from_desktop("Z:" + str(scene).replace("/", "\\"))
        self.press("^Spume - Teich", "F12")
        deadline = time.monotonic() + PATIENCE
        while not scene.with_name("Teich_001.png").exists() and time.monotonic() < deadline:
            time.sleep(0.1)
        self.press("^Spume - Teich", "Escape")
        self.assertEqual(viewer.wait(PATIENCE), 0)
        with Image.open(scene.with_name("Teich_001.png")) as picture:
            self.assertGreater(share_of_water(picture), 0.02)

    def test_a_double_click_opens_the_viewer(self):
        viewer = self.from_desktop()
        self.press("^Spume - dam_break", "Escape")
        self.assertEqual(viewer.wait(PATIENCE), 0)

    def test_a_bad_drop_gets_a_box(self):
        viewer = self.from_desktop("Z:\\one.yaml", "Z:\\two.yaml")
        self.press("^Spume$", "Return")
        self.assertEqual(viewer.wait(PATIENCE), 2)


class Zip(ProgramTest):
    def tables_of(self, name):
        return subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", EXE.with_name(name)],
                                       text=True)

    def test_it_needs_only_what_windows_has(self):
        shipped = [path.name for path in EXE.parent.glob("*.dll")]
        for name in EXE.name, *shipped:
            needed = set(re.findall(r"dll name: (\S+)\.dll", self.tables_of(name).lower()))
            self.assertIn("kernel32", needed)
            self.assertLessEqual(needed, WINDOWS_OWN | {Path(dll).stem for dll in shipped})

    def test_it_has_the_licence_of_each_library(self):
        sources = (ROOT / "cmake/windows/dependencies/sources.txt").read_text()
        shipped = set(re.findall(r"^\w+", sources, re.M)) - {"cmocka"}
        shipped |= {"cglm", "stb", "glad", "open-sans", "zlib", "mingw-w64", "gcc-runtime"}
        for name in shipped:
            self.assertIn(b"Copyright", (EXE.parent / f"licences/{name}.txt").read_bytes())

    def test_exports(self):
        header = (EXE.parent / "include/spume.h").read_text()
        self.assertEqual(set(re.findall(r"^\t\[ *\d+\] (\w+)$", self.tables_of("spume.dll"), re.M)),
                         set(re.findall(r"^SPUME_API [^(]*?(\w+)\(", header, re.M)))
        for name in "NvOptimusEnablement", "AmdPowerXpressRequestHighPerformance":
            self.assertIn(name, self.tables_of(EXE.name))

    def test_the_example_builds_against_it(self):
        for words in [["-S", EXE.parent / "examples", "-B", ".", "-G", "Ninja", "--toolchain",
                       ROOT / "cmake/windows/toolchain.cmake",
                       f"-Dspume_DIR={EXE.parent}/lib/cmake/spume"], ["--build", "."]]:
            subprocess.run(["cmake", *words], cwd=self.here, check=True, stdout=subprocess.DEVNULL)
        self.assertIn(b"at 0.4 s the front is at",
                      subprocess.check_output(["wine", self.here / "headless.exe"]))


if __name__ == "__main__":
    unittest.main()

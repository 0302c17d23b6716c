"""Runs the program in a folder of its own, as a user would."""
import csv
import json
import os
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import numpy as np

SPUME = os.path.abspath(os.environ["SPUME"])
ROOT = Path(__file__).resolve().parents[2]

# Under Wine, SIGINT stands for Ctrl-C, and every other signal kills.
WINDOWS = "SPUME_EXE" in os.environ
NO_GL = {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent"}
REQUEST_TO_END = signal.SIGINT if WINDOWS else signal.SIGTERM
AFTER_CTRL_C = 130 if WINDOWS else -signal.SIGINT

POOL = """\
spacing: 0.04
duration: 0.1
tank: {min: [0, 0, 0], max: [0.8, 0.24, 0.48]}
fluid:
  - box: {min: [0, 0, 0], max: [0.32, 0.24, 0.32]}
"""
POOL_PARTICLES = 8 * 6 * 8

# Everything that has state of its own.
BUSY = """\
spacing: 0.04
duration: 0.2
tank: {min: [0, 0, 0], max: [0.8, 0.24, 0.48]}
fluid:
  - box: {min: [0, 0, 0], max: [0.8, 0.24, 0.16]}
solids:
  - name: paddle
    box: {min: [0.08, 0, 0], max: [0.16, 0.24, 0.32]}
    motion: {sway: [0.03, 0, 0], period: 0.5}
  - name: buoy
    sphere: {center: [0.4, 0.12, 0.2], radius: 0.08}
    density: 500
emitters:
  - {position: [0.64, 0.12, 0.36], direction: [0, 0, -1], radius: 0.05, rate: 0.012}
drains:
  - box: {min: [0.72, 0, 0], max: [0.8, 0.24, 0.04]}
probes:
  - {name: P1, pressure: [0.28, 0.12, 0]}
  - {name: H1, height: [0.56, 0.12]}
  - {name: F, force: paddle}
  - {name: B, position: buoy}
output: {fps: 20}
"""


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.here = Path(folder.name)
        (self.here / "pool.yaml").write_text(POOL)
        (self.here / "busy.yaml").write_text(BUSY)

    def start(self, line, *words, env=None, **options):
        """Starts the program with the words of `line`, then `words`."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        environment = {**os.environ, "OMP_NUM_THREADS": "1", **(env or {})}
        process = subprocess.Popen([SPUME, *line.split(), *words], cwd=self.here, text=True,
                                   env=environment, **options)
        self.addCleanup(process.kill)
        return process

    def finish(self, process, status=0):
        out, err = process.communicate(timeout=240)
        self.assertEqual(process.returncode, status, err)
        return subprocess.CompletedProcess(process.args, status, out, err)

    def spume(self, line, *words, status=0, **options):
        return self.finish(self.start(line, *words, **options), status)

    def refused(self, line, cause, status=2, **options):
        """The command fails with this in its message, and changes no file."""
        before = self.contents(".")
        result = self.spume(line, status=status, **options)
        self.assertIn(cause, result.stderr)
        self.assertEqual(result.stdout, "")
        self.assertTrue(self.contents(".") == before, "files changed")

    def report(self, line, **options):
        return json.loads(self.spume(line, "--json", **options).stdout)

    def json(self, path):
        return json.loads((self.here / path).read_text())

    def series(self, path):
        return [(entry["name"], entry["time"]) for entry in self.json(path)["files"]]

    def table(self, path):
        with (self.here / path).open(newline="", encoding="utf-8") as stream:
            header, *rows = csv.reader(stream)
        return header, np.array(rows, float)

    def contents(self, folder):
        return {str(path.relative_to(self.here / folder)): path.read_bytes()
                for path in (self.here / folder).rglob("*") if path.is_file()}

    def assert_same_output(self, first, second):
        """All but the summary and the checkpoint, which hold wall times, and the scene, which
        holds each --set as it was typed."""
        a, b = self.contents(first), self.contents(second)
        self.assertEqual(sorted(a), sorted(b))
        self.assertEqual([name for name in sorted(a) if a[name] != b[name]
                          and name not in {"summary.json", "checkpoint.spume", "spume-scene.yaml"}],
                         [])
        a, b = (self.json(f"{folder}/summary.json") for folder in (first, second))
        for key in "steps", "time", "particles", "emitted", "drained", "compression":
            self.assertEqual(a[key], b[key], key)

    def wait_for(self, path, process):
        while not (self.here / path).exists():
            self.assertIsNone(process.poll(), f"the run ended without {path}")
            time.sleep(0.002)

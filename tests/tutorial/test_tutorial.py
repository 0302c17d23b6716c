"""Runs the commands of docs/tutorial.md, and expects what the page says that they print."""
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from PIL import Image

PAGE = Path(__file__).resolve().parents[2] / "docs/tutorial.md"
# A block of commands, and the block of their output if one follows it.
STEP = re.compile(r"^```sh\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.M | re.S)
IMPULSE = re.compile(r"^(\S+): (\S+) N s/m$", re.M)
SPREAD = 0.08  # of a chaotic flow's impulse, between machines


def impulses(text):
    return {folder: float(value) for folder, value in IMPULSE.findall(text)}


class Tutorial(unittest.TestCase):
    def run_commands(self, commands, folder):
        programs = [Path(os.environ["SPUME"]).parent, Path(sys.executable).parent]
        path = os.pathsep.join([*map(str, programs), os.environ["PATH"]])
        done = subprocess.run(["sh", "-ec", commands], cwd=folder, capture_output=True, text=True,
                              env={**os.environ, "PATH": path, "MPLBACKEND": "agg"})
        self.assertEqual(done.returncode, 0, commands + done.stderr)
        self.assertNotIn("warning", done.stderr)
        return done.stdout

    def test_the_commands_give_what_the_page_shows(self):
        page = PAGE.read_text()
        steps = STEP.findall(page)
        self.assertEqual(len(steps) + sum(bool(shown) for _, shown in steps), page.count("```") / 2)
        self.assertTrue(any(impulses(shown) for _, shown in steps))
        with tempfile.TemporaryDirectory() as folder:
            for commands, shown in steps:
                printed = impulses(self.run_commands(commands, folder))
                self.assertEqual(list(printed), list(impulses(shown)))
                for run, impulse in impulses(shown).items():
                    self.assertAlmostEqual(printed[run] / impulse, 1, delta=SPREAD, msg=run)
            for name in ["wall.png", "force.png"]:
                with Image.open(Path(folder, name)) as picture:
                    self.assertGreater(len(set(picture.getdata())), 50, name)


if __name__ == "__main__":
    unittest.main()

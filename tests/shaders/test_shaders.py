"""Every shader, as the library assembles it, passes the reference GLSL compiler."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
STAGES = {"91b9": "comp", "8b31": "vert", "8b30": "frag"}  # by GL_SHADER_TYPE


class Shaders(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        dump = subprocess.check_output([os.environ["DUMP_SHADERS"]], text=True)
        cls.sources = sorted({tuple(entry.split(" ", 1)) for entry in dump.split("\0")[:-1]})

    def test_each_is_valid(self):
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, f"{index}.{STAGES[stage]}")
                     for index, (stage, _) in enumerate(self.sources)]
            for path, (_, text) in zip(paths, self.sources):
                path.write_text(text)
            result = subprocess.run(["glslangValidator", *paths], capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stdout)

    def test_every_file_was_seen(self):
        seen = [set(text.splitlines()) for _, text in self.sources]
        paths = list((ROOT / "shaders").rglob("*.*"))
        self.assertTrue(paths)
        for path in paths:
            lines = {line for line in path.read_text().splitlines()
                     if not line.startswith("#include")}
            with self.subTest(path.name):
                self.assertTrue(any(lines <= source for source in seen))


if __name__ == "__main__":
    unittest.main()

"""Every shader, as the library assembles it, is valid GLSL and unambiguous to NVIDIA."""
import os
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ambiguity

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

    def test_none_is_ambiguous(self):
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            found = pool.map(lambda source: ambiguity.faults(STAGES[source[0]], source[1]),
                             self.sources)
        self.assertFalse("\n".join(sorted(set().union(*found))))

    def test_every_file_was_seen(self):
        seen = [set(text.splitlines()) for _, text in self.sources]
        paths = list((ROOT / "shaders").rglob("*.*"))
        self.assertTrue(paths)
        for path in paths:
            lines = {line for line in path.read_text().splitlines()
                     if not line.startswith("#include")}
            with self.subTest(path.name):
                self.assertTrue(any(lines <= source for source in seen))


class Ambiguity(unittest.TestCase):
    def faults(self, expression):
        return ambiguity.faults("frag", f"""#version 430 core
#define saturate(value) clamp(value, 0.0, ONE)
#define ONE 1
const int N = 3;
uniform float x; uniform vec3 v; uniform int i; uniform uint u; uniform uvec2 w;
out vec4 color;
#line 7 2
void main() {{ uint n = u; color = vec4({expression}); }}
""")

    def test_faults_are_found(self):
        for name, expressions in {
            "clamp()": ["clamp(x, 0, 1.0)", "saturate(x)", "clamp(v, -1, 1).x", "clamp(u, 0, 1)"],
            "smoothstep()": ["smoothstep(1.5, 2 * N, v).x"],
            "mix()": ["mix(0.25, 1u, x)"],
            "max()": ["max(x, i)"],
            "pow()": ["pow(2, 0.5)"],
            "signed count": ["u >> 8", "(w << i).x", "n >>= N"],
        }.items():
            for expression in expressions:
                with self.subTest(expression):
                    fault, = self.faults(expression)
                    self.assertIn(name, fault)
                    self.assertIn(expression, fault)

    def test_sound_calls_pass(self):
        for expression in ("clamp(2 * x, 0.0, 1.0)", "clamp(i, 0, N)", "min(u, 3u)", "u >> 8u",
                           "i << 2", "max(v, float(i)).x", "mix(x, 1.0, i > 0)"):
            with self.subTest(expression):
                self.assertFalse(self.faults(expression))

    def test_a_shader_that_cannot_be_parsed_does_not_pass(self):
        self.assertTrue(self.faults("unknown"))


if __name__ == "__main__":
    unittest.main()

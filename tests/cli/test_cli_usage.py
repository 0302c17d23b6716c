"""Help, bad usage and bad input."""
import re
import subprocess
import unittest
from pathlib import Path

from program import NO_GL, POOL, ROOT, SPUME, ProgramTest


class Help(ProgramTest):
    def test_version(self):
        version = re.search(r"spume VERSION ([\d.]+)", (ROOT / "CMakeLists.txt").read_text())[1]
        self.assertEqual(self.spume("--version").stdout, f"spume {version}\n")

    def test_the_manuals_name_every_command_and_flag(self):
        commands = set(re.findall(r"^  ([a-z]+) ", self.spume("--help").stdout, re.M)) - {"spume"}
        self.assertLessEqual({"run", "verify", "check", "bench", "scenes", "info"}, commands)
        flags = {flag for command in commands
                 for flag in re.findall(r"^  (--\S+)", self.spume(f"{command} -h").stdout, re.M)}
        self.assertIn("--screenshot", flags)
        for manual in "docs/commands.md", "packaging/spume.1":
            words = set(re.findall(r"[\w-]+", (ROOT / manual).read_text().replace("\\-", "-")))
            self.assertEqual((commands | flags) - words, set(), manual)

    def test_completion(self):
        script = ('source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _spume;'
                  'echo "${COMPREPLY[@]}"')
        for words, expected in [("ver", "verify"), ("run --ove", "--overwrite"),
                                ("run --backend r", "reference"), ("run --out dam_b", ""),
                                ("run --quiet benchm", "benchmark"), ("render benchm", ""),
                                ("view benchm", "benchmark"), ("mesh --fr", "--frames")]:
            found = subprocess.check_output(
                ["bash", "-c", script, "bash", ROOT / "packaging/completion.bash", SPUME,
                 *words.split()], text=True)
            self.assertEqual(found.strip(), expected)

    def test_a_printed_scene_is_the_built_in_one(self):
        self.assertRegex(self.spume("scenes").stdout, r"(?m)^dam_break +\w")
        (self.here / "mine.yaml").write_text(self.spume("scenes dam_break").stdout)
        self.assertEqual(self.report("check mine.yaml --backend cpu"),
                         self.report("check dam_break --backend cpu"))


class Refusals(ProgramTest):
    def test_bad_usage(self):
        for line, cause in [
            ("", "Usage: spume COMMAND"),
            ("rnu pool.yaml", "did you mean 'run'?"),
            ("run", "name a scene"),
            ("run pool.yaml busy.yaml", "unexpected argument 'busy.yaml'"),
            ("run pool.yaml --screnshot a.png", "did you mean '--screenshot'?"),
            ("run pool.yaml --json", "unknown flag '--json'"),
            ("run pool.yaml --out", "--out: missing argument"),
            ("run pool.yaml --out --overwrite", "--out takes DIR"),
            ("run pool.yaml --backend cuda", "auto|gpu|cpu|reference"),
            ("run pool.yaml --threads 0", "--threads takes a whole number"),
            ("run pool.yaml --steps 1.5", "--steps takes a whole number"),
            ("run pool.yaml --steps nan", "--steps takes a whole number"),
            ("run pool.yaml --size 640", "--size takes WxH"),
            ("run pool.yaml --size 640x99999", "--size takes WxH"),
            ("run pool.yaml --screenshot pool.yaml", "FILE.png"),
            ("run pool.yaml --set spacing", "KEY=VALUE"),
            ("run pool.yaml --resume --overwrite", "exclude each other"),
            ("run pool.yaml --resume", "no checkpoint"),
            ("run pool.yaml --backend cpu --out busy.yaml", "cannot make the output folder"),
            ("run pool.yaml --backend cpu --tuning wheels=4", "wheels"),
            ("scenes dam_brake", "did you mean 'dam_break'?"),
        ]:
            with self.subTest(line):
                self.refused(line, cause)

    def test_bad_scenes(self):
        (self.here / "bad.yaml").write_text(POOL + "material:\n  viscocity: 1\n")
        for command in "run", "check", "verify", "bench":
            self.assertEqual(self.spume(f"{command} bad.yaml --backend cpu", status=2).stderr,
                             "bad.yaml:7:3: unknown key 'viscocity' in material; "
                             "did you mean 'viscosity'?\n")
        self.refused("run missing.yaml", "missing.yaml")
        self.refused("run pool.yaml --set duration=.inf", "duration")
        self.refused("run pool.yaml --backend cpu --set spacing=1e-5", "particles")

    def test_no_gl_driver(self):
        self.refused("run pool.yaml --backend gpu", "GL", status=3, env=NO_GL)
        self.refused("run pool.yaml --screenshot a.png", "GL", status=3, env=NO_GL)
        self.assertEqual(self.report("info", env=NO_GL)["devices"], [])
        self.spume("run pool.yaml --steps 2", env=NO_GL)
        self.assertEqual(self.json("out/pool/summary.json")["backend"], "cpu")

    def test_results_that_cannot_be_written(self):
        with Path("/dev/full").open("w") as full:
            self.assertIn("No space", self.spume("scenes", status=1, stdout=full).stderr)


if __name__ == "__main__":
    unittest.main()

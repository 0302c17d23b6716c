"""info, check, verify, bench and bench/gpu-report."""
import json
import os
import subprocess
import unittest

from program import NO_GL, POOL_PARTICLES, ROOT, SPUME, ProgramTest


class Reports(ProgramTest):
    def test_info(self):
        info = self.report("info")
        device = next(device for device in info["devices"] if "error" not in device)
        self.assertGreaterEqual(device["compute_storage_blocks"], 8)
        self.assertIn(info["cpu"]["instructions"], {"avx512", "avx2+fma", "portable"})
        self.assertIn(device["renderer"], self.spume("info").stdout)
        self.refused(f"run pool.yaml --backend gpu --device {len(info['devices'])}", "device", 3)

    def test_check(self):
        check = self.report("check pool.yaml")
        self.assertEqual((check["particles"], check["spacing"], check["warnings"]),
                         (POOL_PARTICLES, 0.04, []))
        self.assertGreater(check["memory_bytes"], 32 * POOL_PARTICLES)
        self.assertRegex(self.spume("check pool.yaml").stdout, rf"particles +{POOL_PARTICLES} ")
        self.assertEqual(self.report("check benchmark")["particles"], 99799)
        self.assertAlmostEqual(self.report("check benchmark --set particles=5000")["particles"],
                               5000, delta=500)
        self.assertTrue(self.report("check pool.yaml --set fluid.0.box.min=[2,2,2] "
                                    "--set fluid.0.box.max=[3,3,3]")["warnings"])
        self.assertFalse((self.here / "out").exists())

    def test_verify(self):
        verdict = self.report("verify pool.yaml")
        self.assertEqual((verdict["ok"], verdict["backend"]), (True, "gpu"))
        self.assertTrue(any(row["error"] > 0 for row in verdict["passes"]))
        self.assertIn("dt", {row["field"] for row in verdict["passes"]})
        table = self.spume("verify pool.yaml --backend cpu").stdout
        self.assertIn("\nok: ", self.spume("verify pool.yaml --backend cpu --steps 20").stdout)
        for row in verdict["passes"]:
            self.assertLessEqual(row["error"], row["tolerance"])
            self.assertRegex(table, rf"(?m)^{row['name']} +{row['field']} .* ok$")

    def test_verify_says_what_it_did_not_exercise(self):
        line = ("verify busy.yaml --backend cpu", "--set",
                "solids.+={name: far, sphere: {center: [5, 5, 5], radius: 0.1}}")
        result = self.spume(*line)
        self.assertIn("the solid 'far' was not exercised", result.stderr)
        self.assertRegex(result.stdout, r"(?m)^solid +far +0 +NOT EXERCISED$")
        self.assertRegex(result.stdout, r"(?m)^solid +buoy +[1-9]\d* +exercised$")
        self.assertIn("but 1 of the scene's parts went unexercised", result.stdout)
        coverage = json.loads(self.spume(*line, "--json").stdout)["coverage"]
        self.assertEqual([entry["name"] for entry in coverage if not entry["exercised"]], ["far"])
        self.assertEqual({entry["kind"] for entry in coverage},
                         {"liquid", "wall", "solid", "drain", "emitter"})

    def test_bench(self):
        bench = self.report("bench pool.yaml --backend gpu --steps 4 --repeats 2 --size 64x48")
        self.assertEqual((bench["particles"], bench["steps"]), (POOL_PARTICLES, 4))
        self.assertAlmostEqual(bench["particle_steps_per_second"] * bench["step_seconds"],
                               4 * POOL_PARTICLES)
        self.assertAlmostEqual(bench["wall_per_simulated_second"] * bench["time"],
                               bench["step_seconds"])
        self.assertGreater(bench["dispatches_per_step"], 3)
        for passes in bench["passes"], bench["render"]["passes"]:
            self.assertGreater(sum(entry["seconds"] for entry in passes), 0)

    def test_bench_counts_the_searches_that_happen(self):
        for backend in "gpu", "cpu":
            run = (f"bench --backend {backend} --set spacing=0.08 --duration 0.1 --repeats 1 "
                   "--no-render")
            bench = self.report(run)
            self.assertTrue(0 < bench["searches_per_step"] <= 0.4)
            calls = {entry["name"]: entry["calls"] for entry in bench["passes"]}
            self.assertEqual(calls["search"], bench["searches_per_step"])
            self.assertRegex(self.spume(run).stdout, r"neighbour searches +0\.\d+ per step")

    def test_bench_over_a_duration_with_no_gl(self):
        run = "bench pool.yaml --set solver.method=dfsph --duration 0.05"
        bench = self.report(run, env=NO_GL)
        self.assertTrue(0.02 < bench["time"] < 0.05 and bench["mean_iterations"] >= 1)
        self.assertNotIn("render", bench)
        self.assertRegex(self.spume(run, env=NO_GL).stdout, r"throughput .* M particle-steps/s")
        self.refused("bench pool.yaml --steps 0", "at least 1")

    def test_the_gpu_gives_the_same_bytes_from_run_to_run(self):
        for folder in "ab":
            self.spume(f"run busy.yaml --backend gpu --steps 20 --out {folder}")
        self.assert_same_output("a", "b")


class GpuReport(ProgramTest):
    def gpu_report(self, cases, limit=3000):
        """Runs it on a stand-in for the program, which succeeds at once but for these cases."""
        program = self.here / "stand-in"
        program.write_text(f'#!/bin/sh\necho "$*" >>calls\ncase "$*" in {cases} esac\n')
        program.chmod(0o755)
        return subprocess.run([ROOT / "bench/gpu-report", program], cwd=self.here, text=True,
                              capture_output=True, env={**os.environ, "LIMIT": str(limit)})

    def test_it_draws_first_and_its_scenes_are_sound(self):
        result = self.gpu_report(f"""verify*) shift; exec '{SPUME}' check $(
                                     echo "$*" | sed 's/--backend gpu//') ;;""")
        self.assertEqual(result.returncode, 0, result.stdout)
        calls = (self.here / "calls").read_text().splitlines()
        self.assertIn("--screenshot", next(call for call in calls if "--backend" in call))
        for label in "solids", "mesh", "free-bodies", "tension", "thick-liquid":
            self.assertIn(f"verify {label}: ", result.stdout)

    def test_it_fails_for_what_is_missing(self):
        too_many = "echo 'asks for 9 particles, but only 8 fit in memory'; exit 2"
        self.assertEqual(self.gpu_report(f"*=4000000*) {too_many} ;;").returncode, 0)
        for cases, limit, cause in [
                ("run*) exec sleep 60 ;;", 3, "FAILED: killed after"),
                ("*honey*) echo MISMATCH; exit 1 ;;", 3000, "thick-liquid: FAILED: MISMATCH"),
                ("*mesh.yaml*) echo no file; exit 2 ;;", 3000, "mesh: FAILED: no file"),
                (f"bench*) {too_many} ;;", 3000, "FAILED: no speed"),
                ("", 0, "picture: FAILED: left out")]:
            result = self.gpu_report(cases, limit)
            self.assertEqual(result.returncode, 1, cases)
            self.assertIn(cause, result.stdout)


if __name__ == "__main__":
    unittest.main()

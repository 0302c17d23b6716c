"""Stopping a run in every way, and --resume."""
import json
import shutil
import signal
import unittest

from program import AFTER_CTRL_C, REQUEST_TO_END, ProgramTest

RUN = "run busy.yaml --backend cpu"


class Resume(ProgramTest):
    def test_from_a_frame_time(self):
        for backend, method in [("cpu", "wcsph"), ("cpu", "pcisph"), ("cpu", "dfsph"),
                                ("gpu", "wcsph"), ("gpu", "dfsph"), ("reference", "dfsph")]:
            with self.subTest(backend=backend, method=method):
                run = f"run busy.yaml --backend {backend} --set solver.method={method}"
                self.spume(f"{run} --out whole --overwrite --set duration=0.1")
                self.spume(f"{run} --out parts --overwrite --set duration=0.05")
                self.spume(f"{run} --out parts --resume --set duration=0.1")
                self.assert_same_output("whole", "parts")

    def test_from_between_frames(self):
        """The bytes may differ, but no frame or row is wrong, lost or repeated."""
        run = f"{RUN} --set solver.method=dfsph --set output.probe_rate=730"
        self.spume(f"{run} --out whole")
        self.spume(f"{run} --out parts --steps 0")
        for steps in 1, 2, 3, 1, 1, 2, 0, 3, 1, 5:
            self.spume(f"{run} --out parts --resume --steps {steps}")
        self.assertLess(self.json("parts/summary.json")["time"], 0.2)
        self.spume(f"{run} --out parts --resume")
        self.assertIn("--set duration", self.spume(f"{run} --out parts --resume").stderr)
        whole, parts = self.contents("whole"), self.contents("parts")
        self.assertEqual(sorted(whole), sorted(parts))
        for name, _ in self.series("whole/particles.vtk.series"):
            self.assertEqual(*(files[name].split(b"\n")[1] for files in (whole, parts)))  # times
        self.assertEqual(whole["particles.vtk.series"], parts["particles.vtk.series"])
        self.assertEqual(*(self.table(f"{folder}/probes.csv")[1][:, 0].tolist()
                           for folder in ("whole", "parts")))

    def test_what_came_after_the_checkpoint_is_dropped(self):
        self.spume(f"{RUN} --out whole --set duration=0.1")
        self.spume(f"{RUN} --out early --set duration=0.05")
        self.spume(f"{RUN} --out torn")
        torn = self.here / "torn"
        shutil.copy(self.here / "early/checkpoint.spume", torn)
        (torn / "particles_00005.vtk.spume-part").write_text("# vtk")
        (torn / "checkpoint.spume.spume-part").write_text("half")
        with (torn / "probes.csv").open("a") as table:
            table.write("0.205,12")
        self.spume(f"{RUN} --out torn --resume --set duration=0.1")
        self.assert_same_output("whole", "torn")

    def test_after_signals(self):
        run = f"{RUN} --set duration=1.5 --set output.fps=100"
        self.spume(f"{run} --out whole")
        stops = [(signal.SIGINT, AFTER_CTRL_C, 60), (signal.SIGKILL, -9, 60),
                 (REQUEST_TO_END, 130, 60), (signal.SIGKILL, -9, 0), (signal.SIGKILL, -9, 0)]
        for index, (number, status, interval) in enumerate(stops):
            process = self.start(f"{run} --out parts --set duration=100 --checkpoint-every "
                                 f"{interval} {'--resume' if index else ''}")
            last = len(list(self.here.glob("parts/particles_*.vtk")))
            self.wait_for(f"parts/particles_{last + 2:05}.vtk", process)
            process.send_signal(number)
            self.finish(process, status)
            self.assertEqual(self.json("parts/summary.json")["status"],
                             "running" if number == signal.SIGKILL else "interrupted")
        self.spume(f"{run} --out parts --resume")
        self.assert_same_output("whole", "parts")

    def test_on_another_backend_and_at_another_spacing(self):
        self.spume("run pool.yaml --backend gpu --steps 5")
        self.spume("run pool.yaml --backend cpu --steps 5 --resume")
        coarse = self.json("out/pool/summary.json")
        self.assertEqual((coarse["backend"], coarse["steps"]), ("cpu", 10))
        self.spume("run pool.yaml --backend cpu --steps 5 --resume --set spacing=0.02")
        fine = self.json("out/pool/summary.json")
        self.assertAlmostEqual(fine["particles"] / coarse["particles"], 8, delta=0.16)

    def test_a_bad_resume_changes_nothing(self):
        self.spume(f"{RUN} --out a --set duration=0.07")
        self.refused("run pool.yaml --backend cpu --out a --resume", "a/checkpoint.spume")
        self.refused(f"{RUN} --out a --resume --set output.fps=50", "output.fps")
        table = self.here / "a/probes.csv"
        table.write_text("my own table\n")
        self.refused(f"{RUN} --out a --resume", "a/probes.csv:1")
        table.unlink()
        checkpoint = self.here / "a/checkpoint.spume"
        whole = checkpoint.read_bytes()
        for damaged in b"", whole[:-100], whole[:2000] + bytes([whole[2000] ^ 1]) + whole[2001:]:
            checkpoint.write_bytes(damaged)
            self.refused(f"{RUN} --out a --resume", "a/checkpoint.spume")

    def test_in_a_new_folder_at_another_frame_rate(self):
        self.spume(f"{RUN} --out a --set duration=0.1")
        (self.here / "b").mkdir()
        shutil.copy(self.here / "a/checkpoint.spume", self.here / "b")
        self.spume(f"{RUN} --out b --resume --set output.fps=100 --set duration=0.12")
        self.assertEqual(self.json("b/particles.vtk.series")["files"],
                         [{"name": f"particles_{k:05}.vtk", "time": k / 100} for k in (10, 11, 12)])


class AsItWas(ProgramTest):
    """What a command with --resume leaves out."""
    SETS = ("--set spacing=0.05 --set output.fps=100 --set output.probe_rate=500 "
            "--set duration=0.06")

    def test_forgotten_sets_hold(self):
        sets = f"{self.SETS} --set probes.+={{position:\tpaddle}} --set probes.4.name=Q"
        words = sets.split(" ")
        self.spume(f"{RUN} --out whole --set solver.method=dfsph", *words)
        for out, repeated in ("none", []), ("all", words), ("some", words[6:10]):
            self.spume(f"{RUN} --out {out} --set solver.method=dfsph --steps 0", *words)
            self.assertIn("continues as it was, with --set solver.method=dfsph",
                          self.spume(f"{RUN} --out {out} --resume", *repeated).stderr)
            self.assert_same_output("whole", out)
            self.assertEqual(*(self.json(f"{folder}/summary.json")["set"]
                               for folder in ("whole", out)))

    def test_a_duration_that_was_reached_gives_way_to_the_scenes(self):
        self.spume("run pool.yaml --backend cpu --set duration=0.05")
        self.spume("run pool.yaml --backend cpu --resume")
        self.assertEqual(self.json("out/pool/summary.json")["time"], 0.1)

    def test_a_folder_from_before_sets_were_listed(self):
        self.spume(f"{RUN} --out whole {self.SETS}")
        self.spume(f"{RUN} --out old {self.SETS} --set duration=0.03")
        summary = self.json("old/summary.json")
        del summary["set"]
        (self.here / "old/summary.json").write_text(json.dumps(summary))
        self.spume(f"{RUN} --out old --resume --set duration=0.06")
        self.assert_same_output("whole", "old")

    def test_a_missing_summary_deletes_no_frame(self):
        for fps, duration in (100, 0.05), (10, 0.1), (29.97, 0.1):
            run = f"{RUN} --out {fps}"
            self.spume(f"{run} --set output.fps={fps} --set duration={duration}")
            frames = {name: data for name, data in self.contents(str(fps)).items()
                      if name.endswith(".vtk") and "00003" not in name}
            (self.here / f"{fps}/summary.json").unlink()
            self.refused(f"{run} --resume --set output.fps=50", "output.fps")
            self.spume(f"{run} --resume --steps 1")
            self.assertEqual(self.json(f"{fps}/summary.json")["fps"], fps)
            self.assertLessEqual(frames.items(), self.contents(str(fps)).items())

    def test_a_change_that_is_asked_for_keeps_the_checkpoint(self):
        self.spume(f"{RUN} --steps 2")
        for number, flags in enumerate(["--set spacing=0.06", "--set output.probe_rate=50"], 1):
            before = self.contents("out/busy")["checkpoint.spume"]
            self.assertIn(f"kept as out/busy/checkpoint-{number}.spume",
                          self.spume(f"{RUN} --resume --steps 2 --quiet {flags}").stderr)
            self.assertEqual(self.contents("out/busy")[f"checkpoint-{number}.spume"], before)
        self.spume(f"{RUN} --resume --steps 2")
        summary = self.json("out/busy/summary.json")
        self.assertEqual((summary["spacing"], summary["probe_rate"]), (0.06, 50))
        self.assertEqual(len(list(self.here.glob("out/busy/checkpoint-*"))), 2)

    def test_the_checkpoint_itself_has_the_spacing_and_the_sample_rate(self):
        def resumed(out):
            self.spume(f"{RUN} --out {out} --resume --steps 1")
            summary = self.json(f"{out}/summary.json")
            return summary["spacing"], summary["probe_rate"], summary["initial_particles"]

        self.spume(f"{RUN} --out a --steps 1 --set particles=200 --set output.probe_rate=70")
        expected = resumed("a")
        (self.here / "alone").mkdir()
        shutil.copy(self.here / "a/checkpoint.spume", self.here / "alone")
        self.assertEqual(resumed("alone"), expected)
        self.assertEqual(list(self.here.glob("*/checkpoint-*")), [])
        self.spume(f"{RUN} --out a --resume --steps 1 --set spacing=0.08")
        (self.here / "a/checkpoint-1.spume").replace(self.here / "a/checkpoint.spume")
        self.assertEqual(resumed("a"), expected)

    def test_an_edited_scene_asks_for_a_change(self):
        self.spume("run pool.yaml --backend cpu --steps 1")
        scene = self.here / "pool.yaml"
        scene.write_text(scene.read_text().replace("spacing: 0.04", "spacing: 0.08"))
        self.assertIn("from a spacing of 0.04 m to 0.08 m",
                      self.spume("run pool.yaml --backend cpu --steps 1 --resume").stderr)

    def test_frames_that_a_power_cut_damaged_are_not_kept(self):
        self.spume(f"{RUN} --out whole")
        self.spume(f"{RUN} --out cut --set duration=0.15")
        whole = self.contents("whole")
        lost = {"particles_00001.vtk": b"", "particles_00002.vtk": bytes(5000),
                "solids_00001.vtk": whole["solids_00001.vtk"][:-5],
                "solids_00002.vtk": whole["solids_00002.vtk"][:4096].ljust(10**6, b"\0")}
        for name, data in {**lost, "particles_00003.vtk": b"", "particles_00004.vtk": b""}.items():
            (self.here / "cut" / name).write_bytes(data)
        warnings = self.spume(f"{RUN} --out cut --resume --quiet").stderr
        self.assertEqual([name for name in lost if name not in warnings], [])
        cut = self.contents("cut")
        self.assertEqual(cut.keys(), whole.keys() - lost)
        self.assertEqual(len(cut["particles_00003.vtk"]), len(whole["particles_00003.vtk"]))
        self.assertTrue(cut["particles_00004.vtk"] == whole["particles_00004.vtk"])
        self.assertEqual([time for _, time in self.series("cut/particles.vtk.series")],
                         [0, 0.15, 0.2])


if __name__ == "__main__":
    unittest.main()

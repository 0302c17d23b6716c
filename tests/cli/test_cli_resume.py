"""Stopping a run in every way, and --resume."""
import shutil
import signal
import unittest

from program import ProgramTest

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
        stops = [(signal.SIGINT, 130, 60), (signal.SIGKILL, -9, 60), (signal.SIGTERM, 130, 60),
                 (signal.SIGKILL, -9, 0), (signal.SIGKILL, -9, 0)]
        for index, (number, status, interval) in enumerate(stops):
            process = self.start(f"{run} --out parts --set duration=100 --checkpoint-every "
                                 f"{interval} {'--resume' if index else ''}")
            last = len(list(self.here.glob("parts/particles_*.vtk")))
            self.wait_for(f"parts/particles_{last + 2:05}.vtk", process)
            process.send_signal(number)
            self.finish(process, status)
            self.assertEqual(self.json("parts/summary.json")["status"],
                             "interrupted" if status == 130 else "running")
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


if __name__ == "__main__":
    unittest.main()

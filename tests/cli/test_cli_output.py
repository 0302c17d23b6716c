"""The output folder and its files."""
import json
import os
import pty
import resource
import shutil
import signal
import subprocess
import unittest

import meshio
import numpy as np

from program import POOL_PARTICLES, REQUEST_TO_END, SPUME, WINDOWS, ProgramTest

RUN = "run --backend cpu"
OWN_FILES = "summary.json", "checkpoint.spume", "spume-scene.yaml", "frames.csv"  # of every run


class Files(ProgramTest):
    def test_frames(self):
        self.spume(f"{RUN} pool.yaml")
        series = self.series("out/pool/particles.vtk.series")
        self.assertEqual(series, [(f"particles_{k:05}.vtk", k / 30) for k in range(4)])
        frames = [meshio.read(self.here / "out/pool" / name) for name, _ in series]
        for frame in frames:
            self.assertEqual(list(frame.point_data), ["id", "velocity", "density", "pressure"])
            self.assertEqual(frame.point_data["id"].ravel().tolist(), list(range(POOL_PARTICLES)))
            self.assertEqual(frame.cells_dict["vertex"].ravel().tolist(),
                             list(range(POOL_PARTICLES)))
            self.assertTrue(((frame.points > 0) & (frame.points < [0.8, 0.24, 0.48])).all())
        self.assertAlmostEqual(np.median(frames[0].point_data["density"]), 1000, delta=20)
        self.assertGreater(frames[-1].point_data["velocity"][:, 0].mean(), 0.1)
        self.assertGreater(frames[-1].point_data["pressure"].max(), 1000)

        summary = self.json("out/pool/summary.json")
        for key, value in dict(backend="cpu", method="wcsph", particles=POOL_PARTICLES, emitted=0,
                               drained=0, time=0.1, status="done", spacing=0.04).items():
            self.assertEqual(summary[key], value, key)
        self.assertAlmostEqual(summary["mean_step"] * summary["steps"], 0.1)
        self.assertTrue(0 < summary["compression"] < 0.01)
        self.assertTrue(summary["device"] and summary["step_seconds"] > 0)

    def test_a_run_that_ends_between_frames_writes_one_more(self):
        self.spume(f"{RUN} pool.yaml --set duration=0.05 --out a")
        self.assertEqual(self.series("a/particles.vtk.series")[1:],
                         [("particles_00001.vtk", 1 / 30), ("particles_00002.vtk", 0.05)])
        self.spume(f"{RUN} pool.yaml --steps 3 --out b")
        summary = self.json("b/summary.json")
        self.assertEqual(summary["steps"], 3)
        self.assertEqual(self.series("b/particles.vtk.series")[1:],
                         [("particles_00001.vtk", summary["time"])])

    def test_two_dimensions_with_an_adaptive_radius(self):
        (self.here / "flat.yaml").write_text(
            "{dimensions: 2, spacing: 0.02, tank: {min: [0, 0], max: [1, 1]},"
            " solver: {adaptive_radius: true}, fluid: [{box: {min: [0, 0], max: [0.2, 0.2]}}]}")
        self.spume(f"{RUN} flat.yaml --steps 5")
        frame = meshio.read(self.here / "out/flat/particles_00001.vtk")
        self.assertEqual(frame.points[:, 1].tolist(), [0] * 100)
        self.assertAlmostEqual(np.median(frame.point_data["radius"]), 0.04, delta=0.01)

    def test_an_empty_frame(self):
        self.spume(f"{RUN} pool.yaml --set fluid=[] --set duration=0.01")
        self.assertEqual(len(meshio.read(self.here / "out/pool/particles_00000.vtk").points), 0)

    def test_probes_and_solids(self):
        self.spume(f"{RUN} busy.yaml")
        header, rows = self.table("out/busy/probes.csv")
        self.assertEqual(",".join(header), "time [s],P1 [Pa],H1 [m],F.x [N],F.y [N],F.z [N],"
                                           "B.x [m],B.y [m],B.z [m]")
        np.testing.assert_allclose(rows[:, 0], np.arange(41) / 200, atol=1 / 400)

        name, time = self.series("out/busy/solids.vtk.series")[-1]
        solids = meshio.read(self.here / "out/busy" / name)
        owner = solids.cell_data["solid"][0].ravel()
        paddle, buoy = (solids.points[solids.cells_dict["triangle"][owner == i].ravel()]
                        for i in (0, 1))
        self.assertAlmostEqual(paddle[:, 0].min(), 0.08 + 0.03 * np.sin(4 * np.pi * time), 5)
        np.testing.assert_allclose((buoy.min(0) + buoy.max(0)) / 2, rows[-1, 6:], atol=2e-3)

        summary = self.json("out/busy/summary.json")
        self.assertTrue(summary["emitted"] > 0 and summary["drained"] > 0)
        self.assertEqual(summary["initial_particles"] + summary["emitted"] - summary["drained"],
                         len(meshio.read(self.here / "out/busy/particles_00004.vtk").points))

    def test_peaks_cover_every_step_and_every_resume(self):
        self.spume(f"{RUN} busy.yaml --out dense --set output.probe_rate=2e4")
        self.spume(f"{RUN} busy.yaml --out sparse --set output.probe_rate=5 --set duration=0.1")
        self.spume(f"{RUN} busy.yaml --out sparse --resume")
        header, rows = self.table("dense/probes.csv")
        summary = self.json("sparse/summary.json")
        self.assertEqual(list(summary["peaks"]), [cell.split(" [")[0] for cell in header[1:]])
        for name in "P1", "F.x", "B.z":
            peak, values = summary["peaks"][name], rows[:, 1 + list(summary["peaks"]).index(name)]
            for end, row in ("min", values.argmin()), ("max", values.argmax()):
                self.assertAlmostEqual(peak[end], values[row], delta=0.02 * np.ptp(values),
                                       msg=name)
                self.assertAlmostEqual(peak[f"{end}_time"], rows[row, 0],
                                       delta=2 * summary["time_step"], msg=name)

    def test_map_coordinates_keep_their_precision(self):
        far = np.array([500000.25, 0, 5400000.125])
        for name, (x, _, z) in ("near", (0, 0, 0)), ("far", far):
            (self.here / f"{name}.yaml").write_text(json.dumps({
                "dimensions": 2, "spacing": 0.02, "duration": 0.03,
                "tank": {"min": [x, z], "max": [x + 0.5, z + 0.4]},
                "fluid": [{"box": {"min": [x, z], "max": [x + 0.2, z + 0.2]}}],
                "solids": [{"name": "b", "density": 500,
                            "sphere": {"center": [x + 0.37, z + 0.213], "radius": 0.05}}],
                "probes": [{"name": "B", "position": "b"}]}))
            self.spume(f"{RUN} {name}.yaml --out {name}")
        for name in "particles_00001.vtk", "solids_00001.vtk":
            near, away = (meshio.read(self.here / folder / name) for folder in ("near", "far"))
            self.assertEqual(near.points.dtype.itemsize, 4)
            np.testing.assert_allclose(away.points - far, near.points, rtol=0, atol=1e-6)
        near, away = (self.table(f"{folder}/probes.csv")[1][:, 1:] for folder in ("near", "far"))
        np.testing.assert_allclose(away - far, near, rtol=0, atol=1e-6)
        np.testing.assert_allclose(self.json("far/summary.json")["fluid"]["max"] - far,
                                   self.json("near/summary.json")["fluid"]["max"], atol=1e-6)
        self.assertIn("[500000.25, 5400000.125] to [500000.75, 5400000.525] m",
                      self.spume("check far.yaml --backend cpu").stdout)
        self.assertNotIn("removed", self.spume(f"{RUN} far.yaml --out far --resume").stderr)

    def test_a_name_cannot_break_the_table(self):
        for name in '"=1+1"', '"-2"', '"@A1"', '"a,b"', '"a;=1"', r'"a\"b"', r'"a\nb"':
            self.refused(f"{RUN} busy.yaml --set probes.0.name={name}", "name")
        self.spume(f"{RUN} busy.yaml --steps 1 --set", "probes.0.name=höhe %s")
        self.assertEqual(self.table("out/busy/probes.csv")[0][1], "höhe %s [Pa]")

    def test_the_same_bytes_on_any_number_of_threads(self):
        for method in "wcsph", "dfsph":
            run = (f"{RUN} busy.yaml --set spacing=0.02 --steps 20 --set solver.method={method} "
                   "--overwrite")
            for folder, threads in ("a", 1), ("b", 2), ("c", 2):
                self.spume(f"{run} --threads {threads} --out {folder}",
                           env={"OMP_WAIT_POLICY": "passive"})
            self.assert_same_output("a", "b")
            self.assert_same_output("b", "c")


class Folder(ProgramTest):
    def test_overwrite_removes_only_what_the_run_wrote(self):
        self.spume(f"{RUN} busy.yaml --out a --set duration=0.1")
        folder = self.here / "a"
        for name in ("notes.txt", "particles_1.vtk", "particles_00001.vtk.bak", "frame_final.png",
                     "frame_00001.png", "frame_00200.png", "solids_00007.vtk"):
            (folder / name).write_text("mine")
        (folder / "frame_00300.png").touch()
        shutil.copy(folder / "particles_00001.vtk", folder / "particles_00200.vtk")
        written = {name for kind in ("particles", "solids")
                   for name, _ in self.series(f"a/{kind}.vtk.series")}
        own = {name: data for name, data in self.contents("a").items()
               if name not in written and not name.endswith((".series", *OWN_FILES, ".csv"))}
        self.assertEqual(len(own), 9)
        (folder / "particles_00009.vtk.spume-part").write_text("# vtk")
        self.refused(f"{RUN} pool.yaml --out a", "--overwrite")
        self.refused(f"{RUN} pool.yaml --out a --overwrite --set spacing=-1", "spacing")
        self.spume(f"{RUN} pool.yaml --out a --overwrite --steps 0")
        self.assertEqual(self.contents("a").keys() - own.keys(), {
            "particles_00000.vtk", "particles.vtk.series", *OWN_FILES})
        self.assertLessEqual(own.items(), self.contents("a").items())
        self.assertEqual(self.series("a/particles.vtk.series"), [("particles_00000.vtk", 0)])

    def test_a_file_of_the_users_is_never_written_over(self):
        for name in ("summary.json", "probes.csv", "solids.vtk.series", "particles_00002.vtk",
                     "frames.csv", "spume-scene.yaml"):
            (self.here / name).write_text('{"time": "mine"}')
            self.refused(f"{RUN} busy.yaml --out . --overwrite", f"{name} is no earlier run's")
            (self.here / name).unlink()
        (self.here / "probes.csv").write_text("time [s],measured [m]\n")
        self.spume(f"{RUN} pool.yaml --out . --steps 0")
        self.spume(f"{RUN} pool.yaml --out . --steps 0 --overwrite")
        self.assertEqual((self.here / "probes.csv").read_text(), "time [s],measured [m]\n")

    @unittest.skipIf(WINDOWS, "its shells hear Ctrl-C themselves")
    def test_ctrl_c_stops_a_loop_of_runs(self):
        loop = (f'for out in a b; do "$0" {RUN} pool.yaml --out $out --set duration=$1; '
                "set 0; done")
        shell = subprocess.Popen(["bash", "-c", loop, SPUME, "100"], cwd=self.here,
                                 start_new_session=True, stdout=subprocess.PIPE,
                                 stderr=subprocess.PIPE, env={**os.environ, "OMP_NUM_THREADS": "1"},
                                 preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.wait_for("a/particles_00001.vtk", shell)
        os.killpg(shell.pid, signal.SIGINT)
        self.assertIn(b"add --resume", self.finish(shell, -signal.SIGINT).stdout)
        self.assertEqual(self.json("a/summary.json")["status"], "interrupted")
        self.assertFalse((self.here / "b").exists())

    def test_two_runs_cannot_share_a_folder(self):
        first = self.start(f"{RUN} pool.yaml --set duration=1e4 --set output.particles=false")
        self.wait_for("out/pool/summary.json", first)
        self.assertIn("in use", self.spume(f"{RUN} pool.yaml --overwrite", status=2).stderr)
        first.send_signal(REQUEST_TO_END)
        self.finish(first, 130)

    def test_a_full_disk_leaves_whole_files(self):
        """A limit on the size of files stands in for the disk."""
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (16000, 16000))

        tap = "{position: [0.4, 0.12, 0.4], direction: [0, 0, -1], radius: 0.08, rate: 0.04}"
        run = (f"{RUN} pool.yaml --set fluid=[] --set duration=1", "--set", f"emitters=[{tap}]")
        cause = "" if WINDOWS else "File too large"  # which Windows has no word for
        self.assertRegex(self.spume(*run, status=1, preexec_fn=limit).stderr,
                         rf"particles_\d+\.vtk: cannot write: {cause}")
        series = self.series("out/pool/particles.vtk.series")
        self.assertGreater(len(series), 3)
        self.assertEqual(set(self.contents("out/pool")) - {name for name, _ in series},
                         {"particles.vtk.series", *OWN_FILES})
        for name, _ in series:
            meshio.read(self.here / "out/pool" / name)
        self.assertEqual(self.json("out/pool/summary.json")["status"], "failed")

        probes = json.dumps([{"name": f"P{i}", "pressure": [0.1, 0.1, 0]} for i in range(20)])
        run = (f"{RUN} pool.yaml --out b --set spacing=0.08 --set duration=9", "--set",
               f"probes={probes}")
        self.assertIn("probes.csv: cannot write",
                      self.spume(*run, status=1, preexec_fn=limit).stderr)
        self.assertTrue(self.contents("b")["probes.csv"].endswith(b"\n"))
        self.assertEqual(self.table("b/probes.csv")[1].shape[1], 21)


class Progress(ProgramTest):
    def test_only_a_terminal_gets_a_bar(self):
        self.assertNotIn("#", self.spume(f"{RUN} pool.yaml --out a").stderr)
        self.assertEqual(self.spume(f"{RUN} pool.yaml --out b --quiet").stderr, "")
        screen, terminal = pty.openpty()
        process = self.start(f"{RUN} pool.yaml --set duration=100 --set output.particles=false",
                             stderr=terminal)
        os.close(terminal)
        shown = b""
        while b"left" not in shown:
            shown += os.read(screen, 4096)
        process.send_signal(REQUEST_TO_END)
        self.finish(process, 130)
        os.close(screen)
        if WINDOWS:  # Wine's console redraws the line in its own way
            shown = shown.replace(b"\x1b[?25l", b"\r")
        self.assertRegex(shown, rb"\r\[[# ]+\] +\d+% .* M particle-steps/s .* left")


if __name__ == "__main__":
    unittest.main()

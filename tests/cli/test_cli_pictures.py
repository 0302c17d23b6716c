"""Screenshots, PNG frames and video."""
import json
import os
import resource
import shutil
import signal
import subprocess
import unittest
from pathlib import Path

from PIL import Image

from program import AFTER_CTRL_C, REQUEST_TO_END, WINDOWS, ProgramTest

RUN = "run pool.yaml --backend cpu --size 97x65 --quality basic"


class Pictures(ProgramTest):
    def probe(self, name):
        return json.loads(subprocess.check_output(
            ["ffprobe", "-v", "error", "-show_streams", "-of", "json", self.here / name]
        ))["streams"][0]

    def wrap_ffmpeg(self, script):
        """An environment whose ffmpeg is this script, which has the true one in $ffmpeg."""
        wrapper = self.here / "bin/ffmpeg"
        wrapper.parent.mkdir(exist_ok=True)
        wrapper.write_text(f"#!/bin/bash\nffmpeg={shutil.which('ffmpeg')}\n{script}\n")
        wrapper.chmod(0o755)
        return {"PATH": f"{wrapper.parent}:{os.environ['PATH']}"}

    def test_the_screenshot_is_the_last_frame(self):
        self.spume(f"{RUN} --set output.images=true --screenshot out/pool/last.PNG")
        files = self.contents("out/pool")
        self.assertEqual(files["last.PNG"], files["frame_00003.png"])
        self.assertNotEqual(files["last.PNG"], files["frame_00000.png"])
        with Image.open(self.here / "out/pool/last.PNG") as picture:
            self.assertEqual(picture.size, (97, 65))
            self.assertGreater(len(picture.getcolors(97 * 65)), 100)

    def test_flags_change_the_picture(self):
        pictures = set()
        for flags in "", "--style particles", "--color pressure":
            self.spume(f"{RUN} --steps 3 --overwrite --screenshot a.png {flags}")
            pictures.add((self.here / "a.png").read_bytes())
        self.assertEqual(len(pictures), 3)

    def test_video(self):
        name = "-a b;$(c)%d.mp4" if WINDOWS else "-a b;$(c):%d.mp4"
        self.spume(RUN, f"--video={name}")
        stream = self.probe(name)
        self.assertEqual([stream[key] for key in ("width", "height", "nb_frames", "r_frame_rate")],
                         [98, 66, "4", "30/1"])
        self.assertEqual({path.name for path in self.here.iterdir()},
                         {name, "out", "pool.yaml", "busy.yaml"})

    def test_alpha_reaches_png_and_prores_and_a_resumed_run(self):
        self.spume(f"{RUN} --background transparent --legend --set output.images=true --video a.mov"
                   " --set duration=0.05")
        self.assertEqual([self.probe("a.mov")[key] for key in ("profile", "width")], ["4444", 97])
        subprocess.run(["ffmpeg", "-v", "error", "-i", "a.mov", "-frames:v", "1", "-pix_fmt",
                        "rgba", "first.png"], cwd=self.here, check=True)
        self.spume("run pool.yaml --backend cpu --resume")
        for name in "first.png", "out/pool/frame_00000.png", "out/pool/frame_00003.png":
            with Image.open(self.here / name) as picture:
                alpha = picture.getchannel("A")
            self.assertEqual(alpha.getpixel((0, 64)), 0, name)
            self.assertGreater(alpha.getpixel((85, 4)), 200, name)  # the legend

    def test_bad_picture_flags_are_refused(self):
        for flag, words in [("--section w=1", "y=0.24"), ("--section y=", "y=0.24"),
                            ("--color-range 5:5", "lower first"), ("--color-range 5", "MIN:MAX"),
                            ("--background red", "#rrggbb"), ("--video a.avi", "FILE.mov")]:
            self.refused(f"{RUN} {flag}", words)

    def test_ctrl_c_leaves_a_whole_video(self):
        process = self.start(f"{RUN} --set duration=100 --video a.mp4", start_new_session=True)
        self.wait_for("out/pool/particles_00002.vtk", process)
        os.killpg(process.pid, signal.SIGINT)
        self.finish(process, AFTER_CTRL_C)
        self.assertEqual(int(self.probe("a.mp4")["nb_frames"]),
                         len(self.json("out/pool/particles.vtk.series")["files"]))
        self.refused(f"{RUN} --resume --video a.mp4", "a new name")

    def test_what_cannot_be_written_is_refused_before_the_run(self):
        self.spume(f"{RUN} --steps 1")
        run = f"{RUN} --overwrite"
        self.refused(f"{run} --screenshot nowhere/a.png", "nowhere/a.png: cannot write")
        self.refused(f"{run} --video nowhere/a.mp4", "nowhere/a.mp4: cannot write")
        self.refused(f"{run} --video a.mp4", "needs ffmpeg", env={"PATH": str(self.here)})

    def test_ffmpeg_fails(self):
        (self.here / "ffmpeg").symlink_to("/bin/false")
        result = self.spume(f"{RUN} --video a.mp4", status=1, env={"PATH": str(self.here)})
        self.assertIn("a.mp4: ffmpeg failed", result.stderr)
        self.assertEqual(list(self.here.glob("a.mp4*")), [])

    @unittest.skipIf(WINDOWS, "it has no SIGTERM")
    def test_sigterm_to_both_processes_keeps_the_frames(self):
        process = self.start(f"{RUN} --set duration=100 --video a.mp4")
        self.wait_for("out/pool/particles_00005.vtk", process)
        ffmpeg = int(Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text())
        os.kill(ffmpeg, signal.SIGTERM)
        self.wait_for("out/pool/particles_00012.vtk", process)
        process.send_signal(REQUEST_TO_END)
        self.finish(process, 130)
        self.assertEqual(int(self.probe("a.mp4")["nb_frames"]),
                         len(self.series("out/pool/particles.vtk.series")))

    def test_two_runs_cannot_share_a_video(self):
        first = self.start(f"{RUN} --set duration=100 --video a.mp4")
        self.wait_for("out/pool/particles_00002.vtk", first)
        second = self.spume(f"{RUN} --out b --video a.mp4", status=2)
        self.assertIn("a.mp4 is in use", second.stderr)
        self.assertFalse((self.here / "b").exists())
        first.send_signal(REQUEST_TO_END)
        self.finish(first, 130)
        self.assertEqual(int(self.probe("a.mp4")["nb_frames"]),
                         len(self.series("out/pool/particles.vtk.series")))

    def test_a_failed_run_replaces_no_video_or_picture(self):
        def limit():  # that the probes' table comes to, after some frames
            resource.setrlimit(resource.RLIMIT_FSIZE, (60000, 60000))

        run = f"{RUN} --overwrite --screenshot a.png --video a.mp4"
        full_disk = (f"{run} --set duration=9 --set output.probe_rate=2e4 --set probes.0.force=tank"
                     " --set output.particles=false")
        self.spume(full_disk, status=1, preexec_fn=limit, env={"MESA_SHADER_CACHE_DISABLE": "1"})
        self.assertGreater(int(self.probe("a.mp4")["nb_frames"]), 1)
        good = {"a.mp4": b"a good video", "a.png": b"a good picture"}
        for name, data in good.items():
            (self.here / name).write_bytes(data)
        self.spume(full_disk, status=1, preexec_fn=limit, env={"MESA_SHADER_CACHE_DISABLE": "1"})
        unfinished = self.wrap_ffmpeg('$ffmpeg "$@"; file=${@: -1}; truncate -s -9 "${file#file:}"')
        self.assertIn("a.mp4: ffmpeg failed", self.spume(run, status=1, env=unfinished).stderr)
        self.assertEqual(self.json("out/pool/summary.json")["status"], "failed")
        self.assertEqual({path.name: path.read_bytes() for path in self.here.glob("a.*")}, good)

    def test_a_video_that_cannot_take_its_name_is_kept(self):
        blocking = self.wrap_ffmpeg('mkdir -p a.mp4/mine; exec $ffmpeg "$@"')
        self.assertIn("kept as a.mp4.spume-part",
                      self.spume(f"{RUN} --video a.mp4", status=1, env=blocking).stderr)
        self.assertEqual(self.probe("a.mp4.spume-part")["nb_frames"], "4")

    def test_an_ffmpeg_with_no_h264(self):
        lacking = self.wrap_ffmpeg('exec $ffmpeg "${@/lib*264/missing}"')
        self.assertIn("a.mp4 is encoded with mpeg4",
                      self.spume(f"{RUN} --video a.mp4", env=lacking).stderr)
        self.assertEqual(self.probe("a.mp4")["codec_name"], "mpeg4")

    def test_a_runs_pictures_are_told_from_the_users(self):
        folder = self.here / "out/pool"
        self.spume(f"{RUN} --set output.images=true --set duration=0.05")
        shutil.copy(folder / "frame_00001.png", folder / "frame_00200.png")
        with Image.open(folder / "frame_00001.png") as picture:
            self.assertEqual(picture.text, {"Comment": "Spume, SI units, time 0.0333333333 s"})
            picture.rotate(180).save(folder / "frame_00001.png")
        stamped = (folder / "frame_00002.png").read_bytes()  # as version 0.1.0 wrote it
        (folder / "frame_00002.png").write_bytes(stamped[:33] + stamped[stamped.find(b"IDAT") - 4:])
        self.spume("run pool.yaml --backend cpu --resume")
        with Image.open(folder / "frame_00003.png") as picture:
            self.assertEqual(picture.size, (97, 65))
        self.refused(f"{RUN} --overwrite --set output.images=true", "frame_00001.png is no earlier")
        self.spume(f"{RUN} --overwrite --steps 0")
        self.assertEqual({path.name for path in folder.glob("*.png")},
                         {"frame_00001.png", "frame_00200.png"})


if __name__ == "__main__":
    unittest.main()

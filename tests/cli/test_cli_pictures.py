"""Screenshots, PNG frames and video."""
import json
import os
import signal
import subprocess
import unittest

from PIL import Image

from program import ProgramTest

RUN = "run pool.yaml --backend cpu --size 97x65 --quality basic"


class Pictures(ProgramTest):
    def probe(self, name):
        return json.loads(subprocess.check_output(
            ["ffprobe", "-v", "error", "-show_streams", "-of", "json", self.here / name]
        ))["streams"][0]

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
        name = "-a b;$(c):%d.mp4"
        self.spume(RUN, f"--video={name}")
        stream = self.probe(name)
        self.assertEqual([stream[key] for key in ("width", "height", "nb_frames", "r_frame_rate")],
                         [98, 66, "4", "30/1"])
        self.assertEqual({path.name for path in self.here.iterdir()},
                         {name, "out", "pool.yaml", "busy.yaml"})

    def test_ctrl_c_leaves_a_whole_video(self):
        process = self.start(f"{RUN} --set duration=100 --video a.mp4", start_new_session=True)
        self.wait_for("out/pool/particles_00002.vtk", process)
        os.killpg(process.pid, signal.SIGINT)
        self.finish(process, 130)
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


if __name__ == "__main__":
    unittest.main()

"""Runs `spume view` on an X server of its own, moves the mouse, and follows the viewer's --log."""
import ctypes
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

from PIL import ImageGrab

SPUME = os.environ["SPUME"]
PATIENCE = 300  # seconds; only a failure waits this long
LEFT, MIDDLE, RIGHT, WHEEL_UP, WHEEL_DOWN = 1, 2, 3, 4, 5

PAGES = {
    "Play": ["Stir", "Pour", "Ball", "Box", "Tilt", "Grab", "Size", "Shake", "Frequency", "Body",
             "Its density"],
    "Liquid": ["Density", "Viscosity", "Surface tension", "Gravity", "Particles", "Scheme",
               "Solver"],
    "Look": ["Style", "Colour", "Range", "Section", "Cut at", "Background", "Quality"],
    "Save": ["Screenshot", "Record video", "Picture size", "Legend", "Save state", "Save scene",
             "Export probes"],
    "State": ["Cross-check", "Time per pass"],
}


class Display:
    def __init__(self, size="1280x720", scale=1):
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp",
             "-r",  # on a busy machine, a key may stay down long enough to repeat
             "-screen", "0", f"{size}x24"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.name = ":" + self.server.stdout.readline().strip()
        assert self.name != ":", "Xvfb did not start"
        self.environment = {**os.environ, "DISPLAY": self.name, "MESA_DEBUG": "1",
                            "LP_NUM_THREADS": "1"}
        self.environment.pop("WAYLAND_DISPLAY", None)
        self.run("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER",
                 f"Xft.dpi: {96 * scale}")

    def run(self, *words):
        return subprocess.run([str(word) for word in words], env=self.environment, check=True,
                              capture_output=True, text=True, timeout=PATIENCE).stdout.strip()

    def close(self):
        self.server.terminate()
        self.server.communicate()


class Viewer:
    """The window is at the screen's top left corner, so the two share their pixels."""

    def __init__(self, display, scene, *flags, preload=None, folder=None):
        """`scene` is a name, or a scene's text. It runs in `folder`, or in a new one."""
        self.display = display
        self.temporary = tempfile.TemporaryDirectory()
        self.folder = Path(folder or self.temporary.name)
        if "\n" in scene:
            (self.folder / "pool.yaml").write_text(scene)
            scene = "pool.yaml"
        self.events, self.seen, self.partial = [], 0, ""
        self.log = (self.folder / "log").open("w+")
        with (self.folder / "stderr").open("w") as stderr:
            self.process = subprocess.Popen(
                [SPUME, "view", scene, "--log", "log", "--threads", "1", *flags],
                cwd=self.folder, stderr=stderr,
                env={**display.environment, **({"LD_PRELOAD": preload} if preload else {})})

    def attach(self, event="frame"):
        self.wait(event)
        self.window = self.xdotool("search", "--name", "^Spume")
        self.xdotool("windowmove", self.window, 0, 0, "windowfocus", self.window)
        return self

    def close(self):
        self.process.kill()
        self.process.wait()
        self.log.close()
        self.temporary.cleanup()

    def stderr(self):
        return (self.folder / "stderr").read_text()

    def read(self):
        *lines, self.partial = (self.partial + self.log.read()).split("\n")
        self.events += map(json.loads, lines)

    def all(self, name):
        self.read()
        return [event for event in self.events if event["event"] == name]

    def wait(self, name, condition=lambda event: True, since=None):
        """The first such event since the last action."""
        deadline = time.monotonic() + PATIENCE
        while True:
            ended = self.process.poll() is not None
            self.read()
            for event in self.events[self.seen if since is None else since:]:
                if event["event"] == name and condition(event):
                    return event
            assert not ended and time.monotonic() < deadline, (
                f"no such '{name}' event; the last was {self.events[-1:]}\n{self.stderr()}")
            time.sleep(0.01)

    def settle(self, after=None):
        """The frame at which a paused window comes to rest."""
        since = None if after is None else self.events.index(after)
        return self.wait("frame", lambda frame: not frame["draft"] and not frame["busy"], since)

    def mark(self):
        self.read()
        self.seen = len(self.events)

    def xdotool(self, *words):
        self.mark()
        return self.display.run("xdotool", *words)

    def key(self, key):
        self.xdotool("key", key)

    def click(self, at, button=LEFT):
        self.xdotool("mousemove", *at, "click", button)

    def drag(self, start, end, button=LEFT, holding=None):
        words = ["mousemove", *start, "mousedown", button, "mousemove", *end, "mouseup", button]
        self.xdotool(*(["keydown", holding, *words, "keyup", holding] if holding else words))

    def controls(self, label):
        """The panel's controls, once `label` is among them. It turns to the page that has it."""
        self.wait("layout", since=0)
        for page, labels in PAGES.items():
            if label in labels and label not in self.all("layout")[-1]["controls"]:
                self.click(self.place(page))
        self.wait("layout", lambda _: label in self.all("layout")[-1]["controls"], since=0)
        return self.all("layout")[-1]["controls"]

    def place(self, label, share=0.5):
        """The pixel that is `share` of the way across one of the panel's controls."""
        left, top, right, bottom = self.controls(label)[label]
        return round(left + share * (right - left - 1)), round((top + bottom) / 2)

    def choose(self, label, index):
        """Picks from a list, which opens below its control with rows 22 points high."""
        x, y = self.place(label)
        scale = self.all("frame")[-1]["scale"]
        self.click((x, y))
        self.click((x, y + round(scale * (31 + 22 * index))))

    def set_minimised(self, minimised):
        """Sets the property WM_STATE, as a window manager would."""
        self.mark()
        xlib = ctypes.CDLL("libX11.so.6")
        xlib.XOpenDisplay.restype = ctypes.c_void_p
        server = ctypes.c_void_p(xlib.XOpenDisplay(self.display.name.encode()))
        atom = ctypes.c_ulong(xlib.XInternAtom(server, b"WM_STATE", False))
        xlib.XChangeProperty(server, ctypes.c_ulong(int(self.window)), atom, atom, 32, 0,
                             (ctypes.c_long * 2)(3 if minimised else 1, 0), 2)
        xlib.XCloseDisplay(server)

    def grab(self):
        return ImageGrab.grab(xdisplay=self.display.name).convert("RGB")

    def quit(self):
        self.key("Escape")
        return self.process.wait(PATIENCE)

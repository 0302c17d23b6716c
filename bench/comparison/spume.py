"""Spume, through its command line or its Python package."""
import dataclasses
import json
import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np

from .case import TANK, Box, Case, Result, Triple
from .flows import SAMPLE_RATE, Flow, Trial
from .process import Failure, Launcher


@dataclasses.dataclass(frozen=True)
class Job:
    case: Case
    method: str = "wcsph"
    backend: str = "cpu"
    scheme: str | None = "accurate"  # None for a release that has only one
    tolerance: float | None = None
    steps: int | None = None  # stops before the case's span
    threads: int | None = None
    tuning: str | None = None
    tank_scale: int = 1
    frames: bool = False  # writes VTK at 30 frames/s


def _scene(flow: Flow, scheme: str, layers: int) -> dict[str, object]:
    def point(xyz: Triple) -> list[float]:
        return list(xyz[::2] if flow.is_flat else xyz)

    def box(corners: Box) -> dict[str, list[float]]:
        return {"min": point(corners[0]), "max": point(corners[1])}

    return {"version": 1, "dimensions": len(point(flow.tank)), "spacing": flow.depth / layers,
            "duration": flow.span, "gravity": point(flow.gravity), "solver": {"scheme": scheme},
            "tank": box(((0, 0, 0), flow.tank)), "fluid": [{"box": box(flow.water)}],
            "solids": [{"box": box(obstacle)} for obstacle in flow.obstacles],
            "probes": [{"name": f"H{k}", "height": point((x, flow.tank[1] / 2, 0))[:-1]}
                       for k, x in enumerate(flow.gauges)],
            "output": {"particles": False, "fps": SAMPLE_RATE, "probe_rate": SAMPLE_RATE}}


@dataclasses.dataclass(frozen=True)
class Spume:
    binary: Path
    launcher: Launcher

    def _keys(self, job: Job) -> dict[str, object]:
        keys = {"spacing": job.case.spacing, "duration": job.case.span,
                "solver.scheme": job.scheme, "solver.method": job.method,
                "solver.tolerance": job.tolerance,
                "tank.max": [job.tank_scale * side for side in TANK],
                "output.fps": 30, "output.particles": job.frames}
        return {key: value for key, value in keys.items() if value is not None}

    def _arguments(self, job: Job) -> list[str]:
        flags = {"backend": job.backend, "threads": job.threads or self.launcher.threads,
                 "steps": job.steps, "tuning": job.tuning}
        return (["benchmark"]
                + [f"--set={key}={json.dumps(value)}" for key, value in self._keys(job).items()]
                + [f"--{flag}={value}" for flag, value in flags.items() if value is not None])

    def run(self, job: Job) -> Result:
        out = self.launcher.folder / "spume"
        done = self.launcher.run(self.binary, "run", *self._arguments(job), "--overwrite",
                                 "--out", out)
        summary = json.loads((out / "summary.json").read_text())
        shutil.rmtree(out)
        expected = job.case.exact_particles if job.scheme else job.case.particles
        if abs(summary["particles"] / expected - 1) > 0.01:
            raise Failure(f"Spume ran {summary['particles']} particles, not {expected:.0f}")
        method = ", ".join(filter(None, [job.method, job.scheme,
                                         f"tolerance {job.tolerance:g}" if job.tolerance else ""]))
        device = f" ({summary['device']})" if job.backend == "gpu" else ""
        return Result(f"Spume {job.backend}{device}", method, summary["particles"],
                      summary["steps"], simulated=summary["time"], stepping=summary["step_seconds"],
                      elapsed=done.elapsed, peak_bytes=done.peak_bytes,
                      compression=100 * summary["compression"])

    def trial(self, flow: Flow, scheme: str, layers: int) -> Trial:
        scene, out = self.launcher.folder / "flow.json", self.launcher.folder / "flow"
        scene.write_text(json.dumps(_scene(flow, scheme, layers)))
        done = self.launcher.run(self.binary, "run", scene, "--backend=cpu", "--overwrite",
                                 f"--threads={self.launcher.threads}", "--out", out)
        particles = json.loads((out / "summary.json").read_text())["particles"]
        series = np.loadtxt(out / "probes.csv", delimiter=",", skiprows=1)
        return Trial(f"Spume, {scheme}", layers, particles, done.elapsed, flow.error(series))

    def step_from_python(self, job: Job, one_by_one: bool) -> float:
        """The wall seconds that its calls take, with all that Python adds."""
        order = {"set": self._keys(job), "threads": self.launcher.threads, "steps": job.steps,
                 "one_by_one": one_by_one}
        done = json.loads(self.launcher.run(
            sys.executable, "-B", Path(__file__).with_name("python_case.py"),
            self.binary.parents[1] / "python", json.dumps(order)).output)
        if done["steps"] != job.steps:
            raise Failure(f"Python took {done['steps']} steps, not {job.steps}")
        return float(done["seconds"])

    def record(self, job: Job) -> Path:
        """Runs it for its folder, which the caller removes."""
        out = self.launcher.folder / "recorded"
        self.launcher.run(self.binary, "run", *self._arguments(job), "--out", out)
        return out

    def _json(self, *arguments: str) -> Any:
        return json.loads(self.launcher.run(self.binary, *arguments, "--json").output)

    def profile(self, job: Job) -> Any:
        return self._json("bench", *self._arguments(job), "--repeats=1", "--no-render")

    def machine(self) -> str:
        info = self._json("info")
        return (f"Spume {info['version']} on {info['cpu']['name']}, {info['cpu']['instructions']}, "
                f"threads: {self.launcher.threads}")

"""Starts the program, and reads the output folder that it leaves."""
import csv
import json
import math
import subprocess
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Mapping

import meshio
import numpy as np
import numpy.typing as npt

Array = npt.NDArray[np.float64]
Settings = Mapping[str, object]

GRAVITY = 9.81

METHODS: dict[str, Settings] = {
    name: {"solver.method": name} for name in ("wcsph", "pcisph", "dfsph")
}
# In the accurate scheme, PCISPH is the same solve as DFSPH.
SOLVERS: dict[str, Settings] = {name: METHODS[name] for name in ("wcsph", "dfsph")}
ADAPTIVE: dict[str, Settings] = {
    f"{name} adaptive": {"solver.method": name, "solver.adaptive_radius": True}
    for name in ("wcsph", "dfsph")
}


class RunFailed(Exception):
    """The program did not finish a scene."""


@dataclass(frozen=True)
class Frame:
    time: float
    position: Array
    velocity: Array
    density: Array
    pressure: Array

    @property
    def centre(self) -> Array:
        return np.asarray(self.position.mean(axis=0))

    @property
    def top_speed(self) -> float:
        return float(np.linalg.norm(self.velocity, axis=1).max(initial=0))

    @property
    def kinetic_energy(self) -> float:
        """The mean over particles, per kilogram."""
        return float(0.5 * (self.velocity**2).sum(axis=1).mean())

    @property
    def energy(self) -> float:
        """The same with the potential energy above z = 0."""
        return self.kinetic_energy + GRAVITY * float(self.centre[2])


def read_frame(path: Path, time: float) -> Frame:
    mesh = meshio.read(path)
    fields = (mesh.point_data[name] for name in ("velocity", "density", "pressure"))
    return Frame(time, mesh.points.astype(float), *(np.squeeze(f).astype(float) for f in fields))


def read_table(path: Path) -> dict[str, Array]:
    """The columns of a CSV file, by their titles without the units."""
    with path.open(newline="", encoding="utf-8") as file:
        titles, *rows = csv.reader(file)
    return dict(zip((title.split(" [")[0] for title in titles), np.array(rows, dtype=float).T))


@dataclass
class Run:
    folder: Path

    @cached_property
    def summary(self) -> Any:
        return json.loads((self.folder / "summary.json").read_text(encoding="utf-8"))

    @cached_property
    def probes(self) -> dict[str, Array]:
        return read_table(self.folder / "probes.csv")

    @cached_property
    def frames(self) -> list[Frame]:
        series = json.loads((self.folder / "particles.vtk.series").read_text(encoding="utf-8"))
        return [read_frame(self.folder / file["name"], file["time"]) for file in series["files"]]

    @property
    def times(self) -> Array:
        return np.array([frame.time for frame in self.frames])

    @property
    def mean_step(self) -> float:
        return float(self.summary["time"] / self.summary["steps"])

    def setting(self, name: str) -> float:
        return float(self.summary[name])

    def mean(self, column: str, start: float, end: float = math.inf) -> float:
        """Of a probe, between two times."""
        times = self.probes["time"]
        return float(self.probes[column][(start <= times) & (times <= end)].mean())

    def escaped(self) -> int:
        """The most particles that any frame has outside the tank, or has lost."""
        low, high = (np.array(self.summary["tank"][end]) for end in ("min", "max"))
        inside = (((low <= f.position) & (f.position <= high)).all(axis=1) for f in self.frames)
        return len(self.frames[0].position) - min(int(flags.sum()) for flags in inside)


@dataclass(frozen=True)
class Program:
    path: Path
    backend: str
    threads: int
    reuse: bool

    def run(self, scene: str, settings: Settings, folder: Path) -> Run:
        if self.reuse and (folder / "summary.json").exists():
            return Run(folder)
        command = [str(self.path), "run", scene, "--backend", self.backend]
        command += ["--threads", str(self.threads), "--out", str(folder), "--overwrite"]
        for key, value in settings.items():
            command += ["--set", f"{key}={json.dumps(value)}"]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode != 0:
            raise RunFailed(f"{folder.name}: exit {result.returncode}: {result.stderr.strip()}")
        return Run(folder)

"""Runs scenes with the Python package, and adds what the cases ask of their results."""
import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Mapping

import numpy as np
import numpy.typing as npt

import spume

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
    """A scene was refused, or did not run to its end."""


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


@dataclass
class Run:
    recorded: spume.Run

    @property
    def summary(self) -> Any:
        return self.recorded.summary

    @property
    def probes(self) -> spume.Table:
        return self.recorded.probes

    @cached_property
    def frames(self) -> list[Frame]:
        """All in memory, since cases go through them many times."""
        with self.recorded as run:
            return [Frame(f.time, *(field.astype(float) for field in
                                    (f.positions, f.velocities, f.densities, f.pressures)))
                    for f in run.frames]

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
        return self.probes.mean(column, start, end)

    def escaped(self) -> int:
        """The most particles that any frame has outside the tank, or has lost."""
        low, high = (np.array(self.summary["tank"][end]) for end in ("min", "max"))
        inside = (((low <= f.position) & (f.position <= high)).all(axis=1) for f in self.frames)
        return len(self.frames[0].position) - min(int(flags.sum()) for flags in inside)


@dataclass(frozen=True)
class Runner:
    backend: spume.header.Backend
    threads: int
    reuse: bool

    def run(self, scene: str, settings: Settings, folder: Path) -> Run:
        try:
            if self.reuse and (folder / "summary.json").exists():
                earlier = spume.open(folder, progress=False)
                if earlier.summary["status"] == "done":
                    return Run(earlier)
            return Run(spume.run(scene, folder, set=settings, overwrite=True, backend=self.backend,
                                 threads=self.threads, note=lambda *_: None, progress=False))
        except spume.Error as error:
            raise RunFailed(f"{folder.name}: {error}") from error

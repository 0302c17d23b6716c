"""The dam break that every program runs, and what is measured of a run."""
import dataclasses
import math

import numpy as np
from numpy.typing import NDArray

TANK = (1.6, 0.6, 0.8)  # m; the water fills a corner
WATER = (0.4, 0.6, 0.6)
GRAVITY = 9.81
DENSITY = 1000.0

Points = NDArray[np.float64]


@dataclasses.dataclass(frozen=True)
class Case:
    spacing: float  # m
    span: float  # simulated s

    def cubes(self, box: tuple[float, float, float]) -> list[int]:
        return [round(side / self.spacing) for side in box]

    @property
    def particles(self) -> int:
        """In whole layers, as the peers get them."""
        return math.prod(self.cubes(WATER))

    @property
    def exact_particles(self) -> float:
        """With the water's volume, which Spume keeps."""
        return math.prod(WATER) / self.spacing**3

    def fluid(self) -> Points:
        return (_indices(self.cubes(WATER)) + 0.5) * self.spacing

    def walls(self) -> Points:
        """One layer of particles that continues the lattice, for the floor and the four sides."""
        x, y, z = self.cubes(TANK)
        sites = _indices([x + 2, y + 2, z + 1]) - 1
        outside = ((sites < 0) | (sites >= (x, y, z))).any(axis=1)
        return np.asarray((sites[outside] + 0.5) * self.spacing)


def _indices(counts: list[int]) -> Points:
    return np.indices(counts, dtype=np.float64).reshape(3, -1).T


@dataclasses.dataclass(frozen=True)
class Result:
    program: str
    method: str
    particles: int
    steps: int
    simulated: float  # s
    stepping: float  # wall s, without set-up and output
    elapsed: float  # wall s of the whole process
    peak_bytes: int  # resident, of the whole process
    compression: float = math.nan  # %: the highest mean of max(density / rest - 1, 0)

    @property
    def throughput(self) -> float:
        """Millions of particle-steps per second."""
        return self.particles * self.steps / self.stepping / 1e6

    @property
    def slowness(self) -> float:
        """Wall seconds per simulated second."""
        return self.stepping / self.simulated

    @property
    def mean_step(self) -> float:
        return self.simulated / self.steps

    @property
    def bytes_per_particle(self) -> float:
        return self.peak_bytes / self.particles

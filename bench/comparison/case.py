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
Triple = tuple[float, float, float]
Box = tuple[Triple, Triple]  # its lowest and highest corners


@dataclasses.dataclass(frozen=True)
class Case:
    spacing: float  # m
    span: float  # simulated s

    def cubes(self, box: Triple) -> list[int]:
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
        return lattice(((0, 0, 0), WATER), self.spacing)

    def walls(self) -> Points:
        return tank_walls(TANK, self.spacing)


def lattice(box: Box, spacing: float) -> Points:
    """The centres of the cubes in a box. One with no width has a layer of them at y = 0."""
    low, high = np.rint(np.array(box) / spacing)
    axes = [(np.arange(a, b) + 0.5) * spacing if a < b else np.zeros(1)
            for a, b in zip(low, high)]
    return np.asarray(np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, 3))


def tank_walls(tank: Triple, spacing: float) -> Points:
    """One layer of particles that continues the lattice, for the floor and the sides."""
    x, y, z = (round(side / spacing) * spacing for side in tank)
    across = spacing if y else 0
    sites = lattice(((-spacing, -across, -spacing), (x + spacing, y + across, z)), spacing)
    return np.asarray(sites[((sites < 0) | (sites > (x, y, z))).any(axis=1)])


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

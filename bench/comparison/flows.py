"""Flows whose water heights are known, so that a run of any program has an error."""
import dataclasses
import math
import os
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .case import GRAVITY, Box, Triple

Series = NDArray[np.float64]  # a row for each sample: its time, and the height at each gauge
SAMPLE_RATE = 50  # per s


@dataclasses.dataclass(frozen=True)
class Flow:
    name: str
    tank: Triple  # m; with no width, the flow is 2D
    water: Box
    gauges: tuple[float, ...]  # their x, half way across the tank
    error: Callable[[Series], float]  # m
    layers: tuple[int, ...]  # the resolutions to run, in spacings over the water's depth
    obstacles: tuple[Box, ...] = ()
    gravity: Triple = (0, 0, -GRAVITY)
    span: float = 6  # s

    @property
    def is_flat(self) -> bool:
        return self.tank[1] == 0

    @property
    def depth(self) -> float:
        return self.water[1][2]


@dataclasses.dataclass(frozen=True)
class Trial:
    program: str
    layers: int
    particles: int
    elapsed: float  # wall s of the whole process
    error: float


def _rms(values: Series) -> float:
    return float(np.sqrt(np.mean(values**2)))


def standing_wave() -> Flow:
    """Level water under tilted gravity, against the sum of linear theory's modes."""
    length, depth, tilt, inset = 1.0, 0.5, 0.05, 0.2

    def error(series: Series) -> float:
        times, left, right = series.T
        numbers = np.arange(1, 200, 2) * math.pi / length
        frequencies = np.sqrt(GRAVITY * numbers * np.tanh(numbers * depth))
        amplitudes = 4 * tilt / (length * numbers**2) * np.cos(numbers * inset)
        rise = (1 - np.cos(np.outer(times, frequencies))) @ amplitudes
        # The difference is blind to an error in the mean level, and to the second order.
        return _rms((right - left) / 2 - rise)

    return Flow("standing wave", (length, 0, 0.7), ((0, 0, 0), (length, 0, depth)),
                (inset, length - inset), error, (10, 20, 30), gravity=(tilt * GRAVITY, 0, -GRAVITY))


def kleefsman_file() -> Path:
    usual = Path(__file__).parents[3] / "shared" / "validation"
    return Path(os.environ.get("SPUME_EXPERIMENTS", usual)) / "kleefsman_heights.csv"


def kleefsman() -> Flow:
    """MARIN's dam break on a box (Kleefsman et al. 2005), against its four gauges."""
    times, *heights = np.loadtxt(kleefsman_file(), delimiter=",", skiprows=1).T

    def error(series: Series) -> float:
        measured = np.column_stack([np.interp(series[:, 0], times, gauge) for gauge in heights])
        return _rms(series[:, 1:] - measured)

    return Flow("Kleefsman's heights", (3.22, 1, 2), ((1.992, 0, 0), (3.22, 1, 0.55)),
                (0.496, 0.992, 1.488, 2.638), error, (5, 7, 10),
                obstacles=(((0.6635, 0.2985, 0), (0.8245, 0.7015, 0.161)),))

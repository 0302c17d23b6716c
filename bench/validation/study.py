"""What a case works with: its runs, its plot and its list of errors with their limits."""
import json
import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from spume import figures, read_table
from validation.runs import Array, Run, Runner, Settings

EXPECTED = {"color": "black", "linewidth": 1.0, "linestyle": "--", "zorder": 3}


class Skipped(Exception):
    """A case cannot do without an experiment's files."""


def rms(values: Array) -> float:
    return float(np.sqrt(np.mean(values**2)))


@dataclass(frozen=True)
class Check:
    variant: str
    quantity: str
    value: float
    unit: str
    low: float
    high: float

    @property
    def ok(self) -> bool:
        return self.low <= self.value <= self.high

    @property
    def reading(self) -> str:
        return f"{self.value:.3g}{self.unit}{'' if self.ok else ' FAIL'}"

    @property
    def limit(self) -> str:
        if self.low == -math.inf:
            return f"≤ {self.high:g}{self.unit}"
        if self.high == math.inf:
            return f"≥ {self.low:g}{self.unit}"
        if self.low == -self.high:
            return f"± {self.high:g}{self.unit}"
        return f"{self.low:g} to {self.high:g}{self.unit}"


@dataclass
class Study:
    name: str
    runner: Runner
    out: Path
    experiments: Path
    variant: str = ""  # the latest run's, which checks are filed under
    checks: list[Check] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    figure: Figure = field(default_factory=figures.new_figure)

    def run(self, variant: str, scene: str, settings: Settings) -> Run:
        self.variant = variant
        return self.runner.run(scene, settings, self.out / self.name / variant.replace(" ", "_"))

    def write(self, name: str, text: str) -> str:
        """A file beside the case's runs."""
        path = self.out / self.name / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return str(path)

    def run_own(self, variant: str, scene: Settings, settings: Settings, label: str = "") -> Run:
        """Runs a scene that is not built in. Labels tell apart several runs of one variant."""
        name = f"{variant} {label}".strip()
        run = self.run(name, self.write("scene.json", json.dumps(scene)), settings)
        self.variant = variant
        return run

    def experiment(self, name: str) -> dict[str, Array] | None:
        path = self.experiments / name
        if path.exists():
            return read_table(path)
        self.skipped.append(f"{path} is absent")
        return None

    def needed_experiment(self, name: str) -> dict[str, Array]:
        table = self.experiment(name)
        if table is None:
            raise Skipped
        return table

    def panels(self, *labels: tuple[str, str], columns: int = 3) -> list[Any]:
        """Axes with these x and y labels."""
        return figures.add_panels(self.figure, labels, columns)

    def check(
        self, quantity: str, value: float, unit: str = "", *,
        low: float = -math.inf, high: float = math.inf,
    ) -> None:
        if math.isinf(low) and math.isinf(high):
            raise ValueError(f"{quantity} has no limit")
        self.checks.append(Check(self.variant, quantity, float(value), unit, low, high))

    def compare(self, quantity: str, value: float, expected: float, percent: float) -> None:
        self.check(quantity, 100 * (value / expected - 1), "%", low=-percent, high=percent)

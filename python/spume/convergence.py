"""Whether a scene's probes still depend on the spacing."""
from __future__ import annotations

import math
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Iterator, Sequence, Unpack

import numpy as np

from spume import figures, header
from spume._cases import run_case
from spume._library import StrPath
from spume._listener import ShowProgress, tell
from spume.errors import InputError
from spume.plots import choose_columns, plot
from spume.recorder import default_folder
from spume.runs import Run
from spume.scene import Changes, Scene, Source
from spume.simulation import check
from spume.tables import Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Three = tuple[float, float, float]  # from the coarsest spacing to the finest

RATIO = math.sqrt(2)  # between spacings, by default
TOLERANCE = 0.05
VOLUME_SPREAD = 0.02  # each run's volume is within 1% of the scene's
FRAME_KEYS = ("output.particles", "output.images", "output.surface")
LOADS = ("Pa", "N", "N m")  # whose integral over time is an impulse
# The uncertainty is a grid convergence index: Richardson's estimate of the error, times 1.25. An
# order above the kernel's own is luck, and without a credible order only the spread can tell.
SAFETY, SPREAD_SAFETY = 1.25, 3
LOWEST_ORDER, HIGHEST_ORDER = 0.5, 2


def observed_order(spacings: Three, values: Three) -> float:
    """The p of value = limit + c spacing^p; NaN unless the values close in from one side."""
    first, second = values[0] - values[1], values[1] - values[2]
    if not first * second > 0:
        return math.nan
    orders = np.linspace(0.01, 20, 2000)
    coarse, middle = ((spacing / spacings[2])**orders for spacing in spacings[:2])
    ratios = (coarse - middle) / (middle - 1)
    return float(np.interp(math.log(first / second), np.log(ratios), orders, left=math.nan))


@dataclass(frozen=True)
class Quantity:
    """A figure at three spacings. `uncertainty` is the finest one's, as a fraction."""

    column: str
    kind: str  # "peak", "impulse" or "mean"
    unit: str
    values: Three
    order: float
    uncertainty: float
    verdict: str

    @property
    def converged(self) -> bool:
        return not self.verdict.startswith("NOT")


def judge(column: str, kind: str, unit: str, spacings: Three, values: Three, tolerance: float,
          beside: float = 0, largest: float = math.inf) -> Quantity:
    """A figure may be negligible `beside` a size. None counts as more than the `largest`."""
    order = observed_order(spacings, values)
    if order >= LOWEST_ORDER:
        growth = (spacings[1] / spacings[2])**min(order, HIGHEST_ORDER)
        error = SAFETY * abs(values[2] - values[1]) / (growth - 1)
    else:
        error = SPREAD_SAFETY * float(np.ptp(values))
    size = min(abs(values[2]), largest)
    uncertainty = error / size if size > 0 else math.nan
    if uncertainty <= tolerance:
        verdict = "converged"
    elif abs(values[2]) + error < tolerance * min(beside, largest):
        verdict = "negligible"
    elif not any(values):
        verdict = "NOT known: it reads 0"
    elif order > 0:
        verdict = "NOT converged: still moving"
    elif (values[0] - values[1]) * (values[1] - values[2]) < 0:
        verdict = "NOT converged: goes up and down"
    else:
        verdict = "NOT converged: the changes grow"
    return Quantity(column, kind, unit, values, order, uncertainty, verdict)


def _peaks(runs: Sequence[Run], column: str) -> list[float]:
    """On the side on which the finest run goes furthest from 0."""
    peaks = [run.summary["peaks"][column] for run in runs]
    side = "max" if peaks[-1]["max"] >= -peaks[-1]["min"] else "min"
    return [peak[side] for peak in peaks]


def _probe_size(run: Run, column: str, kind: str) -> float:
    """The same figure of the magnitude of the probe's largest component. Beside that, what
    symmetry or a swing cancels is only noise."""
    probe, _, axis = column.rpartition(".")
    names = [f"{probe}.{other}" for other in "xyz"] if probe and axis in ("x", "y", "z") else []
    names = [name for name in names if name in run.probes] or [column]
    if kind == "peak":
        return max(abs(_peaks([run], name)[0]) for name in names)
    sizes = Table({name: np.abs(run.probes[name]) for name in ["time", *names]})
    return max(sizes.mean(name) if kind == "mean" else sizes.integral(name) for name in names)


@dataclass(frozen=True)
class Convergence:
    """`print` it for the table and the verdict. A notebook shows its plot."""

    runs: list[Run]  # from the coarsest
    columns: list[str]
    tolerance: float

    @property
    def spacings(self) -> Three:
        coarse, middle, fine = (run.summary["spacing"] for run in self.runs)
        return coarse, middle, fine

    @property
    def volumes(self) -> list[float]:
        """Of the liquid at the start."""
        return [summary["initial_particles"] * summary["spacing"]**summary["dimensions"]
                for summary in (run.summary for run in self.runs)]

    @property
    def quantities(self) -> list[Quantity]:
        return [quantity for column in self.columns for quantity in self._judge(column)]

    @property
    def converged(self) -> bool:
        return all(quantity.converged for quantity in self.quantities)

    def _judge(self, column: str) -> Iterator[Quantity]:
        unit = self.runs[-1].probes.units[column]
        found = {("peak", unit): _peaks(self.runs, column)}
        if unit in LOADS:
            found["impulse", f"{unit} s"] = [run.probes.integral(column) for run in self.runs]
        else:
            found["mean", unit] = [run.probes.mean(column) for run in self.runs]
        # Or any position on a map would seem exact.
        tank = self.runs[-1].summary["tank"]
        largest = np.subtract(tank["max"], tank["min"]).max() if unit == "m" else math.inf
        for (kind, its_unit), (coarse, middle, fine) in found.items():
            yield judge(column, kind, its_unit, self.spacings, (coarse, middle, fine),
                        self.tolerance, _probe_size(self.runs[-1], column, kind), largest)

    def table(self) -> list[list[str]]:
        def shown(value: float, form: str) -> str:
            return "" if math.isnan(value) else format(value, form)

        summaries = [run.summary for run in self.runs]
        blank = [""] * 3
        return [
            ["spacing", *(f"{spacing:.3g} m" for spacing in self.spacings), "order", "uncertainty",
             ""],
            ["particles", *(str(summary["initial_particles"]) for summary in summaries), *blank],
            [f"volume [m{summaries[0]['dimensions']}]",
             *(f"{v:.4g}" for v in self.volumes), *blank],
            *([f"{row.column} {row.kind} [{row.unit}]", *(f"{v:.5g}" for v in row.values),
               shown(row.order, ".1f"),
               "" if row.verdict == "negligible" else shown(row.uncertainty, ".1%"), row.verdict]
              for row in self.quantities)]

    def figure(self) -> Figure:
        """Each probe at the three spacings, above the table."""
        figure = plot({f"{spacing:.3g} m": run for spacing, run in zip(self.spacings, self.runs)},
                      probes=self.columns)
        figures.add_table(figure, self.table(), alarm="NOT ")
        return figure

    def _repr_png_(self) -> bytes:
        return figures.png(self.figure())

    def __str__(self) -> str:
        open_ones = [f"{row.column} {row.kind}" for row in self.quantities if not row.converged]
        limit = f"{100 * self.tolerance:g}% at a spacing of {self.spacings[2]:.3g} m"
        verdict = (f"NOT converged to {limit}: {', '.join(open_ones)}." if open_ones
                   else f"Every figure has converged to {limit}, or is negligible.")
        return f"{figures.markdown(self.table())}\n\n{verdict}"


def converge(scene: Source, out: StrPath | None = None, *, set: Changes | None = None,
             spacings: Sequence[float] = (), probes: Sequence[str] = (),
             tolerance: float = TOLERANCE, progress: ShowProgress = None,
             **options: Unpack[header.Options]) -> Convergence:
    """Runs a scene at three spacings, and judges each probe's peak, and its impulse or mean.

    The spacings are by default the scene's, and 1.41 and 2 times that. The runs are kept in `out`,
    and are not repeated. They write no frames, unless `set` asks for them.
    """
    base = Scene(scene, {**dict.fromkeys(FRAME_KEYS, False), **(set or {})})
    settings = check(base, note=lambda *_: None, progress=progress, **options)
    if settings.probes == 0:
        raise InputError(f"{base.name} has no probes, so there is nothing to compare")
    if not settings.duration * settings.probe_rate >= 1:
        raise InputError(f"{base.name} ends before its probes' second sample")
    chosen = sorted(list(spacings) or [settings.spacing * RATIO**k for k in range(3)], reverse=True)
    if len(chosen) != 3 or not chosen[0] / 1.1**2 >= chosen[1] / 1.1 >= chosen[2] > 0:
        raise InputError("it takes three spacings, each at least 1.1 times the one below it")
    if not tolerance > 0:
        raise InputError(f"the tolerance must be above 0, not {tolerance:g}")

    parent = Path(out or f"{default_folder(base)}-convergence")
    runs: list[Run] = []
    for spacing in chosen:
        notes: dict[tuple[header.Note, str], None] = {}
        run, _ = run_case(Scene(base, {"spacing": spacing}), parent, f"spacing={spacing:.3g}",
                          options, lambda kind, text: notes.setdefault((kind, text)), progress)
        for kind, text in notes:
            tell(kind, f"at a spacing of {spacing:.3g} m: {text}")
        columns = choose_columns(run, probes)  # now, so that a wrong name costs the least
        runs.append(run)
    study = Convergence(runs, columns, tolerance)
    if np.ptp(study.volumes) > VOLUME_SPREAD * max(study.volumes):
        tell("warning", "the runs' volumes differ by more than 2%, as the coarsest spacing cannot "
                        "fill the scene's shapes; choose finer ones")
    return study

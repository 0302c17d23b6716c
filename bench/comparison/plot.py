"""Draws the results."""
import itertools
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from .case import Result
from .flows import Trial
from .report import figure

OURS, THEIRS = "#1673b1", "#a3a9af"
PANELS: dict[str, Callable[[Result], float]] = {
    "M particle-steps/s": lambda run: run.throughput,
    "wall s per simulated s": lambda run: run.slowness,
    "compression, %": lambda run: run.compression,
    "bytes per particle": lambda run: run.bytes_per_particle,
}


def _panel(axes: Axes, runs: Sequence[Result], quantity: Callable[[Result], float]) -> None:
    values = [quantity(run) for run in runs]
    bars = axes.barh(range(len(runs)), np.nan_to_num(values),
                     color=[OURS if run.program.startswith("Spume") else THEIRS for run in runs])
    axes.bar_label(bars, [figure(value) for value in values], padding=3)
    axes.margins(x=0.25, y=0.02)
    axes.set_xticks([])
    axes.tick_params(left=False)
    axes.spines[["top", "right", "bottom"]].set_visible(False)


def draw(results: Sequence[Result], title: str, path: Path) -> None:
    """Bars: a row for each run, and a panel for each quantity."""
    ordered = sorted(results, key=lambda run: (run.particles, run.slowness))
    groups = [list(runs) for _, runs in itertools.groupby(ordered, lambda run: run.particles)]
    picture = Figure(figsize=(12, 0.8 + 0.27 * len(ordered) + 0.4 * len(groups)),
                     layout="constrained")
    picture.suptitle(title)
    grid = picture.subplots(len(groups), len(PANELS), sharey="row", squeeze=False,
                            height_ratios=[len(runs) for runs in groups])
    for row, runs in zip(grid, groups):
        for axes, (name, quantity) in zip(row, PANELS.items()):
            _panel(axes, runs, quantity)
            axes.set_title(name, loc="left", fontsize="medium")
        row[0].set_yticks(range(len(runs)),
                          [f"{run.program}, {run.method}, {run.simulated:.2g} s" for run in runs])
        row[0].set_ylabel(f"{runs[0].particles:,} particles", fontweight="bold")
        row[0].invert_yaxis()
    picture.align_ylabels()
    picture.savefig(path, dpi=110)


def draw_errors(flows: Mapping[str, Sequence[Trial]], title: str, path: Path) -> None:
    """A panel for each flow, with a line for each program through its resolutions."""
    picture = Figure(figsize=(5.5 * len(flows), 4.2), layout="constrained")
    picture.suptitle(title, fontsize="medium")
    panels = picture.subplots(1, len(flows), squeeze=False)[0]
    for axes, (name, trials) in zip(panels, flows.items()):
        programs = itertools.groupby(trials, lambda trial: trial.program)
        for (program, runs), colour in zip(programs, (OURS, "#e08a1e", "#555b61")):
            points = {run.layers: (run.elapsed, 1000 * run.error) for run in runs}
            axes.loglog(*zip(*points.values()), "o-", color=colour, label=program)
            for layers, point in points.items():
                axes.annotate(str(layers), point, xytext=(4, 4), textcoords="offset points",
                              color=colour, fontsize="small")
        axes.set(title=name, xlabel="wall s", ylabel="rms error, mm")
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 3, 4, 5, 7)))
        axes.tick_params(which="minor", labelleft=False)
        for axis in axes.xaxis, axes.yaxis:
            axis.set_major_formatter("{x:g}")
        axes.margins(0.08)
        axes.grid(alpha=0.3)
    panels[0].legend(title="at so many layers of water")
    picture.savefig(path, dpi=110)

"""Plots of probes: of one run or several, beside measurements."""
from __future__ import annotations

import itertools
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, Mapping, Sequence

import numpy as np

from spume import figures
from spume._library import StrPath
from spume._listener import tell
from spume.errors import InputError
from spume.runs import Run
from spume.simulation import Simulation
from spume.tables import Table, read_table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Probed = Run | Simulation | StrPath

GREYS = ("black", "0.45", "0.7")  # of measurements, while runs have colours


def _is_flat(source: Run | Simulation) -> bool:
    return bool(2 == (source.summary["dimensions"] if isinstance(source, Run)
                      else source.settings.dimensions))


def choose_columns(source: Run | Simulation, wanted: Sequence[str] = ()) -> list[str]:
    """A vector's name stands for its components. In 2D, y is left out unless it is named."""
    names = list(source.probes)[1:]
    if not names:
        where = source.folder if isinstance(source, Run) else "the simulation"
        raise InputError(f"{where} has no samples; give the scene `probes`")
    usual = [name for name in names if not (name.endswith(".y") and _is_flat(source))]
    chosen = []
    for name in wanted:
        found = [name] if name in names else [n for n in usual if n.rpartition(".")[0] == name]
        if not found:
            raise InputError(f"there is no probe {name!r}; there are {', '.join(names)}")
        chosen += found
    return list(dict.fromkeys(chosen or usual))


def _match(measured: Table, names: list[str], shown: list[str]) -> dict[str, str]:
    """The measured column for each probe column that has one."""
    by_title = {name.lower(): name for name in names} | {name: name for name in names}
    pairs = {by_title.get(title, by_title.get(title.lower(), "")): title for title in measured
             if title != _time_column(measured)}
    if list(pairs) == [""] and len(measured) == 2 and len(shown) == 1:
        return {shown[0]: pairs[""]}
    return {name: title for name, title in pairs.items() if name}


def _time_column(measured: Table) -> str:
    return next((name for name in measured if name.lower() in ("t", "time")), next(iter(measured)))


def _draw_measured(panels: dict[str, Any], probes: Table, source: StrPath | Table,
                   color: str) -> None:
    measured = source if isinstance(source, Table) else read_table(source)
    where = "measured" if isinstance(source, Table) else os.fspath(source)
    pairs = _match(measured, list(probes)[1:], list(panels))
    clock = _time_column(measured)
    strays = [title for title in measured if title != clock and title not in pairs.values()]
    if not pairs:
        raise InputError(f"{where}: no column is named as a probe is; it has {', '.join(strays)}, "
                         f"and the run has {', '.join(list(probes)[1:])}")
    if strays:
        tell("warning", f"{where}: no probe is named {', '.join(strays)}")
    try:
        times = measured.converted(clock, "s")
        curves = {name: measured.converted(title, probes.units[name])
                  for name, title in pairs.items() if name in panels}
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    for name, values in curves.items():
        axes = panels[name]
        start, end = axes.set_xlim(axes.get_xlim())  # a measurement may go on for longer
        shown = np.isfinite(values) & (start <= times) & (times <= end)
        if not shown.any():
            tell("warning", f"{where}: {pairs[name]} has no value within the run's time")
        axes.plot(times[shown], values[shown], "-" if shown.sum() > 50 else "o", color=color,
                  linewidth=0.8, markersize=3, label=figures.literal(Path(where).stem))


def plot(runs: Probed | Sequence[Probed] | Mapping[str, Probed], *, probes: Sequence[str] = (),
         measured: StrPath | Table | Sequence[StrPath | Table] = ()) -> Figure:
    """A Matplotlib figure with a panel for each probe column, or for those in `probes`.

    `runs` is a folder, a Run or a Simulation; or several, in a list or by their labels. `measured`
    is one or more CSV files, each with the time and with columns that are named as probes are.
    """
    if not isinstance(runs, Mapping):
        listed = runs if isinstance(runs, Sequence) and not isinstance(runs, str) else [runs]
        runs = {f"simulation {number}" if isinstance(run, Simulation)
                else os.path.relpath(run.folder if isinstance(run, Run) else run): run
                for number, run in enumerate(listed, 1)}
    sources = {label: run if isinstance(run, (Run, Simulation)) else Run(run)
               for label, run in runs.items()}
    if not sources:
        raise InputError("there is no run to plot")
    first = next(iter(sources.values()))
    names = choose_columns(first, [probes] if isinstance(probes, str) else probes)

    figure = figures.new_figure()
    labels = [("time [s]", figures.literal(first.probes.title(name))) for name in names]
    panels = dict(zip(names, figures.add_panels(figure, labels, 2 if len(names) == 4 else 3)))
    for number, (label, source) in enumerate(sources.items()):
        table = source.probes
        shared = [name for name in names if table.units.get(name) == first.probes.units[name]]
        if missing := [name for name in names if name not in shared]:
            tell("warning", f"{label} has no {', '.join(map(first.probes.title, missing))}")
        for name in shared:
            panels[name].plot(table["time"], table[name], f"C{number}", linewidth=0.9,
                              label=figures.literal(label))
    files = [measured] if isinstance(measured, (str, os.PathLike, Table)) else measured
    for file, grey in zip(files, itertools.cycle(GREYS)):
        _draw_measured(panels, first.probes, file, grey)
    _add_legend(figure)
    return figure


def _add_legend(figure: Figure) -> None:
    """One for the figure, in the first panel, with each label once."""
    lines = {line.get_label(): line for axes in figure.axes for line in axes.lines}
    if len(lines) > 1:
        figure.axes[0].legend(lines.values(), lines.keys(), fontsize=8)

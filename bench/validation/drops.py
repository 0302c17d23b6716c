"""Surface tension."""
import math
from typing import Any

import numpy as np

from validation.runs import GRAVITY, Array, Frame, Run, Settings
from validation.study import EXPECTED, Study
from validation.waves import mean_period


def drop_radius(run: Run) -> float:
    """Of a disc or a ball of the liquid's volume."""
    count = run.summary["particles"]
    if run.setting("dimensions") == 2:
        return math.sqrt(count / math.pi) * run.setting("spacing")
    return math.pow(3 * count / (4 * math.pi), 1 / 3) * run.setting("spacing")


def laplace_pressure(run: Run) -> float:
    return (run.setting("dimensions") - 1) * run.setting("surface_tension") / drop_radius(run)


def rayleigh_period(run: Run) -> float:
    stiffness = (6 if run.setting("dimensions") == 2 else 8) * run.setting("surface_tension")
    return 2 * math.pi * math.sqrt(run.setting("density") * drop_radius(run) ** 3 / stiffness)


def radii(frame: Frame) -> Array:
    return np.asarray(np.linalg.norm(frame.position - frame.centre, axis=1))


def elongations(run: Run) -> Array:
    """How much longer the drop is along x than along z."""
    return np.array([f.position[:, 0].std() / f.position[:, 2].std() - 1 for f in run.frames])


def strays(frame: Frame, spacing: float) -> int:
    """The particles that no chain of steps under two spacings joins to the drop's middle."""
    joined = radii(frame) == radii(frame).min()
    waiting = list(np.flatnonzero(joined))
    while waiting:
        near = np.linalg.norm(frame.position - frame.position[waiting.pop()], axis=1) < 2 * spacing
        waiting.extend(np.flatnonzero(near & ~joined))
        joined |= near
    return int((~joined).sum())


def check_free_drop(study: Study, run: Run, percent: float) -> None:
    spacing = run.setting("spacing")
    late = run.probes["time"] > run.times[-1] - rayleigh_period(run)
    pressure = run.probes["centre"][late].mean()
    study.compare("Laplace pressure", pressure, laplace_pressure(run), percent)
    drift = max(float(np.linalg.norm(f.centre - run.frames[0].centre)) for f in run.frames)
    study.check("drift, in spacings", drift / spacing, high=1)
    study.check("particles torn off", strays(run.frames[-1], spacing), high=0)


def plot_pressure(axes: Any, run: Run, label: str) -> None:
    periods = run.probes["time"] / rayleigh_period(run)
    axes.plot(periods, run.probes["centre"] / laplace_pressure(run), linewidth=0.8, label=label)
    axes.axhline(1, **EXPECTED)
    axes.set_ylim(0, 2)


def plot_section(axes: Any, run: Run, frame: Frame) -> None:
    x, y, z = 1000 * frame.position.T
    near = np.abs(y) < 700 * run.setting("spacing")
    axes.plot(x[near], z[near], ".", markersize=3, label=f"{frame.time:g} s")
    axes.set_aspect("equal", adjustable="datalim")


def plot_circle(axes: Any, run: Run) -> None:
    x, _, z = run.frames[0].centre
    circle = 1000 * (x + 1j * z + drop_radius(run) * np.exp(1j * np.linspace(0, 2 * math.pi)))
    axes.plot(circle.real, circle.imag, **EXPECTED)


DROPS: dict[str, Settings] = {
    "1 cm": {},
    "2.5 mm of ethanol's tension": {
        "spacing": 0.0001, "duration": 0.22, "output.fps": 500, "output.probe_rate": 1000,
        "material": {"density": 790, "viscosity": 1e-5, "surface_tension": 0.022},
        "fluid.0.box": {"min": [-0.0025, -0.002], "max": [0.0025, 0.002]},
    },
    "water's viscosity": {"material.viscosity": 1e-6, "duration": 2},
}


def drop(study: Study) -> None:
    """A ringing 2D drop, against Rayleigh's period and the Laplace pressure."""
    shape, pressure = study.panels(
        ("time / Rayleigh's period", "elongation"),
        ("time / Rayleigh's period", "pressure / Laplace's"),
    )
    for variant, settings in DROPS.items():
        run = study.run(variant, "drop", settings)
        stretch = elongations(run)
        study.compare("period", mean_period(run.times, stretch), rayleigh_period(run), 10)
        check_free_drop(study, run, 15)
        periods = run.times / rayleigh_period(run)
        shape.plot(periods, stretch)
        plot_pressure(pressure, run, variant)
    shape.plot(periods, stretch[0] * np.cos(2 * math.pi * periods), label="Rayleigh", **EXPECTED)


def cube_drop(study: Study) -> None:
    """A cube becomes a sphere with the Laplace pressure."""
    section, pressure = study.panels(
        ("x [mm]", "z [mm]"), ("time / Rayleigh's period", "pressure / Laplace's")
    )
    for variant, viscosity in ("water's viscosity", 1e-6), ("30 times that", 3e-5):
        run = study.run(variant, "cube_drop", {"material.viscosity": viscosity})
        check_free_drop(study, run, 20)
        farthest = radii(run.frames[-1]).max() + run.setting("spacing") / 2
        study.compare("farthest point (a cube: 40%)", farthest, drop_radius(run), 5)
        plot_pressure(pressure, run, variant)
    plot_section(section, run, run.frames[-1])
    plot_circle(section, run)


def merging_drops(study: Study) -> None:
    """Two unequal drops of water merge, with no symmetry to hide a net force."""
    section, pressure = study.panels(
        ("x [mm]", "z [mm]"), ("time / Rayleigh's period", "pressure / Laplace's")
    )
    run = study.run("water's viscosity", "drop", {
        "material.viscosity": 1e-6, "spacing": 0.0005, "duration": 3, "output.fps": 10,
        "fluid": [
            {"sphere": {"center": [-0.003, -0.001], "radius": 0.008}},
            {"sphere": {"center": [0.008, 0.003], "radius": 0.005}},
        ],
    })
    check_free_drop(study, run, 15)
    for frame in run.frames[0], run.frames[-1]:
        plot_section(section, run, frame)
    plot_circle(section, run)
    plot_pressure(pressure, run, "")


def resting_outline(area: float, capillary_length: float) -> tuple[Array, Array]:
    """The right half of a 2D drop that meets the floor at 90 degrees. By Young and Laplace, its
    curvature grows with depth as k^2 = k_top^2 + 2 (1 - cos(slope)) / capillary_length^2."""
    step = math.pi / 2 / 4000
    slope = np.arange(step / 2, math.pi / 2, step)
    flattest, roundest = 0.0, 2 / math.sqrt(area)
    for _ in range(40):
        top = (flattest + roundest) / 2
        arc = step / np.sqrt(top**2 + 2 * (1 - np.cos(slope)) / capillary_length**2)
        x, depth = np.cumsum(arc * np.cos(slope)), np.cumsum(arc * np.sin(slope))
        if 2 * np.sum(x * arc * np.sin(slope)) > area:
            flattest = top
        else:
            roundest = top
    return x, depth[-1] - depth


def sessile_drop(study: Study) -> None:
    """A drop that rests on a floor, against the Young-Laplace outline."""
    (section,) = study.panels(("x [mm]", "z [mm]"))
    run = study.run("wcsph", "sessile_drop", {})
    last, spacing = run.frames[-1], run.setting("spacing")
    length = math.sqrt(run.setting("surface_tension") / (run.setting("density") * GRAVITY))
    x, z = resting_outline(len(last.position) * spacing**2, length)
    study.compare("height", last.position[:, 2].max() + spacing / 2, z[0], 10)
    study.compare("width", float(np.ptp(last.position[:, 0])) + spacing, 2 * x[-1], 10)
    study.check("drift, in spacings", abs(last.centre[0]) / spacing, high=1)
    study.check("particles torn off", strays(last, spacing), high=0)
    plot_section(section, run, last)
    outline = np.concatenate((-x[::-1], x)), np.concatenate((z[::-1], z))
    section.plot(1000 * outline[0], 1000 * outline[1], label="Young-Laplace", **EXPECTED)

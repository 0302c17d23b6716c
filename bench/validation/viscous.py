"""Flows that viscosity governs."""
import math
from typing import Any

import numpy as np

from validation.runs import GRAVITY, METHODS, SOLVERS, Array, Run, Settings
from validation.shapes import box, frames, pool
from validation.study import EXPECTED, Study, rms

PROFILE_LABELS = ("u / U", "z / (2 sqrt(nu t))")


def erf(values: Array) -> Array:
    return np.array([math.erf(value) for value in values])


def check_profile(study: Study, run: Run, axes: Any, percent: float) -> None:
    """Against u = U erf(z / (2 sqrt(nu t))), far from the slabs' ends and within the layer."""
    first, last = run.frames[0], run.frames[-1]
    x, _, z = last.position.T
    height = z / (2 * math.sqrt(run.setting("viscosity") * last.time))
    middle = (np.abs(x) < first.position[:, 0].max() / 6) & (np.abs(height) < 2)
    speed = last.velocity[middle, 0] / first.velocity[:, 0].max()
    study.check("profile, rms error / U", 100 * rms(speed - erf(height[middle])), "%", high=percent)
    axes.plot(speed, height[middle], ".", markersize=4, label=study.variant)


def plot_erf(axes: Any, lowest: float) -> None:
    heights = np.linspace(lowest, 2, 100)
    axes.plot(erf(heights), heights, label="erf", **EXPECTED)


def shear_layer(study: Study) -> None:
    """Two slabs that slide past each other, against the erf profile."""
    (axes,) = study.panels(PROFILE_LABELS)
    for method, settings in METHODS.items():
        check_profile(study, study.run(method, "shear_layer", settings), axes, 2)
    plot_erf(axes, -2)


def no_slip_floor(study: Study) -> None:
    """A slab that slides on a no-slip floor, against the erf profile."""
    (axes,) = study.panels(PROFILE_LABELS)
    for method, settings in METHODS.items():
        check_profile(study, study.run(method, "no_slip_floor", settings), axes, 5)
    plot_erf(axes, 0)


def check_step(study: Study, run: Run) -> None:
    radius = run.setting("support") * run.setting("spacing")
    explicit_limit = 0.125 * radius**2 / run.setting("viscosity")
    study.check("mean step / (h^2 / 8 nu)", run.mean_step / explicit_limit, low=10)


def thick_liquid(study: Study) -> None:
    """Implicit viscosity at 1 m2/s: a shear layer, and a heap that spreads under its weight."""
    profile, spread = study.panels(PROFILE_LABELS, ("time [s]", "the heap's front [m]"))
    viscosity, width, height = 1, 0.6, 0.4
    for method in "wcsph", "dfsph":
        thick: Settings = {**METHODS[method], "material.viscosity": viscosity}
        run = study.run(f"{method} shear", "shear_layer", {
            **thick, "spacing": 0.01, "duration": 0.01, "output.fps": 1000,
            "tank.min": [-1.1, -0.4], "tank.max": [1.1, 0.4],
            "fluid.0.box": {"min": [-1, 0], "max": [1, 0.4]},
            "fluid.1.box": {"min": [-1, -0.4], "max": [1, 0]},
        })
        check_profile(study, run, profile, 5)
        check_step(study, run)

    run = study.run("dfsph heap", "no_slip_floor", {
        **thick, "spacing": 0.02, "duration": 20, "output.fps": 1, "gravity": [0, -GRAVITY],
        "tank.min": [0, 0], "tank.max": [4, 0.6],
        "fluid": [{"box": {"min": [2 - width, 0], "max": [2 + width, height]}}],
    })
    # Lubrication theory's similarity solution (Huppert 1982), from when it is as wide as the heap.
    rate = 1.411**5 * GRAVITY * (width * height) ** 3 / (3 * viscosity)
    theory = (width**5 + rate * run.times) ** 0.2
    fronts = [(np.ptp(frame.position[:, 0]) + run.setting("spacing")) / 2 for frame in run.frames]
    study.compare("front after 20 s", fronts[-1], theory[-1], 10)
    check_step(study, run)
    spread.plot(run.times, fronts, label=study.variant)
    spread.plot(run.times, theory, label="lubrication theory", **EXPECTED)
    plot_erf(profile, -2)


def emptiest_place(run: Run) -> float:
    """In spacings, the furthest that a point 2.5 spacings under a heap's top is from a particle."""
    spacing = run.setting("spacing")
    worst = 0.0
    for frame in run.frames:
        x, _, z = frame.position.T / spacing
        for column in np.arange(6, x.max() - 2, 0.5):  # clear of the film on the wall
            near = np.abs(x - column) < 3
            top = min(z[near & side].max(initial=0) for side in (x < column, x > column))
            heights = np.arange(0.5, top - 2.5, 0.5)[:, None]
            gaps = np.hypot(x[near] - column, z[near] - heights).min(axis=1, initial=9)
            worst = max(worst, gaps.max(initial=0))
    return worst


def honey(study: Study) -> None:
    """Thick liquid sticks to the floor by default, and slumps in one piece."""
    scene = pool([1, 0.3], 0, 0.005, 0.5, fluid=[box([0, 0], [0.15, 0.2])], output=frames(10))
    panels = iter(study.panels(*[("x [m]", "z [m]")] * 4, columns=2))
    for method, settings in SOLVERS.items():
        for viscosity in 0.01, 0.1:
            thick: Settings = {**settings, "material.viscosity": viscosity}
            run = study.run_own(method, scene, thick, f"{viscosity}")
            x, _, z = run.frames[-1].position.T
            if viscosity == 0.01:
                study.check("front at 0.01 m2/s", x.max(), " m", low=0.38, high=0.5)
            study.check(f"widest void at {viscosity} m2/s", emptiest_place(run), " spacings",
                        high=1.2)
            axes = next(panels)
            axes.plot(x, z, ".", markersize=2)
            axes.set(title=f"{method}, {viscosity} m2/s", xlim=(0, 0.5), aspect="equal")
        run = study.run_own(method, scene, {**settings, "material.viscosity": 0.01,
                                            "tank.walls": "free-slip"}, "free-slip")
        study.check("front with free slip", run.frames[-1].position[:, 0].max(), " m", low=0.6,
                    high=1)

"""Collapsing columns of water."""
import math

import numpy as np

from validation.runs import ADAPTIVE, GRAVITY, METHODS, Array, Run
from validation.study import EXPECTED, Study, rms

COLUMN = 0.05715  # m, the width of Martin and Moyce's


def fronts(run: Run) -> Array:
    return np.array([f.position[:, 0].max() for f in run.frames]) + run.setting("spacing") / 2


def energies(run: Run) -> Array:
    """In percent of the energy at the start."""
    return np.array([100 * frame.energy / run.frames[0].energy for frame in run.frames])


def check_soundness(study: Study, run: Run) -> None:
    study.check("highest rise in energy", energies(run).max() - 100, "%", high=1)
    study.check("mean compression", 100 * run.summary["compression"], "%", high=1)
    study.check("particles outside the tank", run.escaped(), high=0)


def martin_moyce(study: Study) -> None:
    """The front of a collapsing column, against Martin and Moyce's experiment."""
    measured = study.experiment("martin_moyce_tall_front.csv")
    front, energy = study.panels(("t sqrt(2g / a)", "front / a"), ("time [s]", "energy [%]"))
    for variant, settings in (METHODS | ADAPTIVE).items():
        run = study.run(variant, "martin_moyce", settings)
        curve = run.times * math.sqrt(2 * GRAVITY / COLUMN), fronts(run) / COLUMN
        if measured:
            times, positions = measured.values()
            lead = np.mean(np.interp(times, *curve) / positions) - 1
            study.check("the front's mean lead", 100 * lead, "%", low=0, high=16)
        study.check("energy left after 0.2 s", energies(run)[-1], "%", low=85)
        check_soundness(study, run)
        front.plot(*curve, label=variant, linewidth=1)
        energy.plot(run.times, energies(run), linewidth=1)
    if measured:
        front.plot(*measured.values(), "ko", markersize=4, label="Martin and Moyce 1952")


def scales(study: Study) -> None:
    """One dam break in tanks from 4 cm to 80 m long, with nothing else changed."""
    front, energy = study.panels(("t sqrt(g / H)", "front / H"), ("t sqrt(g / H)", "energy [%]"))
    for scale in 0.025, 1, 50:
        height = 0.6 * scale
        run = study.run(f"{1.6 * scale:g} m", "dam_break", {
            "spacing": 0.04 * scale,
            "tank.max": [1.6 * scale, 0.6 * scale, 0.8 * scale],
            "fluid.0.box.max": [0.4 * scale, 0.6 * scale, height],
            "duration": 2 * math.sqrt(scale),
            "output.fps": 25 / math.sqrt(scale),
        })
        check_soundness(study, run)
        times = run.times * math.sqrt(GRAVITY / height)
        front.plot(times[:15], fronts(run)[:15] / height, label=study.variant)
        energy.plot(times, energies(run))


def compression(study: Study) -> None:
    """The incompressible methods' compression and time step on the 10k benchmark."""
    (axes,) = study.panels(("time [s]", "mean compression [%]"))
    for method, least_step in ("pcisph", 0.8), ("dfsph", 2):
        run = study.run(method, "benchmark", {
            **METHODS[method], "spacing": 0.024, "duration": 0.6,
            "output.fps": 50, "output.particles": True,
        })
        rest = run.setting("density")
        excess = [100 * np.maximum(frame.density / rest - 1, 0).mean() for frame in run.frames]
        study.check("highest mean compression in a frame", max(excess), "%", high=0.2)
        study.check("mean step", 1000 * run.mean_step, " ms", low=least_step)
        axes.plot(run.times, excess, label=method)
    axes.axhline(0.2, label="limit", **EXPECTED)


def impulse(times: Array, pressures: Array) -> float:
    """Over 0.3 to 1.3 s."""
    return float(np.interp(np.linspace(0.3, 1.3, 1001), times, pressures).mean())


def kleefsman(study: Study) -> None:
    """Heights and pressures in a dam break on a box, against MARIN's experiment."""
    heights = study.needed_experiment("kleefsman_heights.csv")
    pressures = study.needed_experiment("kleefsman_pressures.csv")
    limits = {"H1": 0.06, "H2": 0.045, "H3": 0.045, "H4": 0.045}
    labels = {name: f"{name} [m]" for name in limits} | {"P1": "P1 [Pa]", "P3": "P3 [Pa]"}
    axes = study.panels(*(("time [s]", label) for label in labels.values()), columns=2)
    for method in "wcsph", "dfsph":
        run = study.run(method, "kleefsman", {**METHODS[method], "output.particles": False})
        times = run.probes["time"]
        for name, limit in limits.items():
            error = run.probes[name] - np.interp(times, heights["t"], heights[name])
            study.check(f"{name}, rms error", rms(error), " m", high=limit)
        for name, percent in {"P1": 20, "P2": 20, "P3": 40, "P4": 65}.items():
            impulses = impulse(times, run.probes[name]), impulse(pressures["t"], pressures[name])
            study.compare(f"{name}, impulse", *impulses, percent)
        for panel, name in zip(axes, labels):
            panel.plot(times, run.probes[name], linewidth=0.7, label=method if name == "H4" else "")
    for panel, name in zip(axes, labels):
        label = "Kleefsman et al. 2005" if name == "H4" else ""
        panel.plot(heights["t"], (heights | pressures)[name], "k", linewidth=1, label=label)
        panel.set(xlim=(0, 6), ylim=(0, 0.6 if name in limits else 14000))

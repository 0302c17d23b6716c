"""Water at rest."""
import math

import numpy as np

from validation.runs import ADAPTIVE, GRAVITY, SOLVERS, Run
from validation.shapes import ball, box, frames, pool
from validation.study import EXPECTED, Study

DEPTH = 0.3
WEIGHT = 1000 * GRAVITY  # N/m3
PROBE_DEPTHS = {"floor": 0.3, "corner": 0.3, "wall": 0.15, "inside": 0.15}
BLOCK, BALL = 0.1**3, 4 / 3 * math.pi * 0.07**3  # m3


def check_particles(study: Study, run: Run) -> None:
    last = run.frames[-1]
    spacing = run.setting("spacing")
    z = np.sort(last.position[:, 2])
    layer = round(0.6 * 0.3 / spacing**2)
    speed = math.sqrt(2 * last.kinetic_energy / (GRAVITY * DEPTH))
    study.check("rms speed / sqrt(gH)", speed, high=0.02)
    level = (z[-layer:].mean() - DEPTH) / spacing + 0.5
    study.check("level, in spacings", level, low=-0.5, high=0.5)
    study.check("first layer, in spacings", z[:layer].mean() / spacing, low=0.25, high=0.75)
    study.compare("dp/dz", -np.polyfit(last.position[:, 2], last.pressure, 1)[0], WEIGHT, 2)


def check_probes(study: Study, run: Run) -> None:
    late = run.probes["time"] > 1.5
    mean = {name: float(values[late].mean()) for name, values in run.probes.items()}
    for name, depth in PROBE_DEPTHS.items():
        study.compare(f"pressure probe: {name}", mean[name], WEIGHT * depth, 5)
    study.check("dry probe", np.abs(run.probes["dry"]).max(), " Pa", high=0)
    study.compare("depth probe", mean["depth"], DEPTH, 2)
    study.compare("buoyancy: ball", mean["ball.z"], WEIGHT * BALL, 5)
    study.compare("buoyancy: block along the lattice", mean["block.z"], WEIGHT * BLOCK, 5)


def still_water(study: Study) -> None:
    """Water stays still, and probes read hydrostatic pressure, depth and buoyancy."""
    profile, wall, force = study.panels(
        ("mean pressure of a layer [Pa]", "z [m]"),
        ("time [s]", "wall probe [Pa]"),
        ("time [s]", "force on the ball [N]"),
    )
    for variant, settings in (SOLVERS | ADAPTIVE).items():
        run = study.run(variant, "still_water", settings)
        check_particles(study, run)
        check_probes(study, run)

        last = run.frames[-1]
        z = last.position[:, 2]
        layers = np.minimum(z, 0.999 * DEPTH) // run.setting("spacing")
        means = [(last.pressure[layers == k].mean(), z[layers == k].mean()) for k in set(layers)]
        profile.plot(*zip(*means), ".", label=variant)
        wall.plot(run.probes["time"], run.probes["wall"], linewidth=0.6)
        force.plot(run.probes["time"], run.probes["ball.z"], linewidth=0.6)
    profile.plot([WEIGHT * DEPTH, 0], [0, DEPTH], label="hydrostatics", **EXPECTED)
    for axes, amount in (wall, PROBE_DEPTHS["wall"]), (force, BALL):
        axes.axhline(WEIGHT * amount, **EXPECTED)
        axes.set_ylim(0, 1.5 * WEIGHT * amount)


def calm_starts(study: Study) -> None:
    """Water starts calm and keeps its level, also around solids that cut its lattice."""
    solids = [box([0.118, 0.069, 0], [0.2021, 0.1689, 0.1219]), ball([0.41, 0.13, 0.153], 0.077)]
    profile = [[0, -0.02], [0.12, -0.02], [0.12, 0.2], [0.1, 0.2], [0.1, 0], [0, 0]]
    scenes = {
        "plain": pool([0.4, 0.3, 1], 0.5, 0.02, 1.5),
        "solids": pool([0.613, 0.247, 0.5], 0.307, 0.02, 1.5, solids=solids),
        "round": pool([1, 1, 1], 0, 0.01, 1.5, solids=[{"lathe": {"profile": profile}}],
                      tank={"min": [-0.13, -0.13, -0.02], "max": [0.13, 0.13, 0.22]},
                      fluid=[{"cylinder": {"from": [0, 0, 0], "to": [0, 0, 0.1], "radius": 0.1}}],
                      probes=[{"name": "H", "height": [0, 0]}]),
    }
    (axes,) = study.panels(("time [s]", "top speed [m/s]"))
    for method, settings in SOLVERS.items():
        for label, scene in scenes.items():
            run = study.run_own(method, {**scene, "output": frames(40)}, settings, label)
            speeds = [frame.top_speed for frame in run.frames]
            study.check(f"{label}: top speed", max(speeds), " m/s",
                        high=0.3 if label == "round" else 0.2)  # its whole wall cuts the lattice
            axes.plot(run.times, speeds, label=f"{method}, {label}", linewidth=0.8)
        study.compare("round: level", run.mean("H", 1), 0.1, 3)

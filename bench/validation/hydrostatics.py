"""Water at rest."""
import math

import numpy as np

from validation.runs import ADAPTIVE, GRAVITY, METHODS, Run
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
    study.compare("dp/dz", -np.polyfit(last.position[:, 2], last.pressure, 1)[0], WEIGHT, 7)


def check_probes(study: Study, run: Run) -> None:
    late = run.probes["time"] > 1.5
    mean = {name: float(values[late].mean()) for name, values in run.probes.items()}
    for name, depth in PROBE_DEPTHS.items():
        study.compare(f"pressure probe: {name}", mean[name], WEIGHT * depth, 5)
    study.check("dry probe", np.abs(run.probes["dry"]).max(), " Pa", high=0)
    study.compare("depth probe", mean["depth"], DEPTH, 2)
    study.compare("buoyancy: ball", mean["ball.z"], WEIGHT * BALL, 5)
    # This one is known to be off, and is reported so that docs/validation.md can say by how much.
    study.compare("buoyancy: block along the lattice", mean["block.z"], WEIGHT * BLOCK, math.inf)


def still_water(study: Study) -> None:
    """Water stays still, and probes read hydrostatic pressure, depth and buoyancy."""
    profile, wall, force = study.panels(
        ("mean pressure of a layer [Pa]", "z [m]"),
        ("time [s]", "wall probe [Pa]"),
        ("time [s]", "force on the ball [N]"),
    )
    for variant, settings in (METHODS | ADAPTIVE).items():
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

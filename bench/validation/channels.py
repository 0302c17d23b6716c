"""Liquid that flows through the tank: periodic ends, inlets and outlets."""
import math

import numpy as np

from validation.runs import GRAVITY, SOLVERS
from validation.shapes import box, frames, pool
from validation.study import EXPECTED, Study


def film(study: Study) -> None:
    """A film on a periodic slope carries Nusselt's discharge."""
    depth, viscosity, slope = 0.02, 5e-4, math.radians(10)
    along, down = GRAVITY * math.sin(slope), -GRAVITY * math.cos(slope)
    scenes = {
        "2D": (pool([0.04, 0.03], depth, 0.002, 2, gravity=[along, down]), [0.02, 0], [0.02, 1], 1),
        "3D": (pool([0.024, 0.012, 0.03], depth, 0.002, 2, gravity=[along, 0, down]),
               [0.012, 0, 0], [0.012, 1, 1], 0.012),
    }
    nusselt = along * depth**3 / (3 * viscosity)
    (axes,) = study.panels(("time [s]", "discharge [m2/s]"))
    for label, (scene, low, high, width) in scenes.items():
        for method, settings in SOLVERS.items():
            run = study.run_own(f"{method} {label}", scene, {
                **settings, "material.viscosity": viscosity, "tank.walls": "no-slip",
                "tank.periodic": ["x", "y"][:len(low) - 1],
                "probes": [{"name": "Q", "flow": {"min": low, "max": high}}]})
            study.compare("discharge", run.mean("Q", 1.7) / width, nusselt, 5)
            axes.plot(run.probes["time"], run.probes["Q"] / width, label=study.variant)
    axes.axhline(nusselt, label="Nusselt", **EXPECTED)


def channel(study: Study) -> None:
    """A current keeps its speed, its level and its volume between an inlet and an outlet."""
    speed, depth = 0.4, 0.2
    panels = study.panels(("time [s]", "speed [m/s]"), ("time [s]", "level [m]"))
    for label, size, spacing in ("2D", [2, 0.32], 0.01), ("3D", [1.2, 0.16, 0.32], 0.02):
        def at(x: float, *z: float) -> list[float]:
            return [x, *[size[1] / 2] * (len(size) - 2), *z]

        middle = size[0] / 2
        scene = pool(size, 0, spacing, 8, output=frames(1), fluid=[
            box([0] * len(size), [*size[:-1], depth], velocity=[speed] + [0] * (len(size) - 1))],
            inlets=[{"face": "min_x", "velocity": speed, "level": depth}],
            outlets=[{"face": "max_x", "level": depth}],
            probes=[{"name": "V", "velocity": at(middle, depth / 2)},
                    {"name": "L", "level": at(middle)},
                    {"name": "Q", "flow": {"min": [middle] + [0] * (len(size) - 1),
                                           "max": [middle, *size[1:]]}}])
        discharge = speed * depth * (size[1] if label == "3D" else 1)
        for method, settings in SOLVERS.items():
            run = study.run_own(f"{method} {label}", scene, settings)
            study.compare("speed", run.mean("V.x", 4), speed, 3)
            study.check("level, in spacings", (run.mean("L", 4) - depth) / spacing,
                        low=-0.5, high=0.5)
            study.compare("discharge", run.mean("Q", 4), discharge, 3)
            study.compare("volume let in", run.summary["emitted"] * spacing**len(size),
                          8 * discharge, 1)
            for axes, column in zip(panels, ("V.x", "L")):
                axes.plot(run.probes["time"], run.probes[column], linewidth=0.7,
                          label=study.variant * (column == "L"))
    panels[0].axhline(speed, **EXPECTED)
    panels[1].axhline(depth, **EXPECTED)


def weir(study: Study) -> None:
    """The head over a sharp weir follows Rehbock's formula."""
    crest, discharge = 0.24, 0.06
    heads = np.linspace(0.01, 0.2, 1000)
    carried = 2 / 3 * (0.602 + 0.083 * heads / crest) * math.sqrt(2 * GRAVITY) * heads**1.5
    rehbock = float(np.interp(discharge, carried, heads))
    (axes,) = study.panels(("time [s]", "head [m]"))
    for method, settings in SOLVERS.items():
        run = study.run(method, "weir", {**settings, "output.particles": False})
        study.compare("head", run.mean("level", 5) - crest, rehbock, 5)
        study.compare("discharge", run.mean("discharge", 5), discharge, 3)
        axes.plot(run.probes["time"], run.probes["level"] - crest, label=method, linewidth=0.7)
    axes.axhline(rehbock, label="Rehbock", **EXPECTED)

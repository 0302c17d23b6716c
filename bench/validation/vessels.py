"""Water that finds its level."""
import math

import numpy as np

from validation.runs import GRAVITY, SOLVERS
from validation.shapes import box, pool
from validation.study import EXPECTED, Study


def joined_vessels(study: Study) -> None:
    """Two vessels level out through a gap two spacings high."""
    scene = pool([0.7, 0.6], 0, 0.01, 12, solids=[box([0.3, 0.02], [0.4, 0.7])],
                 fluid=[box([0, 0], [0.3, 0.5]), box([0.4, 0], [0.7, 0.2])],
                 probes=[{"name": "L", "height": [0.15]}, {"name": "R", "height": [0.55]}])
    (axes,) = study.panels(("time [s]", "difference of the levels [m]"))
    for method, settings in SOLVERS.items():
        run = study.run_own(method, scene, settings)
        study.check("difference at the end", 100 * (run.mean("L", 11) - run.mean("R", 11)), " cm",
                    low=-2, high=2)
        axes.plot(run.probes["time"], run.probes["L"] - run.probes["R"], label=method)


def orifice(study: Study) -> None:
    """A tank drains through a slot 8 spacings wide, against Kirchhoff's pi / (pi + 2)."""
    width, slot, floor = 0.8, 0.08, 0.15
    plates = [box([-0.1, floor - 0.01], [(width - slot) / 2, floor]),
              box([(width + slot) / 2, floor - 0.01], [width + 0.1, floor])]
    scene = pool([width, 0.8], 0, 0.01, 2.5, fluid=[box([0, floor], [width, floor + 0.6])],
                 solids=plates, drains=[box([0, 0], [width, 0.04])],
                 probes=[{"name": "L", "height": [0.1]}, {"name": "M", "height": [0.25]}])
    (axes,) = study.panels(("time [s]", "the root of the depth [m^0.5]"))
    for method, settings in SOLVERS.items():
        probes = study.run_own(method, scene, settings).probes
        times, root = probes["time"], np.sqrt((probes["L"] + probes["M"]) / 2)
        rate = -np.polyfit(times[times > 0.5], root[times > 0.5], 1)[0]
        study.compare("discharge", rate * width / slot / math.sqrt(GRAVITY / 2),
                      math.pi / (math.pi + 2), 10)
        axes.plot(times, root, label=method)
    rate = math.pi / (math.pi + 2) * slot / width * math.sqrt(GRAVITY / 2)
    axes.plot(times, root[0] - rate * times, label="Torricelli and Kirchhoff", **EXPECTED)

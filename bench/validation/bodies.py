"""Solids in slow water: what holds them up, and what holds them back."""
import math

import numpy as np
import numpy.typing as npt

from validation.runs import GRAVITY, SOLVERS, Run
from validation.shapes import Part, ball, box, frames, pool
from validation.study import EXPECTED, Study

WEIGHT = 1000 * GRAVITY  # N/m3
WATCHED = [{"name": "B", "position": "body"}, {"name": "F", "force": "body"}]


def arrival(run: Run, reached: npt.NDArray[np.bool_]) -> float:
    return float(run.probes["time"][reached].min(initial=math.inf))


def buoyancy(study: Study) -> None:
    """The force on a box 5 spacings wide, wherever it lies against the lattice."""
    spacing, side = 0.02, 0.1
    places = {"on the lattice": (0, 0), "a quarter off": (0.25, 0), "half off": (0.5, 0),
              "tilted": (0.2, 30)}
    panels = study.panels(*[("time [s]", "force / Archimedes'")] * 2)
    for axes, dimensions in zip(panels, (2, 3)):
        width = 0.38 if dimensions == 2 else 0.28
        for method, settings in SOLVERS.items():
            for place, (shift, angle) in places.items():
                low = np.array([width / 2 - 0.06] * (dimensions - 1) + [0.08]) + shift * spacing
                solid = box(list(low), list(low + side), name="body",
                            rotation=angle if dimensions == 2 else [0, angle, 0])
                scene = pool([width] * (dimensions - 1) + [0.5], 0.36, spacing, 1.5,
                             solids=[solid], probes=WATCHED)
                run = study.run_own(f"{method} {dimensions}D", scene, settings, place)
                archimedes = WEIGHT * side**dimensions
                study.compare(place, run.mean("F.z", 0.5), archimedes, 5)
                axes.plot(run.probes["time"], run.probes["F.z"] / archimedes, linewidth=0.6)
        axes.set(title=f"{dimensions}D", ylim=(0, 1.5))


def sinking(study: Study) -> None:
    """A disc and a ball that are a little denser than water sink to the floor."""
    disc = pool([1, 1.2], 1, 0.02, 7, probes=WATCHED, output=frames(1),
                solids=[ball([0.5, 0.5], 0.1, name="body", density=1050)])
    sphere = pool([0.3, 0.3, 0.6], 0.5, 0.02, 7, probes=WATCHED,
                  solids=[ball([0.15, 0.15, 0.3], 0.06, name="body", density=1100)])
    panels = study.panels(("time [s]", "the disc's centre [m]"), ("time [s]", "the ball's [m]"))
    for method, settings in SOLVERS.items():
        run = study.run_own(method, disc, settings, "disc")
        study.check("the disc is within a spacing of the floor",
                    arrival(run, run.probes["B.z"] < 0.12), " s", high=6)
        study.check("the widest dry pocket beside it", widest_pocket(run), " spacings", high=1)
        panels[0].plot(run.probes["time"], run.probes["B.z"], label=method)
        run = study.run_own(method, sphere, settings, "ball")
        study.check("the ball is", arrival(run, run.probes["B.z"] < 0.08), " s", high=7)
        panels[1].plot(run.probes["time"], run.probes["B.z"])


def widest_pocket(run: Run) -> float:
    """The radius of the largest circle near the floor with no particle and no wall in it."""
    spacing = run.setting("spacing")
    x, z = np.meshgrid(np.arange(0.2, 0.8, spacing / 4), np.arange(0, 0.15, spacing / 4))
    room = np.minimum(z, np.hypot(x - run.probes["B.x"][-1], z - run.probes["B.z"][-1]) - 0.1)
    for position in run.frames[-1].position:
        room = np.minimum(room, np.hypot(x - position[0], z - position[2]))
    return float(room.max()) / spacing


def slow_drag(study: Study) -> None:
    """The drag on a disc that is towed slowly; a real one has about 1.2 N/m at 0.1 m/s."""
    (axes,) = study.panels(("time [s]", "drag, over half a second [N/m]"))
    for method, settings in SOLVERS.items():
        drags = []
        for speed in 0.1, 0.02:
            study.write("tow.csv", f"time,x\n0,0\n1,0\n11,{10 * speed}\n")
            disc = ball([0.7, 0.6], 0.1, name="body", motion={"table": "tow.csv"})
            scene = pool([2, 1.4], 1.2, 0.02, 6, solids=[disc], probes=WATCHED)
            run = study.run_own(method, scene, settings, f"{speed}")
            drags.append(-run.mean("F.x", 2.5))
            smooth = np.convolve(-run.probes["F.x"], np.full(100, 0.01), "valid")
            axes.plot(run.probes["time"][50:-49], smooth, label=f"{method}, {speed} m/s")
        study.check("at 0.1 m/s", drags[0], " N/m", low=0, high=10)
        study.check("at 0.02 m/s, as a share of that", drags[1] / drags[0], low=0, high=0.8)


def crate(study: Study) -> None:
    """A light crate floats up from the floor, from a corner, off a shelf, and as a tank fills."""
    def crate_at(x: float, y: float, z: float) -> Part:
        return box([x, y, z], [x + 0.2, y + 0.2, z + 0.1], name="body", density=200)

    shelf = box([0.04, 0.04, 0], [0.36, 0.36, 0.06])
    starts = {"floor": [crate_at(0.1, 0.1, 0)], "corner": [crate_at(0, 0, 0)],
              "shelf": [crate_at(0.1, 0.1, 0.06), shelf]}
    filling = pool([0.8, 0.4], 0, 0.02, 14, probes=[*WATCHED, {"name": "H", "height": [0.25]}],
                   solids=[box([0.41, 0], [0.61, 0.1], name="body", density=500)],
                   emitters=[{"position": [0.02, 0.03], "direction": [1, 0], "radius": 0.02,
                              "rate": 0.008}])
    rising, filled = study.panels(*[("time [s]", "the crate's centre [m]")] * 2)
    for method, settings in SOLVERS.items():
        for start, solids in starts.items():
            scene = pool([0.4, 0.4, 0.5], 0.3, 0.02, 1.5, solids=solids, probes=WATCHED)
            run = study.run_own(method, scene, settings, start)
            study.check(f"afloat, from the {start}", arrival(run, run.probes["B.z"] > 0.28), " s",
                        high=1.2)
            rising.plot(run.probes["time"], run.probes["B.z"], label=f"{method}, {start}")
        run = study.run_own(method, filling, settings, "filling")
        level = (0.008 * 13.5 + 0.01) / 0.8
        study.check("filling: too high by", (run.mean("B.z", 13) - level) / 0.02, " spacings",
                    low=-0.75, high=0.75)
        filled.plot(run.probes["time"], run.probes["B.z"])


def heave(study: Study) -> None:
    """A half-sunken disc that is let go too high, against Maskell and Ursell's theory."""
    radius, lift = 0.15, 0.04
    scene = pool([5, 0.9], 0.6, 0.0125, 2, probes=WATCHED,
                 solids=[ball([2.5, 0.6 + lift], radius, name="body", density=500)])
    (axes,) = study.panels(("t sqrt(g / radius)", "height / height at the start"))
    rest = 0.6 + 2 * radius * lift / 5  # what it displaces raises the level
    for method, settings in SOLVERS.items():
        probes = study.run_own(method, scene, settings).probes
        times = probes["time"] * math.sqrt(GRAVITY / radius)
        height = (probes["B.z"] - rest) / (0.6 + lift - rest)
        theory = 0.9664 * np.exp(-0.1309 * times) * np.cos(0.9117 * times - 0.4805)
        late = times > 3  # the formula is the ringing that is left after the first half swing
        error = (height - theory)[late]
        study.check("the swing's rms error / lift", 100 * error.std(), "%", high=6)
        study.check("its middle is off by", error.mean() * lift / 0.0125, " spacings", low=-0.5,
                    high=0.5)
        axes.plot(times, height, label=method)
    axes.plot(times[late], theory[late], label="Maskell and Ursell 1970", **EXPECTED)


def settling(study: Study) -> None:
    """A disc settles through thick liquid in a channel, against Faxen's speed."""
    diameter, ratio, viscosity = 0.08, 0.25, 0.05
    shape = (-math.log(ratio) - 0.9157 + 1.7244 * ratio**2 - 1.7302 * ratio**4
             + 2.4056 * ratio**6 - 4.5913 * ratio**8)
    (axes,) = study.panels(("time x Faxen's speed / diameter", "fall / diameter"))
    for method, settings in SOLVERS.items():
        for density, percent in (7800, 5), (2000, 10), (1300, 30):
            speed = (density / 1000 - 1) * GRAVITY * diameter**2 / 16 * shape / viscosity
            duration = 1.5 * diameter / speed
            scene = pool([diameter / ratio, 0.84], 0.8, 0.01, duration, probes=WATCHED,
                         material={"viscosity": viscosity},
                         solids=[ball([0.16, 0.48], diameter / 2, name="body", density=density)])
            probes = study.run_own(method, scene, settings, f"{density}").probes
            late = probes["time"] > duration / 3
            fall = -np.polyfit(probes["time"][late], probes["B.z"][late], 1)[0]
            study.compare(f"speed at {density} kg/m3", fall, speed, percent)
            axes.plot(probes["time"] * speed / diameter, (0.48 - probes["B.z"]) / diameter,
                      label=f"{method}, {density} kg/m3")
    axes.plot([0, 1.5], [0, 1.5], label="Faxen", **EXPECTED)

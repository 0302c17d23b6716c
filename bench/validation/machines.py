"""Wave makers, absorbers, braking tanks and hinges."""
import math

import numpy as np

from validation.runs import GRAVITY, SOLVERS, Array, Run
from validation.shapes import box, frames, pool
from validation.study import EXPECTED, Study


def wave_number(period: float, depth: float) -> float:
    k = 1.0
    for _ in range(200):
        k = math.sqrt(k * (2 * math.pi / period)**2 / (GRAVITY * math.tanh(k * depth)))
    return k


def split_waves(run: Run, places: Array, k: float, period: float, start: float) -> Array:
    """The heights of the wave that goes and the one that comes back, by least squares."""
    late = run.probes["time"] > start
    turning = np.exp(2j * math.pi * run.probes["time"][late] / period)
    levels = (run.probes[f"L{index}"][late] for index in range(len(places)))
    swings = np.array([2 * np.mean((level - level.mean()) * turning) for level in levels])
    waves = np.stack([np.exp(1j * k * places), np.exp(-1j * k * places)], axis=1)
    return np.asarray(2 * np.abs(np.linalg.lstsq(waves, swings, rcond=None)[0]))


def made_waves(study: Study) -> None:
    """A piston makes the wave that is asked for, and an absorber keeps it."""
    waves = {"short": (0.06, 1, 0.4, 0.02, 5, 9), "long": (0.04, 2, 0.24, 0.02, 7, 14)}
    panels = study.panels(*[("time [s]", f"{label} wave: level [m]") for label in waves])
    for axes, (label, (height, period, depth, spacing, length, end)) in zip(panels, waves.items()):
        k = wave_number(period, depth)
        places = 1.2 + np.arange(5) * 0.2 * math.pi / k
        wave = {"wave": {"height": height, "period": period}}
        scene = pool([length, 0.6], 0, spacing, end, fluid=[box([0.2, 0], [length, depth])],
                     solids=[box([0, 0], [0.2, 0.6], motion=wave)],
                     absorbers=[box([0.6 * length, 0], [length, 0.6])],
                     probes=[{"name": f"L{i}", "level": [x]} for i, x in enumerate(places)])
        for method, settings in SOLVERS.items():
            run = study.run_own(method, scene, settings, label)
            going, coming = split_waves(run, places, k, period, end - 2 * period)
            study.compare(f"{label}: height", going, height, 10)
            study.check(f"{label}: reflected", 100 * coming / going, "%", high=10)
            axes.plot(run.probes["time"], run.probes["L0"], label=method, linewidth=0.7)
        for side in -1, 1:
            axes.axhline(depth + side * height / 2, **EXPECTED)


def drum(study: Study) -> None:
    """A lying drum that is filled to 40% holds that, and nothing is outside it."""
    radius, length, spacing = 0.2, 0.5, 0.02
    profile = [[0, -0.27], [0.22, -0.27], [0.22, 0.27], [0, 0.27],
               [0, 0.25], [radius, 0.25], [radius, -0.25], [0, -0.25]]
    corners = {"min": [-0.4, -0.3, -0.3], "max": [0.4, 0.3, 0.3]}
    (axes,) = study.panels(("y [m]", "z [m]"))
    for method, settings in SOLVERS.items():
        for label, place in {"from": [0, 0, 0], "inside": "solid0"}.items():
            scene = pool([1, 1, 1], 0, spacing, 0.5, tank=corners, output=frames(2),
                         solids=[{"lathe": {"profile": profile}, "rotation": [0, 90, 0]}],
                         fluid=[{"fill": {label: place, "fraction": 0.4}}],
                         probes=[{"name": "W", "volume": corners}])
            run = study.run_own(method, scene, settings, label)
            study.compare(f"{label}: volume", run.mean("W", 0),
                          0.4 * math.pi * radius**2 * length, 3)
            x, y, z = run.frames[-1].position.T
            outside = (np.abs(x) > length / 2) | (np.hypot(y, z) > radius)
            study.check(f"{label}: particles outside", outside.sum(), high=0)
    axes.plot(y, z, ".", markersize=2)
    angles = np.linspace(0, 2 * math.pi, 100)
    axes.plot(radius * np.cos(angles), radius * np.sin(angles), **EXPECTED)
    axes.set_aspect("equal")


def braking(study: Study) -> None:
    """Under steady braking, the surface leans and the liquid pushes on the tank."""
    braking = 0.3 * GRAVITY
    period = 2 * math.pi / math.sqrt(GRAVITY * math.pi * math.tanh(0.3 * math.pi))
    # A ramp that is a whole number of sloshing periods long leaves little sloshing.
    study.write("brake.csv", f"time,ax\n0,0\n{2 * period},{-braking}\n")
    scene = pool([1, 0.6], 0.3, 0.02, 5 * period, probes=[
        {"name": "F", "force": "tank"}, {"name": "back", "level": [0.2]},
        {"name": "front", "level": [0.8]}])
    slopes, forces = study.panels(("time [s]", "slope"), ("time [s]", "force on the tank [N/m]"))
    for method, settings in SOLVERS.items():
        run = study.run_own(method, scene, {**settings, "tank.acceleration.table": "brake.csv"})
        slope = (run.mean("front", 3 * period) - run.mean("back", 3 * period)) / 0.6
        study.compare("slope", slope, braking / GRAVITY, 3)
        study.compare("force", run.mean("F.x", 3 * period), 300 * braking, 3)
        slopes.plot(run.probes["time"], (run.probes["front"] - run.probes["back"]) / 0.6)
        forces.plot(run.probes["time"], run.probes["F.x"], label=method)
    slopes.axhline(braking / GRAVITY, **EXPECTED)
    forces.axhline(300 * braking, **EXPECTED)


def hinges(study: Study) -> None:
    """A hinged rod swings with its period, and still water has its torque on a wall."""
    length, width, depth, tilt = 0.4, 0.04, 0.3, math.radians(5)
    hinge = [0.8 - length / 2 * math.sin(tilt), 0.3 + length / 2 * math.cos(tilt)]
    scene = pool([1.2, 0.6], 0, 0.02, 4, fluid=[box([0, 0], [0.4, depth])], solids=[
        box([0.4, 0], [0.46, 0.6], name="wall"),
        box([0.8 - width / 2, 0.1], [0.8 + width / 2, 0.5], name="rod", rotation=5, mass=2,
            hinge={"point": hinge})],
        probes=[{"name": "A", "rotation": "rod"},
                {"name": "M", "torque": "wall", "about": [0.4, 0]}])
    inertia = length**2 / 3 + width**2 / 12
    period = 2 * math.pi * math.sqrt(inertia / (GRAVITY * length / 2)) * (1 + tilt**2 / 16)
    torque = -1000 * GRAVITY * depth**3 / 6
    angles, torques = study.panels(("time [s]", "angle [deg]"), ("time [s]", "torque [N m/m]"))
    for method, settings in SOLVERS.items():
        run = study.run_own(method, scene, settings)
        time, swing = run.probes["time"], run.probes["A"] + 5
        down = np.flatnonzero((swing[:-1] > 0) & (swing[1:] <= 0))
        times = time[down] + np.diff(time)[down] * swing[down] / (swing[down] - swing[down + 1])
        study.compare("the rod's period", np.diff(times).mean(), period, 2)
        study.compare("torque on the wall", run.mean("M", 1), torque, 5)
        angles.plot(time, swing, label=method)
        torques.plot(time, run.probes["M"], linewidth=0.7)
    angles.plot(time, 5 * np.cos(2 * math.pi * time / period), label="pendulum", **EXPECTED)
    torques.axhline(torque, **EXPECTED)

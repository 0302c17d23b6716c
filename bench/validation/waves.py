"""Sloshing in tanks."""
import json
import math

import numpy as np

from validation.runs import GRAVITY, METHODS, Array
from validation.study import EXPECTED, Study

IMPACT_TIMES = (2.373, 4.045, 5.670)  # s, in the experiment
IMPACT_PRESSURE = 500  # Pa; waves that only wash over the sensor stay below it


def mean_period(times: Array, signal: Array) -> float:
    """From its crossings of zero, over whole periods, so that an offset does not matter."""
    before = np.flatnonzero(signal[:-1] * signal[1:] < 0)
    fraction = signal[before] / (signal[before] - signal[before + 1])
    crossings = times[before] + fraction * np.diff(times)[before]
    periods = (len(crossings) - 1) // 2
    return float(crossings[2 * periods] - crossings[0]) / periods if periods > 0 else math.nan


def sloshing(study: Study) -> None:
    """The period of a tank's first mode, against linear wave theory."""
    length, depth = 1.0, 0.5
    wave_number = math.pi / length
    frequency = math.sqrt(GRAVITY * wave_number * math.tanh(wave_number * depth))
    (axes,) = study.panels(("time [s]", "centre of mass [mm]"))
    for method, settings in METHODS.items():
        run = study.run(method, "sloshing", settings)
        offsets = np.array([1000 * (frame.centre[0] - length / 2) for frame in run.frames])
        study.compare("period", mean_period(run.times, offsets), 2 * math.pi / frequency, 3)
        axes.plot(run.times, offsets, label=method)
    axes.plot(run.times, offsets[0] * np.cos(frequency * run.times), label="theory", **EXPECTED)


def write_rolling_tank(study: Study) -> str:
    """The scene needs the measured motion, so it cannot be built in."""
    roll = study.needed_experiment("spheric10_roll.csv")
    folder = study.out / study.name
    folder.mkdir(parents=True, exist_ok=True)
    rows = np.column_stack((roll["t"], roll["roll"]))
    np.savetxt(folder / "roll.csv", rows, fmt="%g", delimiter=",", header="time,angle", comments="")
    scene = {
        "dimensions": 2,
        "spacing": 0.093 / 20,
        "duration": 6,
        "tank": {
            "min": [-0.45, 0],
            "max": [0.45, 0.508],
            "motion": {"table": "roll.csv", "pivot": [0, 0]},
        },
        "material": {"density": 998, "viscosity": 8.96e-7},
        "fluid": [{"box": {"min": [-0.45, 0], "max": [0.45, 0.093]}}],
        "probes": [{"name": "sensor", "pressure": [-0.45, 0.093]}],
        "output": {"particles": False, "probe_rate": 400},
    }
    path = folder / "scene.json"
    path.write_text(json.dumps(scene), encoding="utf-8")
    return str(path)


def impact_times(times: Array, pressures: Array) -> Array:
    """When the pressure first passes the threshold, after half a second below it."""
    high = times[pressures > IMPACT_PRESSURE]
    return np.asarray(high[np.diff(high, prepend=-math.inf) > 0.5])


def rolling_tank(study: Study) -> None:
    """The times of wave impacts in a rolling tank, against SPHERIC test 10."""
    measured = study.needed_experiment("spheric10_pressure.csv")
    scene = write_rolling_tank(study)
    axes = study.panels(*[("time [s]", "pressure [Pa]")] * len(IMPACT_TIMES))
    for method, settings in METHODS.items():
        probes = study.run(method, scene, settings).probes
        impacts = impact_times(probes["time"], probes["sensor"])
        for index, (panel, expected) in enumerate(zip(axes, IMPACT_TIMES)):
            delay = 1000 * min(impacts - expected, key=abs, default=math.nan)
            bound = 50 if index < 2 else math.inf
            study.check(f"delay of impact {index + 1}", delay, " ms", low=-bound, high=bound)
            panel.plot(probes["time"], probes["sensor"], linewidth=0.7, label=method * (index == 0))
    for index, (panel, expected) in enumerate(zip(axes, IMPACT_TIMES)):
        panel.plot(measured["t"], measured["p_mean"], "k", label="SPHERIC test 10" * (index == 0))
        panel.set(xlim=(expected - 0.15, expected + 0.33), ylim=(-300, 5000))

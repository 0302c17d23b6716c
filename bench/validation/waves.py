"""Waves in tanks and flumes."""
import math

import numpy as np

from validation.runs import GRAVITY, METHODS, SOLVERS, Array, Settings
from validation.shapes import box, frames, pool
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
        study.compare("period", mean_period(run.times, offsets), 2 * math.pi / frequency, 1)
        axes.plot(run.times, offsets, label=method)
    axes.plot(run.times, offsets[0] * np.cos(frequency * run.times), label="theory", **EXPECTED)


def amplitude(times: Array, signal: Array, period: float, start: float, end: float) -> float:
    """Of the part with that period, between two times."""
    within = (start <= times) & (times < end)
    phase = 2 * math.pi * times[within] / period
    terms = np.column_stack((np.cos(phase), np.sin(phase), np.ones_like(phase)))
    return float(np.hypot(*np.linalg.lstsq(terms, signal[within], rcond=None)[0][:2]))


def standing_wave(study: Study) -> None:
    """The period of a wave 20 spacings deep, and how fast it dies, in 2D and 3D."""
    length, depth, spacing = 0.8, 0.4, 0.02
    wave_number = math.pi / length
    period = 2 * math.pi / math.sqrt(GRAVITY * wave_number * math.tanh(wave_number * depth))
    (axes,) = study.panels(("time [s]", "centre of mass [mm]"))
    across: dict[str, tuple[list[float], list[float]]] = {"2D": ([], []), "3D": ([0], [0.16])}
    for label, (near, far) in across.items():
        steps = (0, 0.26, depth + spacing), (0.26, 0.54, depth), (0.54, length, depth - spacing)
        fluid = [box([low, *near, 0], [high, *far, level]) for low, high, level in steps]
        scene = pool([length, *far, 0.6], 0, spacing, 5.4 * period, fluid=fluid, output=frames(25))
        for method, settings in SOLVERS.items():
            run = study.run_own(f"{method} {label}", scene, settings)
            offsets = np.array([1000 * (frame.centre[0] - length / 2) for frame in run.frames])
            study.compare("period", mean_period(run.times, offsets), period, 1)
            first, last = (amplitude(run.times, offsets, period, k * period, (k + 2) * period)
                           for k in (0.3, 3.3))
            loss = 1 - (last / first) ** (1 / 3)
            study.check("loss per period", 100 * loss, "%", low=0, high=3)
            axes.plot(run.times, offsets, label=study.variant, linewidth=1)


def wave_flume(study: Study) -> None:
    """Waves from a piston keep their height over three wavelengths, and have Biesel's."""
    depth, stroke, wave_number = 0.3, 0.05, 4.577  # for a period of 1 s
    kd = wave_number * depth
    theory = stroke * 2 * (math.cosh(2 * kd) - 1) / (math.sinh(2 * kd) + 2 * kd)
    gauges = {f"H{k}": x for k, x in enumerate((0.69, 1.37, 2.74, 4.12))}
    scene = pool(
        [8, 0.45], depth, 0.0125, 9, tank={"min": [-0.1, 0], "max": [8, 0.45]},
        solids=[box([-0.2, -0.1], [0, 0.6], motion={"sway": [stroke / 2, 0], "period": 1})],
        probes=[{"name": name, "height": [x]} for name, x in gauges.items()],
    )
    (axes,) = study.panels(("distance from the piston [m]", "wave height [m]"))
    for method, settings in SOLVERS.items():
        probes = study.run_own(method, scene, settings).probes
        heights = [2 * amplitude(probes["time"], probes[name], 1, 7, 9) for name in gauges]
        study.compare("height at the first gauge", heights[0], theory, 10)
        study.check("share kept at the last", 100 * heights[-1] / heights[0], "%", low=88, high=105)
        axes.plot(gauges.values(), heights, "o-", label=method)
    axes.axhline(theory, label="Biesel", **EXPECTED)
    axes.set_ylim(0, 1.2 * theory)


def rolling_scene(study: Study) -> Settings:
    """The scene needs the measured motion, so it cannot be built in."""
    roll = study.needed_experiment("spheric10_roll.csv")
    rows = (f"{time:g},{angle:g}\n" for time, angle in zip(roll["t"], roll["roll"]))
    study.write("roll.csv", "time,angle\n" + "".join(rows))
    return {
        "dimensions": 2,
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


def impact_times(times: Array, pressures: Array) -> Array:
    """When the pressure first passes the threshold, after half a second below it. A running median
    over 10 ms keeps a single drop from counting."""
    reach = round(0.005 / (times[1] - times[0]))
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(pressures, reach), 2 * reach + 1)
    high = times[np.median(windows, axis=1) > IMPACT_PRESSURE]
    return np.asarray(high[np.diff(high, prepend=-math.inf) > 0.5])


def rolling_tank(study: Study) -> None:
    """The times of wave impacts in a rolling tank, against SPHERIC test 10."""
    measured = study.needed_experiment("spheric10_pressure.csv")
    scene = rolling_scene(study)
    axes = study.panels(*[("time [s]", "pressure [Pa]")] * len(IMPACT_TIMES))
    for method, settings in SOLVERS.items():
        # After the first splash the flow is chaotic, and one run's times scatter by 30 ms.
        runs = [study.run_own(method, {**scene, "spacing": 0.093 / layers}, settings, f"{layers}")
                for layers in (19, 20, 21)]
        impacts = [impact_times(run.probes["time"], run.probes["sensor"]) for run in runs]
        for index, (panel, expected) in enumerate(zip(axes, IMPACT_TIMES)):
            delays = [min(times - expected, key=abs, default=math.nan) for times in impacts]
            bound = 50 if index < 2 else 100
            study.check(f"delay of impact {index + 1}", 1000 * float(np.mean(delays)), " ms",
                        low=-bound, high=bound)
            panel.plot(runs[1].probes["time"], runs[1].probes["sensor"], linewidth=0.7,
                       label=method * (index == 0))
    for index, (panel, expected) in enumerate(zip(axes, IMPACT_TIMES)):
        panel.plot(measured["t"], measured["p_mean"], "k", label="SPHERIC test 10" * (index == 0))
        panel.set(xlim=(expected - 0.15, expected + 0.33), ylim=(-300, 5000))

"""Liquid from emitters, under water and in the air."""
import numpy as np

from validation.runs import SOLVERS, Frame, Run
from validation.shapes import frames, pool
from validation.study import Study


def top_speeds(run: Run) -> list[float]:
    return [frame.top_speed for frame in run.frames]


def drowned_taps(study: Study) -> None:
    """A tap fills a narrow column calmly from below, and a jet under water keeps to its speed."""
    column = pool([0.1, 1.3], 0, 0.01, 5, output=frames(50),
                  emitters=[{"position": [0.05, 0.02], "direction": [0, 1], "radius": 0.04,
                             "rate": 0.016}],
                  probes=[{"name": "H", "height": [0.05]}])
    jets = {
        "2D": pool([0.5, 0.8], 0.4, 0.01, 1.5, output=frames(50),
                   emitters=[{"position": [0.153, 0.2], "direction": [3, -4], "radius": 0.02,
                              "rate": 0.04}]),
        "3D": pool([0.3, 0.3, 0.5], 0.3, 0.015, 1, output=frames(50),
                   emitters=[{"position": [0.15, 0.15, 0.05], "direction": [0, 0, 1],
                              "radius": 0.03, "rate": np.pi * 0.03**2}]),
    }
    filling, jetting = study.panels(*[("time [s]", "top speed [m/s]")] * 2)
    for method, settings in SOLVERS.items():
        run = study.run_own(method, column, settings, "column")
        study.check("column: top speed", max(top_speeds(run)), " m/s", high=1)
        study.compare("column: height", run.probes["H"][-1], 0.8, 3)
        filling.plot(run.times, top_speeds(run), label=method, linewidth=0.8)
        for label, jet in jets.items():
            run = study.run_own(method, jet, settings, label)
            study.check(f"{label} jet of 1 m/s: top speed", max(top_speeds(run)), " m/s", high=2)
            jetting.plot(run.times, top_speeds(run), label=f"{method} {label}", linewidth=0.8)


def widest_gap(frame: Frame, low: float, high: float) -> float:
    """Along the height of a falling stream."""
    heights = np.sort(frame.position[:, 2])
    return float(np.diff(heights[(low < heights) & (heights < high)]).max())


def slow_tap(study: Study) -> None:
    """A slow tap pours an unbroken stream, which narrows as it falls."""
    scene = pool([0.6, 0.6], 0, 0.01, 0.6, output=frames(50),
                 emitters=[{"position": [0.3, 0.5], "radius": 0.02, "rate": 0.02}])
    panels = study.panels(*[("x [m]", "z [m]")] * len(SOLVERS))
    for axes, (method, settings) in zip(panels, SOLVERS.items()):
        run = study.run_own(method, scene, settings)
        gap = max(widest_gap(frame, 0.15, 0.5) for frame in run.frames[20:])
        study.check("widest gap", gap / 0.01, " spacings", high=2)
        x, _, z = np.concatenate([frame.position for frame in run.frames[20:]]).T
        width = np.sqrt(12) * x[np.abs(z - 0.3) < 0.03].std()
        study.check("width after 0.2 m, over the nozzle's", width / 0.04, high=0.45)
        axes.plot(*run.frames[-1].position[:, ::2].T, ".", markersize=4)
        axes.set(title=method, xlim=(0, 0.6), aspect="equal")

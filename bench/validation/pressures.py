"""Pressure that does not depend on how a run is cut into steps, or on the spacing."""
from validation.runs import GRAVITY, METHODS, SOLVERS
from validation.shapes import box, pool
from validation.study import Study


def short_steps(study: Study) -> None:
    """Still water's pressure at 5 to 1,000 frames a second, and behind a gate that waits."""
    still = pool([1, 0.8], 0.4, 0.02, 3, probes=[{"name": "P", "pressure": [0.5, 0]}])
    study.write("gate.csv", "time,z\n0,0\n5,0\n5.1,0.3\n")
    gate = pool([1, 0.8], 0, 0.02, 0.5, fluid=[box([0, 0], [0.3, 0.2])],
                solids=[box([0.3, 0], [0.34, 0.3], motion={"table": "gate.csv"})],
                probes=[{"name": "P", "pressure": [0.1, 0]}])
    runs = {"1000 fps": (still, 1000, 0.4), "30 fps": (still, 30, 0.4), "gate": (gate, 5, 0.2)}
    (axes,) = study.panels(("time [s]", "pressure / hydrostatic"))
    for method, settings in SOLVERS.items():
        for label, (scene, fps, depth) in runs.items():
            probes = study.run_own(method, scene, {**settings, "output.fps": fps}, label).probes
            ratio = probes["P"] / (1000 * GRAVITY * depth)
            study.compare(f"{label}: mean", ratio.mean(), 1, 3)
            study.check(f"{label}: scatter", 100 * ratio.std(), "%", high=5)
            axes.plot(probes["time"], ratio, label=f"{method}, {label}", linewidth=0.7)


def deep_water(study: Study) -> None:
    """The incompressible methods hold a hundred layers."""
    scene = pool([1, 1.2], 1, 0.01, 1, probes=[{"name": "P", "pressure": [0.5, 0]}])
    (axes,) = study.panels(("time [s]", "pressure on the floor [Pa]"))
    for method in "pcisph", "dfsph":
        run = study.run_own(method, scene, METHODS[method])
        study.check("highest mean compression", 100 * run.summary["compression"], "%", high=0.3)
        study.compare("pressure on the floor", run.mean("P", 0.5), 1000 * GRAVITY, 3)
        axes.plot(run.probes["time"], run.probes["P"], label=method, linewidth=0.7)


def obstacle(study: Study) -> None:
    """The impulse of a dam break on a block converges as the spacing falls."""
    scene = pool([1.6, 0.48, 0.8], 0, 0, 1.2, fluid=[box([0, 0, 0], [0.48, 0.48, 0.48])],
                 solids=[box([1.04, 0.16, 0], [1.2, 0.32, 0.16], name="block")],
                 probes=[{"name": "P", "pressure": [1.04, 0.24, 0.04]},
                         {"name": "F", "force": "block"}])
    panels = study.panels(("time [s]", "pressure [Pa]"), ("time [s]", "force [N]"))
    for method, settings in SOLVERS.items():
        runs = {spacing: study.run_own(method, {**scene, "spacing": spacing}, settings,
                                       f"{spacing}")
                for spacing in (0.04, 0.028, 0.02)}
        # The force converges slowly, since the block is only 4 to 8 spacings wide.
        for axes, column, limits in zip(panels, ("P", "F.x"), ((15, 8), (18, 18))):
            coarse, middle, fine = (run.mean(column, 0) for run in runs.values())
            study.compare(f"impulse of {column}, 0.04 m against 0.02", coarse, fine, limits[0])
            study.compare(f"impulse of {column}, 0.028 m against 0.02", middle, fine,
                          limits[1])
            for spacing, run in runs.items():
                axes.plot(run.probes["time"], run.probes[column], linewidth=0.6,
                          label=f"{method}, {spacing} m" * (column == "P"))

"""SPlisHSPlasH 2.16 (its SPHSimulator) on the dam break, with volume maps for walls."""
import itertools
import json
from pathlib import Path

from .case import DENSITY, GRAVITY, TANK, WATER, Case, Result
from .process import Launcher

NAME = "SPlisHSPlasH"
TOLERANCE = 0.0005
LONGEST_STEP = 0.005  # s
VISCOSITY = 0.001  # m2/s; the 0.01 of its examples is unstable at 100,000 particles with that step

CUBE_FACES = [(1, 2, 4, 3), (5, 7, 8, 6), (1, 5, 6, 2), (3, 4, 8, 7), (1, 3, 7, 5), (2, 6, 8, 4)]


def _unit_cube() -> str:
    lines = [f"v {x} {y} {z}" for x, y, z in itertools.product((-0.5, 0.5), repeat=3)]
    for a, b, c, d in CUBE_FACES:
        lines += [f"f {a} {b} {c}", f"f {a} {c} {d}"]
    return "\n".join(lines) + "\n"


def _map_resolution(case: Case) -> list[int]:
    """Cells of 1.5 supports: much coarser walls are rough, and cost the solver iterations."""
    support = 2 * case.spacing
    margin = 16 * support  # which it adds around the tank
    return [round((side + margin) / (1.5 * support)) for side in TANK]


def _scene(case: Case) -> dict[str, object]:
    # Its particles start a whole spacing inside a block, so the block grows to hold our lattice.
    # The tank grows too: walls nearer than 1.5 spacings squeeze them, which costs iterations.
    half = case.spacing / 2
    return {
        "Configuration": {
            "particleRadius": half,
            "gravitation": [0, 0, -GRAVITY],
            "stopAt": case.span,
            "simulationMethod": 4,  # DFSPH
            "boundaryHandlingMethod": 2,  # volume maps
            "timeStepSize": 0.001,
            "cflMethod": 1,
            "cflFactor": 1,
            "cflMaxTimeStepSize": LONGEST_STEP,
            "DFSPH": {"maxError": 100 * TOLERANCE, "enableDivergenceSolver": True},
        },
        "Materials": [{"id": "Fluid", "density0": DENSITY, "viscosityMethod": 1,
                       "Standard viscosity": {"viscosity": VISCOSITY}}],
        "RigidBodies": [{
            "geometryFile": "cube.obj",
            "translation": [side / 2 for side in TANK],
            "scale": [side + 2 * case.spacing for side in TANK],
            "isWall": True,
            "mapInvert": True,
            "mapThickness": 0,
            "mapResolution": _map_resolution(case),
        }],
        "FluidBlocks": [{"start": [-half] * 3,
                         "end": [count * case.spacing + half for count in case.cubes(WATER)]}],
    }


def run(launcher: Launcher, binary: Path, case: Case) -> Result:
    # It keeps a volume map, which can take a minute to make, beside the scene for the next call.
    folder = Path.home() / ".cache" / "spume-compare"
    folder.mkdir(parents=True, exist_ok=True)
    scene = folder / "splishsplash.json"
    scene.write_text(json.dumps(_scene(case)))
    (folder / "cube.obj").write_text(_unit_cube())
    done = launcher.run(binary, "--no-gui", "--output-dir", launcher.folder / "splishsplash", scene)
    stepping = done.number_after("Time sum: SimStep")  # ms
    return Result(NAME, "dfsph", particles=int(done.number_after("Number of fluid particles")),
                  steps=round(stepping / done.number_after("Average time: SimStep")),
                  simulated=done.number_after("Total number: Time step size"),
                  stepping=stepping / 1000, elapsed=done.elapsed, peak_bytes=done.peak_bytes)

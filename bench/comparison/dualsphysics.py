"""The CPU build of DualSPHysics 5.4.

A case is written as its pre-processor would leave it, so only the solver is needed. Walls are its
default kind, one layer thick, as in its examples.
"""
import dataclasses
import math
import shutil
from pathlib import Path

import numpy as np

from . import bi4
from .case import DENSITY, GRAVITY, WATER, Case, Points, Result, Triple, lattice, tank_walls
from .flows import SAMPLE_RATE, Flow, Trial
from .process import Failure, Finished, Launcher

NAME = "DualSPHysics"
GAMMA = 7
VERLET, SYMPLECTIC = 1, 2  # one force evaluation a step, and two
CUBIC, WENDLAND = 1, 2


@dataclasses.dataclass(frozen=True)
class Method:
    half_support: float  # spacings
    integrator: int
    kernel: int
    viscosity: float  # artificial


# That of its 3D dam-break example, but for the support, which is the fast scheme's.
LIKE_SPUME = Method(1, VERLET, CUBIC, 0.1)
# That of the dam-break example which it validates, and the usual one for waves.
FOR_DAM_BREAKS = Method(math.sqrt(3), VERLET, WENDLAND, 0.02)
FOR_WAVES = Method(1.2 * math.sqrt(2), SYMPLECTIC, WENDLAND, 0.01)


@dataclasses.dataclass(frozen=True)
class Setup:
    method: Method
    spacing: float
    span: float
    depth: float
    fluid: Points
    walls: Points
    is_flat: bool = False
    gravity: Triple = (0, 0, -GRAVITY)
    gauges: str = ""  # XML

    @property
    def stiffness(self) -> float:
        """In Tait's equation, Pa. Sound is 20 times as fast as a long wave."""
        return 20**2 * GRAVITY * self.depth * DENSITY / GAMMA


def _elements(template: str, values: dict[str, object]) -> str:
    return "\n".join(template.format(key, value) for key, value in values.items())


def _description(setup: Setup) -> str:
    method, walls, fluid = setup.method, len(setup.walls), len(setup.fluid)
    mass = DENSITY * setup.spacing**(2 if setup.is_flat else 3)
    constants = _elements('<{} value="{}"/>', {
        "data2d": str(setup.is_flat).lower(), "data2dposy": 0, "cflnumber": 0.2, "gamma": GAMMA,
        "rhop0": DENSITY, "b": setup.stiffness, "dp": setup.spacing, "massbound": mass,
        "massfluid": mass, "h": method.half_support * setup.spacing,
    })
    parameters = _elements('<parameter key="{}" value="{}"/>', {
        "StepAlgorithm": method.integrator, "Kernel": method.kernel,
        "ViscoTreatment": 1, "Visco": method.viscosity, "DensityDT": 2, "DensityDTvalue": 0.1,
        "TimeMax": setup.span, "TimeOut": setup.span,
    })
    x, y, z = setup.gravity
    return f"""<?xml version="1.0"?>
<case><execution>
<special>{setup.gauges}</special>
<constants><gravity x="{x}" y="{y}" z="{z}"/>{constants}</constants>
<parameters>{parameters}</parameters>
<particles np="{walls + fluid}" nb="{walls}" nbf="{walls}" mkboundfirst="11" mkfluidfirst="1">
<fixed mkbound="0" mk="11" begin="0" count="{walls}"/>
<fluid mkfluid="0" mk="1" begin="{walls}" count="{fluid}"/>
</particles>
</execution></case>
"""


def _particles(setup: Setup) -> bytes:
    walls, fluid = setup.walls, setup.fluid
    points = np.concatenate([walls, fluid])
    count, zero = len(points), (0, 0, 0)
    pressure = np.concatenate([np.zeros(len(walls)),
                               DENSITY * GRAVITY * (setup.depth - fluid[:, 2])])
    part = bi4.item("PART_0000", [("Cpart", "uint", 0), ("Npok", "uint", count)], [
        ("Idp", "uint", np.arange(count)), ("Posd", "double3", points),
        ("Vel", "float3", np.zeros((count, 3))),
        ("Rhop", "float", DENSITY * (1 + pressure / setup.stiffness)**(1 / GAMMA))])
    return bi4.file("JPartDataBi4", [
        ("Piece", "uint", 0), ("Npiece", "uint", 1), ("Data2d", "bool", setup.is_flat),
        ("Data2dPosY", "double", 0), ("H", "double", setup.method.half_support * setup.spacing),
        ("CaseNp", "ulong", count),
        ("CaseNfixed", "ulong", len(walls)), ("CaseNfluid", "ulong", len(fluid)),
        ("CaseNmoving", "ulong", 0), ("CaseNfloat", "ulong", 0),
        ("CasePosMin", "double3", points.min(axis=0)),
        ("CasePosMax", "double3", points.max(axis=0)),
        ("MapPosMin", "double3", zero), ("MapPosMax", "double3", zero),
        ("PeriXinc", "double3", zero), ("PeriYinc", "double3", zero),
        ("PeriZinc", "double3", zero)], [part])


def _out(launcher: Launcher) -> Path:
    return launcher.folder / "dualsphysics_out"


def _solve(launcher: Launcher, binary: Path, setup: Setup) -> Finished:
    stem = launcher.folder / "dualsphysics"
    stem.with_suffix(".xml").write_text(_description(setup))
    stem.with_suffix(".bi4").write_bytes(_particles(setup))
    shutil.rmtree(_out(launcher), ignore_errors=True)
    done = launcher.run(binary, stem, _out(launcher), "-cpu", f"-ompthreads:{launcher.threads}",
                        "-sv:none")
    if (lost := done.number_after("Excluded particles")) > 0.01 * len(setup.fluid):
        raise Failure(f"{NAME} lost {lost:.0f} particles")
    return done


def run(launcher: Launcher, binary: Path, case: Case) -> Result:
    done = _solve(launcher, binary,
                  Setup(LIKE_SPUME, case.spacing, case.span, WATER[2], case.fluid(), case.walls()))
    stepping = done.number_after("Simulation Runtime")
    return Result(NAME, "wcsph", case.particles, int(done.number_after("Steps of simulation")),
                  simulated=stepping / done.number_after("Runtime per physical second"),
                  stepping=stepping, elapsed=done.elapsed, peak_bytes=done.peak_bytes)


def _gauges(flow: Flow) -> str:
    y, top = flow.tank[1] / 2, flow.tank[2]
    lines = "".join(f'<swl name="H{k}"><pointdp coefdp="0.5"/><point0 x="{x}" y="{y}" z="0"/>'
                    f'<point2 x="{x}" y="{y}" z="{top}"/></swl>' for k, x in enumerate(flow.gauges))
    return (f'<gauges><default><computedt value="{1 / SAMPLE_RATE}"/><output value="true"/>'
            f'<outputdt value="{1 / SAMPLE_RATE}"/></default>{lines}</gauges>')


def trial(launcher: Launcher, binary: Path, flow: Flow, layers: int) -> Trial:
    spacing = flow.depth / layers
    fluid = lattice(flow.water, spacing)
    walls = [tank_walls(flow.tank, spacing), *(lattice(box, spacing) for box in flow.obstacles)]
    done = _solve(launcher, binary, Setup(
        FOR_WAVES if flow.is_flat else FOR_DAM_BREAKS, spacing, flow.span, flow.depth, fluid,
        np.concatenate(walls), flow.is_flat, flow.gravity, _gauges(flow)))
    tables = [np.loadtxt(_out(launcher) / f"GaugesSWL_H{k}.csv", delimiter=";", skiprows=1)
              for k in range(len(flow.gauges))]
    series = np.column_stack([tables[0][:, 0], *(table[:, 3] for table in tables)])
    return Trial(NAME, layers, len(fluid), done.elapsed, flow.error(series))

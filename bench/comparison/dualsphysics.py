"""The CPU build of DualSPHysics 5.4 on the dam break.

The settings are those of its own dam-break example, but for the support, which is Spume's two
spacings. The case is written as its pre-processor would leave it, so only the solver is needed.
"""
import math
from pathlib import Path

import numpy as np

from . import bi4
from .case import DENSITY, GRAVITY, WATER, Case, Points, Result
from .process import Failure, Launcher

NAME = "DualSPHysics"
GAMMA = 7
SOUND_SPEED = 20 * math.sqrt(GRAVITY * WATER[2])
STIFFNESS = SOUND_SPEED**2 * DENSITY / GAMMA  # Pa, in Tait's equation


def _elements(template: str, values: dict[str, object]) -> str:
    return "\n".join(template.format(key, value) for key, value in values.items())


def _description(case: Case, walls: int) -> str:
    mass = DENSITY * case.spacing**3
    constants = _elements('<{} value="{}"/>', {
        "data2d": "false", "cflnumber": 0.2, "gamma": GAMMA, "rhop0": DENSITY, "b": STIFFNESS,
        "dp": case.spacing, "massbound": mass, "massfluid": mass,
        "h": case.spacing,  # half the support
    })
    parameters = _elements('<parameter key="{}" value="{}"/>', {
        "StepAlgorithm": 1,  # Verlet: one force evaluation a step
        "Kernel": 1,  # cubic spline
        "ViscoTreatment": 1, "Visco": 0.1,  # artificial
        "DensityDT": 2, "DensityDTvalue": 0.1,
        "TimeMax": case.span, "TimeOut": 2 * case.span,
    })
    return f"""<?xml version="1.0"?>
<case><execution>
<constants><gravity x="0" y="0" z="{-GRAVITY}"/>{constants}</constants>
<parameters>{parameters}</parameters>
<particles np="{walls + case.particles}" nb="{walls}" nbf="{walls}"
           mkboundfirst="11" mkfluidfirst="1">
<fixed mkbound="0" mk="11" begin="0" count="{walls}"/>
<fluid mkfluid="0" mk="1" begin="{walls}" count="{case.particles}"/>
</particles>
</execution></case>
"""


def _particles(case: Case, walls: Points) -> bytes:
    fluid = case.fluid()
    points = np.concatenate([walls, fluid])
    count, zero = len(points), (0, 0, 0)
    pressure = np.concatenate([np.zeros(len(walls)), DENSITY * GRAVITY * (WATER[2] - fluid[:, 2])])
    part = bi4.item("PART_0000", [("Cpart", "uint", 0), ("Npok", "uint", count)], [
        ("Idp", "uint", np.arange(count)), ("Posd", "double3", points),
        ("Vel", "float3", np.zeros((count, 3))),
        ("Rhop", "float", DENSITY * (1 + pressure / STIFFNESS)**(1 / GAMMA))])
    return bi4.file("JPartDataBi4", [
        ("Piece", "uint", 0), ("Npiece", "uint", 1), ("Data2d", "bool", False),
        ("H", "double", case.spacing), ("CaseNp", "ulong", count),
        ("CaseNfixed", "ulong", len(walls)), ("CaseNfluid", "ulong", len(fluid)),
        ("CaseNmoving", "ulong", 0), ("CaseNfloat", "ulong", 0),
        ("CasePosMin", "double3", points.min(axis=0)),
        ("CasePosMax", "double3", points.max(axis=0)),
        ("MapPosMin", "double3", zero), ("MapPosMax", "double3", zero),
        ("PeriXinc", "double3", zero), ("PeriYinc", "double3", zero),
        ("PeriZinc", "double3", zero)], [part])


def run(launcher: Launcher, binary: Path, case: Case) -> Result:
    stem, walls = launcher.folder / "dualsphysics", case.walls()
    stem.with_suffix(".xml").write_text(_description(case, len(walls)))
    stem.with_suffix(".bi4").write_bytes(_particles(case, walls))
    done = launcher.run(binary, stem, launcher.folder / "dualsphysics_out", "-cpu",
                        f"-ompthreads:{launcher.threads}", "-sv:none")
    if lost := done.number_after("Excluded particles"):
        raise Failure(f"{NAME} lost {lost:.0f} particles")
    stepping = done.number_after("Simulation Runtime")
    return Result(NAME, "wcsph", case.particles, int(done.number_after("Steps of simulation")),
                  simulated=stepping / done.number_after("Runtime per physical second"),
                  stepping=stepping, elapsed=done.elapsed, peak_bytes=done.peak_bytes)

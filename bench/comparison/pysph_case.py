"""Steps the dam break in PySPH: python3 -m comparison.pysph_case SPACING SPAN.

The settings are those of its own 3D dam break: a support of 2.6 spacings, and two force
evaluations a step. Its gradual start is left out, since it would shorten the steps that are timed.
"""
import math
import sys
import time
from typing import Any

from pysph.base.kernels import WendlandQuintic
from pysph.base.utils import get_particle_array
from pysph.solver.application import Application
from pysph.sph.integrator import EPECIntegrator
from pysph.sph.scheme import WCSPHScheme

from .case import DENSITY, GRAVITY, WATER, Case, Points

SMOOTHING = 1.3  # half the support, in spacings
SOUND_SPEED = 10 * math.sqrt(2 * GRAVITY * WATER[2])


class DamBreak(Application):  # type: ignore[misc]
    def __init__(self, case: Case) -> None:
        self.case = case
        self.length = SMOOTHING * case.spacing
        self.stepping = self.step_began = 0.0
        super().__init__(fname="pysph")

    def create_scheme(self) -> Any:
        return WCSPHScheme(["fluid"], ["walls"], dim=3, rho0=DENSITY, c0=SOUND_SPEED,
                           h0=self.length, hdx=SMOOTHING, gz=-GRAVITY, alpha=0.25,
                           hg_correction=True)

    def configure_scheme(self) -> None:
        self.scheme.configure_solver(
            kernel=WendlandQuintic(dim=3), integrator_cls=EPECIntegrator, tf=self.case.span,
            dt=0.25 * self.length / SOUND_SPEED, adaptive_timestep=True)

    def create_particles(self) -> list[Any]:
        arrays = [self._array("fluid", self.case.fluid()), self._array("walls", self.case.walls())]
        self.scheme.setup_properties(arrays)
        return arrays

    def _array(self, name: str, points: Points) -> Any:
        x, y, z = points.T.copy()
        return get_particle_array(name=name, x=x, y=y, z=z, h=self.length, rho=DENSITY,
                                  m=DENSITY * self.case.spacing**3)

    def pre_step(self, solver: Any) -> None:
        self.step_began = time.monotonic()

    def post_step(self, solver: Any) -> None:
        self.stepping += time.monotonic() - self.step_began


def main(spacing: str, span: str) -> None:
    application = DamBreak(Case(float(spacing), float(span)))
    application.run(["--openmp", "--disable-output", "--quiet"])
    print("timed steps:", application.solver.count)
    print("simulated seconds:", application.solver.t)
    print("stepping seconds:", application.stepping)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""The section that runs Spume beside other programs, on the same particles for the same span.

It takes the fast scheme, which is of their kind.
"""
import sys
from pathlib import Path

from . import dualsphysics, pysph, report, splishsplash
from .case import Result
from .spume import Job
from .study import Study


def _weakly_compressible(study: Study) -> list[Result]:
    sizes, runs = study.sizes, []
    for case in study.case(sizes.small, 0.1), study.case(sizes.medium, 0.005):
        runs += study.medians(Job(case, scheme="fast"))
        if study.dualsphysics:
            runs.append(dualsphysics.run(study.launcher, study.dualsphysics, case))
            if case.spacing == sizes.medium:
                _hold_to_dualsphysics(study, *runs[-2:])
        if pysph.installed():
            runs.append(pysph.run(study.launcher, case))
    return runs


def _hold_to_dualsphysics(study: Study, ours: Result, theirs: Result) -> None:
    subject = f"WCSPH throughput over DualSPHysics's, {ours.particles:,} particles"
    study.hold(subject, ours.throughput / theirs.throughput, "at least", 8)
    # The peer's span is so short that the water hardly moves, which spares Spume its searches.
    moving = study.once(Job(study.case(study.sizes.medium, 0.2), scheme="fast"))
    study.hold(f"the same, with Spume's taken over {moving.simulated:.2g} s of flow",
               moving.throughput / theirs.throughput, "at least", 8)


def _incompressible(study: Study, binary: Path) -> list[Result]:
    runs = []
    for case in study.case(study.sizes.small, 1), study.case(study.sizes.medium, 0.2):
        ours = study.spume.run(Job(case, "dfsph", scheme="fast", tolerance=splishsplash.TOLERANCE))
        theirs = splishsplash.run(study.launcher, binary, case)
        study.hold(f"DFSPH speed per simulated second over SPlisHSPlasH's, {ours.particles:,} "
                   "particles", theirs.slowness / ours.slowness, "at least", 4)
        study.hold("its compression, %", ours.compression, "under", 0.1)
        runs += [ours, theirs]
    return runs


def peers(study: Study) -> None:
    """Beside other programs"""
    for name, present in [("PySPH (python3-pysph)", pysph.installed()),
                          ("DualSPHysics (--dualsphysics)", study.dualsphysics),
                          ("SPlisHSPlasH (--splishsplash)", study.splishsplash)]:
        if not present:
            print(f"compare: leaving out {name}", file=sys.stderr)
    runs = _weakly_compressible(study)
    if study.splishsplash:
        runs += _incompressible(study, study.splishsplash)
    report.results(runs)
    study.plotted += runs

"""Runs scenes, and plots each against its formula or experiment, with the errors and their limits.

Experiments are read from $SPUME_EXPERIMENTS. Exits with 1 if a run fails, an error is past its
limit, or nothing was checked.
"""
import argparse
import os
from pathlib import Path
from typing import Callable

from validation import (bodies, dam_breaks, drops, hydrostatics, pressures, report, taps, vessels,
                        viscous, waves)
from validation.runs import Program, RunFailed
from validation.study import Skipped, Study

ROOT = Path(__file__).resolve().parents[2]

CASES: dict[str, Callable[[Study], None]] = {
    case.__name__: case
    for case in (
        hydrostatics.still_water,
        hydrostatics.calm_starts,
        pressures.short_steps,
        pressures.deep_water,
        pressures.obstacle,
        vessels.joined_vessels,
        vessels.orifice,
        bodies.buoyancy,
        bodies.sinking,
        bodies.slow_drag,
        bodies.crate,
        bodies.heave,
        bodies.settling,
        taps.drowned_taps,
        taps.slow_tap,
        dam_breaks.martin_moyce,
        dam_breaks.scales,
        dam_breaks.compression,
        dam_breaks.kleefsman,
        waves.sloshing,
        waves.standing_wave,
        waves.wave_flume,
        waves.rolling_tank,
        viscous.shear_layer,
        viscous.no_slip_floor,
        viscous.thick_liquid,
        viscous.honey,
        drops.drop,
        drops.cube_drop,
        drops.merging_drops,
        drops.sessile_drop,
    )
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="bench/validate",
        description=__doc__,
        epilog="cases:\n" + "\n".join(f"  {name:15}{case.__doc__}" for name, case in CASES.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("cases", nargs="*", metavar="CASE", help="default: all")
    parser.add_argument("--spume", type=Path, default=ROOT / "build/bin/spume", help="the program")
    parser.add_argument("--backend", default="cpu", choices=("cpu", "gpu", "reference"))
    parser.add_argument("--out", type=Path, default=Path("out/validation"), help="for all results")
    parser.add_argument("--reuse", action="store_true", help="keep the runs that are in --out")
    arguments = parser.parse_args()
    for name in arguments.cases:
        if name not in CASES:
            parser.error(f"no case '{name}'; there are {', '.join(CASES)}")
    if not arguments.spume.is_file():
        parser.error(f"{arguments.spume} is missing; build it, or name the program with --spume")
    return arguments


def carry_out(study: Study) -> bool:
    """Prints a case's results, and says whether it passed."""
    print(f"## {study.name}\n", flush=True)
    try:
        CASES[study.name](study)
    except Skipped:
        pass
    except RunFailed as failure:
        print(f"FAIL: {failure}\n")
        return False
    if study.skipped:
        print(f"Skipped the comparison with the experiment: {study.skipped[0]}.\n")
    if study.checks:
        print(report.markdown(study.checks), end="\n\n", flush=True)
        report.save_plot(study, study.out / f"{study.name}.png")
    return all(check.ok for check in study.checks)


def main() -> int:
    arguments = parse_arguments()
    program = Program(arguments.spume.resolve(), arguments.backend, arguments.reuse)
    experiments = Path(os.environ.get("SPUME_EXPERIMENTS", ROOT.parent / "shared/validation"))
    names = arguments.cases or CASES
    studies = [Study(name, program, arguments.out, experiments) for name in names]
    failed = [study.name for study in studies if not carry_out(study)]
    skipped = [study.name for study in studies if study.skipped]
    print(f"Plots are in {arguments.out}.")
    if skipped:
        print(f"Skipped for want of experiments (set SPUME_EXPERIMENTS): {', '.join(skipped)}.")
    if not failed and not any(study.checks for study in studies):
        print("Failed: nothing was checked.")
        return 1
    print(f"Failed: {', '.join(failed)}." if failed else "Every error is within its limit.")
    return 1 if failed else 0

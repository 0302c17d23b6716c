"""Runs scenes, and plots each against its formula or experiment, with the errors and their limits.

Experiments are read from $SPUME_EXPERIMENTS. Exits with 1 if a run fails, an error is past its
limit, or nothing was checked.
"""
import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from validation import (bodies, channels, dam_breaks, drops, hydrostatics, machines, pressures,
                        report, taps, vessels, viscous, waves)
from validation.runs import RunFailed, Runner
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
        channels.film,
        channels.channel,
        channels.weir,
        machines.made_waves,
        machines.drum,
        machines.braking,
        machines.hinges,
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
    parser.add_argument("--build", metavar="DIR", help="Spume's build folder (default: build)")
    parser.add_argument("--backend", default="cpu", choices=("cpu", "gpu", "reference"))
    parser.add_argument("--out", type=Path, default=Path("out/validation"), help="for all results")
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)), metavar="N",
                        help="for all cases together (default: all cores)")
    parser.add_argument("--reuse", action="store_true", help="keep the runs that are in --out")
    arguments = parser.parse_args()
    for name in arguments.cases:
        if name not in CASES:
            parser.error(f"no case '{name}'; there are {', '.join(CASES)}")
    if arguments.threads < 1:
        parser.error("--threads must be at least 1")
    return arguments


@dataclass(frozen=True)
class Outcome:
    name: str
    text: str
    passed: bool
    checked: bool
    skipped: bool


def carry_out(study: Study) -> Outcome:
    text = f"## {study.name}\n\n"
    try:
        CASES[study.name](study)
    except Skipped:
        pass
    except RunFailed as failure:
        return Outcome(study.name, f"{text}FAIL: {failure}\n\n", False, False, False)
    if study.skipped:
        text += f"Skipped the comparison with the experiment: {study.skipped[0]}.\n\n"
    if study.checks:
        text += f"{report.markdown(study.checks)}\n\n"
        report.save_plot(study, study.out / f"{study.name}.png")
    return Outcome(study.name, text, all(check.ok for check in study.checks), bool(study.checks),
                   bool(study.skipped))


def main() -> int:
    arguments = parse_arguments()
    names = arguments.cases or CASES
    # Most cases are too small to share out, so they run side by side.
    jobs = min(arguments.threads, len(names)) if arguments.backend != "gpu" else 1
    runner = Runner(arguments.backend, arguments.threads // jobs, arguments.reuse)
    experiments = Path(os.environ.get("SPUME_EXPERIMENTS", ROOT.parent / "shared/validation"))
    outcomes = []
    with ProcessPoolExecutor(jobs) as pool:
        studies = [Study(name, runner, arguments.out, experiments) for name in names]
        for outcome in pool.map(carry_out, studies):
            print(outcome.text, end="", flush=True)
            outcomes.append(outcome)
    failed = [outcome.name for outcome in outcomes if not outcome.passed]
    skipped = [outcome.name for outcome in outcomes if outcome.skipped]
    print(f"Plots are in {arguments.out}.")
    if skipped:
        print(f"Skipped for want of experiments (set SPUME_EXPERIMENTS): {', '.join(skipped)}.")
    if not failed and not any(outcome.checked for outcome in outcomes):
        print("Failed: nothing was checked.")
        return 1
    print(f"Failed: {', '.join(failed)}." if failed else "Every error is within its limit.")
    return 1 if failed else 0

"""The section that sets error against wall time."""
import sys
from dataclasses import replace

from . import dualsphysics, flows, report
from .flows import Flow, Trial
from .report import figure
from .study import Study


def _trials(study: Study, flow: Flow) -> list[Trial]:
    if study.sizes.shortening > 1:
        flow = replace(flow, layers=flow.layers[:1], span=flow.span / study.sizes.shortening)
    # Spume has the time for a finer one.
    trials = [study.spume.trial(flow, scheme, layers) for scheme in ("accurate", "fast")
              for layers in (*flow.layers, 2 * flow.layers[-1])]
    if study.dualsphysics:
        trials += [dualsphysics.trial(study.launcher, study.dualsphysics, flow, layers)
                   for layers in flow.layers]
    return trials


def _hold_to_dualsphysics(study: Study, flow: Flow, trials: list[Trial]) -> None:
    ours = [trial for trial in trials if trial.program != dualsphysics.NAME]
    for theirs in (trial for trial in trials if trial.program == dualsphysics.NAME):
        quickest = min((trial.elapsed for trial in ours if trial.error <= theirs.error),
                       default=float("inf"))
        study.hold(f"{flow.name}: time to the error that DualSPHysics has at {theirs.layers} "
                   "layers, over its time", quickest / theirs.elapsed, "at most", 0.1)


def errors(study: Study) -> None:
    """Error against wall time, WCSPH"""
    chosen = [flows.standing_wave()]
    if flows.kleefsman_file().exists():
        chosen.append(flows.kleefsman())
    else:
        print(f"compare: leaving out Kleefsman's heights, since {flows.kleefsman_file()} is "
              "absent (set SPUME_EXPERIMENTS)", file=sys.stderr)
    for flow in chosen:
        trials = study.trials[flow.name] = _trials(study, flow)
        report.table([flow.name, "layers", "particles", "wall s", "rms error, mm"],
                     ([trial.program, str(trial.layers), f"{trial.particles:,}",
                       figure(trial.elapsed), figure(1000 * trial.error)] for trial in trials))
        _hold_to_dualsphysics(study, flow, trials)

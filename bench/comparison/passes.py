"""The section that divides a step's time among its passes."""
from typing import Any

from . import report
from .report import figure
from .spume import Job
from .study import Study

STEPS = {"wcsph": 100, "dfsph": 10}
LEAST_SHARE = 0.005  # of a step; shorter passes share a row


def _by_name(profile: Any, key: str) -> dict[str, float]:
    return {entry["name"]: entry[key] for entry in profile["passes"]}


def _rows(study: Study, method: str) -> list[list[str]]:
    case = study.case(study.sizes.medium, 10)
    profile = study.spume.profile(Job(case, method, steps=STEPS[method]))
    alone = _by_name(study.spume.profile(Job(case, method, steps=STEPS[method], threads=1)),
                     "seconds")
    seconds, calls = _by_name(profile, "seconds"), _by_name(profile, "calls")
    total = sum(seconds.values())

    def row(label: str, names: list[str], per_step: str = "") -> list[str]:
        spent = sum(seconds[name] for name in names)
        return [method, label, per_step, figure(1e9 * spent / case.exact_particles),
                f"{spent / total:.0%}", figure(sum(alone[name] for name in names) / spent)]

    short = [name for name in seconds if seconds[name] < LEAST_SHARE * total]
    rows = [row(f"`{name}`", [name], f"{calls[name]:.2g}") for name in seconds if name not in short]
    if short:
        rows.append(row("the rest", short))
    return rows + [row("all", list(seconds))]


def passes(study: Study) -> None:
    """Time per pass on the cpu backend, from rest"""
    print(f"{study.case(study.sizes.medium).exact_particles:,.0f} particles.\n")
    report.table(["method", "pass", "calls per step", "ns per particle-step", "share",
                  "speed-up over one thread"],
                 [row for method in STEPS for row in _rows(study, method)], labels=2)

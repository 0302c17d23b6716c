"""What the sections share: the programs, the sizes, and all that has been measured so far."""
import dataclasses
from collections.abc import Sequence
from pathlib import Path

from .case import Case, Result
from .flows import Trial
from .process import Launcher
from .report import Target
from .spume import Job, Spume


@dataclasses.dataclass(frozen=True)
class Sizes:
    small: float  # spacings, m
    medium: float
    large: float
    huge: float
    shortening: float  # divides the simulated spans
    repeats: int
    baseline_arguments: tuple[str, ...]


FULL = Sizes(0.024, 0.0113, 0.00524, 0.00243, shortening=1, repeats=3, baseline_arguments=())
QUICK = Sizes(0.05, 0.04, 0.03, 0.024, shortening=4, repeats=1, baseline_arguments=("5000",))


def median(runs: Sequence[Result]) -> Result:
    return sorted(runs, key=lambda run: run.stepping)[len(runs) // 2]


@dataclasses.dataclass
class Study:
    launcher: Launcher
    spume: Spume
    baselines: Path
    sizes: Sizes
    gpu: bool
    splishsplash: Path | None
    dualsphysics: Path | None
    release: Path | None  # the program of version 0.1.0
    plotted: list[Result] = dataclasses.field(default_factory=list)
    trials: dict[str, list[Trial]] = dataclasses.field(default_factory=dict)  # by flow
    targets: list[Target] = dataclasses.field(default_factory=list)
    _finished: dict[Job, Result] = dataclasses.field(default_factory=dict)

    def case(self, spacing: float, span: float = 1) -> Case:
        return Case(spacing, span / self.sizes.shortening)

    def once(self, job: Job) -> Result:
        """For long jobs, which sections share."""
        if job not in self._finished:
            self._finished[job] = self.spume.run(job)
        return self._finished[job]

    def rounds(self, *jobs: Job) -> list[list[Result]]:
        """Each job's repeats. The jobs take turns, so that a slow spell of the machine hits all."""
        runs = [self.spume.run(job) for _ in range(self.sizes.repeats) for job in jobs]
        return [runs[index::len(jobs)] for index in range(len(jobs))]

    def medians(self, *jobs: Job) -> list[Result]:
        return [median(runs) for runs in self.rounds(*jobs)]

    def hold(self, subject: str, value: float, relation: str, bound: float) -> None:
        self.targets.append(Target(subject, value, relation, bound))

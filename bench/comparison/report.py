"""Markdown tables of results, and of the targets that they are held to."""
import dataclasses
import math
import operator
from collections.abc import Iterable, Sequence

from .case import Result

RELATIONS = {"at least": operator.ge, "at most": operator.le, "under": operator.lt}


@dataclasses.dataclass(frozen=True)
class Target:
    subject: str
    value: float
    relation: str
    bound: float
    is_binding: bool = True  # if not, it is known to be missed, and another stands in

    @property
    def met(self) -> bool:
        return bool(RELATIONS[self.relation](self.value, self.bound))


def figure(value: float) -> str:
    """Three significant digits, or a whole number; nothing for what was not measured."""
    if math.isnan(value):
        return ""
    return f"{value:,.0f}" if abs(value) >= 99.95 else f"{value:#.3g}"


def heading(text: str) -> None:
    print(f"### {text}\n", flush=True)


def table(columns: Sequence[str], rows: Iterable[Sequence[str]], labels: int = 1) -> None:
    """The first `labels` columns are text; the others are numbers."""
    rule = ["---"] * labels + ["---:"] * (len(columns) - labels)
    lines = ["| " + " | ".join(row) + " |\n" for row in [columns, rule, *rows]]
    print("".join(lines), flush=True)


def results(runs: Iterable[Result]) -> None:
    table(["program", "method", "particles", "simulated s", "mean step, ms", "M particle-steps/s",
           "wall s per simulated s", "compression, %", "bytes per particle"],
          ([run.program, run.method, f"{run.particles:,}", f"{run.simulated:.2g}",
            figure(1000 * run.mean_step), figure(run.throughput), figure(run.slowness),
            figure(run.compression), figure(run.bytes_per_particle)] for run in runs), labels=2)


def targets(rows: Iterable[Target]) -> None:
    table(["quantity", "measured", "target", "met"],
          ([row.subject, figure(row.value), f"{row.relation} {row.bound:g}",
            "yes" if row.met else "**no**"] for row in rows))

"""The section that stands many fixed solids in a pool."""
import json

from . import report
from .report import figure
from .study import Study

PITCH, RADIUS, DEPTH = 0.2, 0.03, 0.15  # m


def _step_seconds(study: Study, field: tuple[int, int], count: int) -> tuple[int, float]:
    size = [PITCH * side for side in field]
    feet = [[PITCH * (k // field[1] + 0.5), PITCH * (k % field[1] + 0.5)] for k in range(count)]
    path, out = study.launcher.folder / "piles.json", study.launcher.folder / "piles"
    path.write_text(json.dumps({
        "spacing": study.sizes.small, "tank": {"min": [0, 0, 0], "max": [*size, 2 * DEPTH]},
        "fluid": [{"box": {"min": [0, 0, 0], "max": [*size, DEPTH]}}],
        "solids": [{"cylinder": {"from": [*foot, 0], "to": [*foot, 1.5 * DEPTH], "radius": RADIUS}}
                   for foot in feet],
        "output": {"particles": False}}))
    study.launcher.run(study.spume.binary, "run", path, "--backend=cpu", "--steps=60",
                       "--overwrite", "--out", out)
    summary = json.loads((out / "summary.json").read_text())
    return summary["particles"], summary["step_seconds"] / summary["steps"]


def piles(study: Study) -> None:
    """Piles that stand all over a pool, WCSPH"""
    field = round(25 / study.sizes.shortening), round(20 / study.sizes.shortening)
    counts = 1, field[0] * field[1]
    rounds = [[_step_seconds(study, field, count) for count in counts]
              for _ in range(study.sizes.repeats)]
    runs = {count: sorted(repeats)[len(repeats) // 2]
            for count, repeats in zip(counts, zip(*rounds))}
    report.table(["piles", "particles", "ms per step"],
                 ([str(count), f"{particles:,}", figure(1000 * seconds)]
                  for count, (particles, seconds) in runs.items()), labels=0)
    (_, one), (_, many) = runs.values()
    study.hold(f"time with {max(runs)} piles over that with one", many / one, "at most", 2)

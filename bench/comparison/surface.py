"""The time and memory of surface meshes."""
import dataclasses
import json
import re
import shutil
import statistics

from . import report
from .process import Finished
from .report import figure
from .spume import Job
from .study import Study


@dataclasses.dataclass(frozen=True)
class Meshing:
    particles: int
    triangles: int
    seconds: float
    peak_bytes: int


def mesh_last_frame(study: Study, job: Job, *thread_counts: int) -> list[Meshing]:
    out = study.spume.record(job)
    particles = json.loads((out / "summary.json").read_text())["particles"]
    frame = max(out.glob("particles_*.vtk")).stem.removeprefix("particles_")

    def mesh(threads: int) -> Finished:
        (out / f"surface_{frame}.ply").unlink(missing_ok=True)  # replacing waits for the disk
        return study.launcher.run(study.spume.binary, "mesh", out, "--frames", frame,
                                  "--threads", threads)

    rounds = [[mesh(threads) for threads in thread_counts] for _ in range(study.sizes.repeats)]
    with (out / f"surface_{frame}.ply").open("rb") as stream:
        triangles = int(re.findall(rb"element face (\d+)", stream.read(1024))[0])
    shutil.rmtree(out)
    return [Meshing(particles, triangles, statistics.median(run.elapsed for run in runs),
                    max(run.peak_bytes for run in runs)) for runs in zip(*rounds)]


def surface(study: Study) -> None:
    """Surface meshes of one frame"""
    threads = study.launcher.threads
    column = Job(study.case(study.sizes.large), steps=1, frames=True)
    splash = Job(study.case(study.sizes.medium, 0.8), "dfsph", scheme="fast", frames=True)
    usual, single = mesh_last_frame(study, column, threads, 1)
    roomy, = mesh_last_frame(study, dataclasses.replace(column, tank_scale=100), threads)
    rows = {"the column at rest": usual, "on one thread": single,
            "in a tank 100 times longer each way": roomy,
            "the splash on the far wall": mesh_last_frame(study, splash, threads)[0]}
    report.table(["liquid", "particles", "triangles", "s", "peak memory, MB"],
                 ([name, f"{row.particles:,}", f"{row.triangles:,}", figure(row.seconds),
                   figure(row.peak_bytes / 1e6)] for name, row in rows.items()))
    study.hold("a surface's memory in the hundredfold tank, relative",
               roomy.peak_bytes / usual.peak_bytes, "at most", 1.1)

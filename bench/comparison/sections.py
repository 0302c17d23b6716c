"""The sections that measure Spume alone. Each docstring is its section's heading."""
import statistics
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from . import report
from .report import Target, figure
from .process import Launcher
from .spume import Job, Spume
from .study import Study, median

METHODS = ("wcsph", "pcisph", "dfsph")
LEAST_MEAN_STEP = {"pcisph": 0.8, "dfsph": 2}  # ms, at the small size
SCHEMES = ("accurate", "fast")
TIME_TO_BEAT = {"accurate": {"wcsph": 2.0, "dfsph": 2.0}, "fast": {"wcsph": 1.05, "dfsph": 0.7}}
# Limits for those that are missed: the best so far, and room for the machine's noise.
TIME_REACHED = {("accurate", "dfsph"): 3.8, ("fast", "dfsph"): 1.15}


def solvers(study: Study) -> None:
    """Solvers and backends"""
    small, medium = study.case(study.sizes.small, 0.6), study.case(study.sizes.medium, 0.2)
    backends = ["cpu", "gpu"] if study.gpu else ["cpu"]
    jobs = [Job(small, method, backend, scheme)
            for backend in backends for scheme in SCHEMES for method in METHODS
            if (scheme, method) != ("accurate", "pcisph")]  # which is DFSPH
    jobs += [Job(medium, method, "gpu") for method in ("wcsph", "dfsph") if study.gpu]
    jobs += [Job(small, method, "reference", steps=5) for method in ("wcsph", "dfsph")]
    report.results(map(study.once, jobs))
    study.plotted += [study.once(job) for job in jobs if not job.steps]
    for method, least in LEAST_MEAN_STEP.items():
        run = study.once(Job(small, method, scheme="fast"))
        subject = f"fast {method.upper()} mean step, {run.particles:,} particles, ms"
        study.hold(subject, 1000 * run.mean_step, "at least", least)
        study.hold("its compression, %", run.compression, "under", 0.2)


def _hold_to_release(study: Study, method: str, scheme: str, ratio: float) -> None:
    subject = f"time of {scheme} {method.upper()} over that of 0.1.0"
    pinned = TIME_REACHED.get((scheme, method))
    study.targets.append(Target(subject, ratio, "at most", TIME_TO_BEAT[scheme][method],
                                is_binding=pinned is None))
    if pinned:
        study.hold("the same, against what has been reached", ratio, "at most", pinned)


def schemes(study: Study) -> None:
    """The accurate scheme beside the fast one"""
    case = study.case(study.sizes.medium, 0.2)
    programs: dict[str | None, Spume] = {scheme: study.spume for scheme in SCHEMES}
    if study.release:
        programs[None] = Spume(study.release, study.launcher)
    for method, most_compression in ("wcsph", 1), ("dfsph", 0.15):
        rounds = [[program.run(Job(case, method, scheme=scheme))
                   for scheme, program in programs.items()] for _ in range(study.sizes.repeats)]
        runs = [median(repeats) for repeats in zip(*rounds)]
        study.hold(f"compression of accurate {method.upper()}, %", runs[0].compression,
                   "under", most_compression)
        if study.release:
            runs[-1] = replace(runs[-1], program="Spume 0.1.0 cpu")
            for scheme, run in zip(SCHEMES, runs):
                _hold_to_release(study, method, scheme, run.elapsed / runs[-1].elapsed)
        report.results(runs)


def scaling(study: Study) -> None:
    """Larger runs, from rest"""
    sizes, runs = study.sizes, []
    for scheme, most_bytes in zip(SCHEMES, (450, 250)):
        medium, large = study.medians(*(Job(study.case(spacing), scheme=scheme, steps=30)
                                        for spacing in (sizes.medium, sizes.large)))
        study.hold(f"{scheme} WCSPH's throughput at {large.particles:,} particles over that at "
                   f"{medium.particles:,}", large.throughput / medium.throughput, "at least", 0.8)
        study.hold("its peak resident memory, bytes per particle", large.bytes_per_particle,
                   "at most", most_bytes)
        runs += [medium, large]
    huge = study.once(Job(study.case(sizes.huge), steps=3))
    study.hold("most particles run, millions", huge.particles / 1e6, "at least", 10)
    report.results([*runs, huge, study.once(Job(study.case(sizes.large), "dfsph", steps=3))])


def variants(study: Study) -> None:
    """Variants of the cpu backend, WCSPH from rest"""
    usual = Job(study.case(study.sizes.medium), steps=100)
    jobs = {"defaults": usual,
            "one thread": replace(usual, threads=1),
            "tank 100 times longer each way": replace(usual, tank_scale=100)}
    for tuning in "simd=avx2", "simd=portable", "skin=0":
        jobs[f"`--tuning {tuning}`"] = replace(usual, tuning=tuning)
    runs = study.medians(*jobs.values())
    base, single, roomy = runs[:3]
    report.table(["variant", "particles", "M particle-steps/s", "time, relative",
                  "bytes per particle"],
                 ([name, f"{run.particles:,}", figure(run.throughput),
                   figure(base.throughput / run.throughput), figure(run.bytes_per_particle)]
                  for name, run in zip(jobs, runs)))
    if study.launcher.threads == 2:
        study.hold("throughput of two threads over one", base.throughput / single.throughput,
                   "at least", 1.8)
    study.hold("time in the hundredfold tank, relative", roomy.slowness / base.slowness,
               "at most", 1.3)
    study.hold("memory in the hundredfold tank, relative", roomy.peak_bytes / base.peak_bytes,
               "at most", 1.3)


def busy(study: Study) -> None:
    """Two runs at once, WCSPH"""
    def side_by_side(threads: int) -> float:
        folders = [study.launcher.folder / f"busy{k}" for k in range(2)]
        for folder in folders:
            folder.mkdir(exist_ok=True)
        programs = [Spume(study.spume.binary, Launcher(folder, threads)) for folder in folders]
        with ThreadPoolExecutor() as pool:
            job = Job(study.case(study.sizes.small, 0.6))
            return max(run.stepping for run in pool.map(Spume.run, programs, [job] * 2))

    counts = study.launcher.threads, max(study.launcher.threads // 2, 1)
    seconds = [side_by_side(threads) for threads in counts]
    report.table(["threads for each", "wall s"],
                 ([str(threads), figure(time)] for threads, time in zip(counts, seconds)), labels=0)
    study.hold("time with twice as many threads as cores, relative", seconds[0] / seconds[1],
               "at most", 1.3)


def output(study: Study) -> None:
    """Writing VTK at 30 frames/s, fast DFSPH"""
    # It has the least stepping between frames to hide the writing behind.
    quiet = Job(study.case(study.sizes.medium, 0.2), "dfsph", scheme="fast")
    without, written = (statistics.median(run.elapsed for run in runs)
                        for runs in study.rounds(quiet, replace(quiet, frames=True)))
    report.table(["particles", "simulated s", "whole run without frames, s", "with frames, s"],
                 [[f"{quiet.case.exact_particles:,.0f}", f"{quiet.case.span:g}", figure(without),
                   figure(written)]], labels=0)
    study.hold("time added by writing VTK, %", 100 * (written / without - 1), "under", 10)


def python(study: Study) -> None:
    """Stepping from Python, WCSPH from rest"""
    steps = round(150 / study.sizes.shortening**2)
    job = Job(study.case(study.sizes.medium), steps=steps)
    rounds = [(study.spume.run(job).stepping, study.spume.step_from_python(job, False),
               study.spume.step_from_python(job, True)) for _ in range(2 * study.sizes.repeats - 1)]
    # The best of each, since 2% is less than the machine's noise, which only ever adds time.
    seconds = [min(column) for column in zip(*rounds)]
    ways = ["`spume run`, its steps alone", f"`sim.advance(steps={steps})`",
            f"`sim.advance(steps=1)`, {steps} times"]
    report.table(["stepped by", "wall s", "time, relative"],
                 ([way, figure(time), f"{time / seconds[0]:.3f}"]
                  for way, time in zip(ways, seconds)))
    study.hold("time added by stepping from Python, %", 100 * (seconds[1] / seconds[0] - 1),
               "under", 2)


def choices(study: Study) -> None:
    """What each design choice buys, in scalar C on one thread"""
    for name in "search", "grid", "stencil", "layout":
        print(study.launcher.run(study.baselines / name, *study.sizes.baseline_arguments).output)
    print(study.launcher.run(study.baselines / "integrators").output)


def limits(study: Study) -> None:
    """The machine's limits"""
    print(study.launcher.run(study.baselines / "limits", study.launcher.threads).output)

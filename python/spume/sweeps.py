"""Many runs of one scene, on a Dask cluster, and one table of their results."""
from __future__ import annotations

import itertools
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Callable, Iterable, Iterator, Mapping, Sequence, Unpack

from spume import header
from spume._cases import run_case
from spume._library import StrPath
from spume._listener import Progress, ShowProgress, tell
from spume.devices import cpu_info
from spume.errors import Error, InputError
from spume.plots import choose_columns
from spume.recorder import default_folder
from spume.runs import Run
from spume.scene import Changes, Scene, Source, to_yaml

if TYPE_CHECKING:
    import distributed
    import pandas

Row = dict[str, Any]
Measure = Callable[[Run], Mapping[str, object]]

TOTALS = ("particles", "steps", "time", "step_seconds", "compression")


def _combinations(values: Mapping[str, Iterable[object]]) -> list[Changes]:
    for key, choices in values.items():
        if isinstance(choices, (str, Mapping)) or not isinstance(choices, Iterable):
            raise InputError(f"{key} needs a list of values to try, not {choices!r}")
    return [dict(zip(values, choice)) for choice in itertools.product(*values.values())]


def _label(case: Changes) -> str:
    return ",".join(f"{key}={value if isinstance(value, str) else to_yaml(value)}"
                    for key, value in case.items())


def _results(run: Run) -> Row:
    row = {key: run.summary[key] for key in TOTALS}
    for column in choose_columns(run) if run.probes else []:
        row[f"{column} min"] = run.summary["peaks"][column]["min"]
        row[f"{column} max"] = run.summary["peaks"][column]["max"]
        row[f"{column} mean"] = run.probes.mean(column)
        row[f"{column} end"] = run.probes[column][-1]
    return row


def _failure(error: BaseException) -> Row:
    text = str(error) if isinstance(error, Error) else f"{type(error).__name__}: {error}"
    return {"status": "failed", "error": text}


def _carry_out(scene: Scene, case: Changes, out: Path, options: header.Options,
               measure: Measure | None) -> Row:
    """On a worker."""
    warnings: dict[str, None] = {}

    def note(kind: header.Note, text: str) -> None:
        if kind == "warning":
            warnings[text] = None

    row: Row = {}
    try:
        run, reused = run_case(Scene(scene, case), out, _label(case), options, note, False)
        row = {"status": "done", "reused": reused, "folder": str(run.folder), **_results(run)}
        row.update(measure(run) if measure else {})
    except Exception as error:
        row.update(_failure(error))
    return {**row, "warnings": "\n".join(warnings)}


@contextmanager
def _connect(scheduler: str | distributed.Client | None, workers: int) -> Iterator[Any]:
    """A client of the user's is left open."""
    from distributed import Client, LocalCluster

    with ExitStack() as stack:
        if scheduler is None:
            # The library refuses what the machine cannot hold, so a worker needs no limit.
            scheduler = stack.enter_context(LocalCluster(
                n_workers=workers, threads_per_worker=1, memory_limit=0, host="127.0.0.1",
                dashboard_address="127.0.0.1:0", scheduler_kwargs={"dashboard": False}))
        yield (scheduler if isinstance(scheduler, Client)
               else stack.enter_context(Client(scheduler, set_as_default=False)))


def _gather(client: Any, jobs: Mapping[str, tuple[Any, ...]]) -> Iterator[tuple[str, Row]]:
    """Dask runs a case again if its worker dies, and gives up after a few deaths. It also blames
    the cases that were only waiting there, so each that it gave up gets a last try alone."""
    from distributed import KilledWorker, as_completed

    futures = {client.submit(_carry_out, *job, pure=False): key for key, job in jobs.items()}
    blamed = []
    try:
        for future in as_completed(futures, loop=client.loop):
            try:
                yield futures[future], future.result()
            except KilledWorker:
                blamed.append(futures[future])
            except Exception as error:
                yield futures[future], _failure(error)
    finally:
        client.cancel([future for future in futures if not future.done()])
    for key in blamed:
        if len(jobs) > 1:
            yield from _gather(client, {key: jobs[key]})
        else:
            yield key, _failure(Error("its worker died each time; it may have run out of memory"))


def sweep(scene: Source, cases: Mapping[str, Iterable[object]] | Sequence[Changes],
          out: StrPath | None = None, *, set: Changes | None = None,
          measure: Measure | None = None, scheduler: str | distributed.Client | None = None,
          workers: int | None = None, progress: ShowProgress = None,
          **options: Unpack[header.Options]) -> pandas.DataFrame:
    """Runs each case in a folder within `out`, and returns a table with a row for each.

    `cases` has values for each key, of which every combination is run; or it lists each case's
    keys. `measure(run)` gives more columns. `scheduler` is a Dask address or Client, whose workers
    see the same files; without one, a local cluster of `workers` processes is started.

    A case that fails has its `status` and `error` in the table. One that is finished is not run
    again, and one that was cut short goes on from its checkpoint.
    """
    try:
        import distributed  # noqa: F401
        import pandas
    except ImportError as error:
        raise ImportError(f"a sweep needs {error.name}; install spume[sweep]") from error

    base = Scene(scene, set)
    listed = _combinations(cases) if isinstance(cases, Mapping) else list(cases)
    if not listed:
        raise InputError("there is no case to run")
    if workers is not None and (workers < 1 or scheduler is not None):
        raise InputError("workers is 1 or more, and only for a local cluster")
    keys = [to_yaml(case) for case in listed]  # equal cases would meet in one folder
    cores = cpu_info().threads
    workers = workers or min(cores, len(dict.fromkeys(keys)))
    options.setdefault("threads", max(cores // workers, 1) if scheduler is None else 1)
    folder = Path(out or f"{default_folder(base)}-sweep").absolute()
    jobs = {key: (base, case, folder, options, measure) for key, case in zip(keys, listed)}

    rows: dict[str, Row] = {}
    with _connect(scheduler, workers) as client, Progress(progress) as show:
        for key, row in _gather(client, jobs):
            rows[key] = row
            show("sweeping", len(rows) / len(jobs))
    for key, case in dict(zip(keys, listed)).items():
        if rows[key]["status"] == "failed":
            tell("warning", f"the case {_label(case)} failed: {rows[key]['error']}")

    blank = {"status": "", "error": "", "warnings": "", "reused": False, "folder": ""}
    given = pandas.DataFrame(listed, index=range(len(listed)))
    found = pandas.DataFrame([{**blank, **rows[key]} for key in keys])
    return given.join(found, rsuffix=" at the end")

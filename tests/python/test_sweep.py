"""Sweeps, on real Dask clusters of processes at 127.0.0.1."""
import os
import signal
import time
from pathlib import Path

import pytest

import spume

pytestmark = pytest.mark.slow
PATIENCE = 300  # seconds, after which something hangs


@pytest.fixture(autouse=True)
def environment():
    """Dask sets its workers' variables in this process."""
    before = dict(os.environ)
    yield
    os.environ.clear()
    os.environ.update(before)


@pytest.fixture
def client():
    from distributed import Client, LocalCluster

    with LocalCluster(n_workers=1, threads_per_worker=1, scheduler_kwargs={"dashboard": False},
                      host="127.0.0.1", dashboard_address="127.0.0.1:0") as own:
        with Client(own) as connected:
            yield connected


def test_a_local_cluster_gives_one_table(scene):
    cases = {"material.density": [1000, 2000, -1], "solver.method": ["dfsph"]}
    with pytest.warns(spume.Warning, match="density=-1.* failed"):
        table = spume.sweep(scene, cases, workers=2, backend="cpu",
                            measure=lambda run: {"frames": len(run.frames)})
    assert table["material.density"].tolist() == [1000, 2000, -1]
    assert table["status"].tolist() == ["done", "done", "failed"]
    assert "density" in table["error"][2] and table["frames"][:2].tolist() == [5, 5]
    assert table["F.x max"][1] == pytest.approx(2 * table["F.x max"][0], rel=0.01)
    assert spume.open(table["folder"][0]).summary["method"] == "dfsph"


def test_only_what_is_missing_or_changed_runs_again(scene, client):
    def sweep(densities, scheduler=client):
        return spume.sweep(scene, [{"material.density": density} for density in densities],
                           scheduler=scheduler, backend="cpu")

    scene["solids"][0]["motion"] = {"table": "lift.csv"}
    Path("lift.csv").write_text("time,z\n0,0\n1,0.1\n")
    first = sweep([1000, 1000])
    written = Path(first["folder"][0], "summary.json").stat().st_mtime_ns
    assert sweep([900, 1000], client.scheduler.address)["reused"].tolist() == [False, True]
    Path("lift.csv").write_text("time,z\n0,0\n1,0.2\n")
    changed = sweep([1000])
    assert not changed["reused"][0] and changed["folder"][0] != first["folder"][0]
    assert Path(first["folder"][0], "summary.json").stat().st_mtime_ns == written


def test_a_case_survives_the_death_of_its_worker(scene, client):
    from concurrent.futures import ThreadPoolExecutor

    keys = {"duration": 20, "output.fps": 5}
    (worker,) = client.run(os.getpid).values()
    with ThreadPoolExecutor(1) as pool:
        sweeping = pool.submit(spume.sweep, scene, [keys], "sweep", scheduler=client, backend="cpu")
        deadline = time.monotonic() + PATIENCE
        while not list(Path("sweep").glob("*/particles_00002.vtk")):
            assert time.monotonic() < deadline and not sweeping.done()
            time.sleep(0.005)
        os.kill(worker, signal.SIGKILL)
        (folder,) = Path("sweep").iterdir()
        assert spume.open(folder).summary["status"] == "running"
        table = sweeping.result(PATIENCE)
    assert table["status"].tolist() == ["done"]
    unbroken = spume.run(scene, "unbroken", set=keys, backend="cpu", threads=1)
    assert (folder / "probes.csv").read_bytes() == (unbroken.folder / "probes.csv").read_bytes()


def test_a_case_that_kills_its_worker_fails_alone(scene, client):
    def measure(run):
        if run.summary["density"] == 666:
            os._exit(1)
        return {}

    client.run_on_scheduler(lambda dask_scheduler: setattr(dask_scheduler, "allowed_failures", 0))
    with pytest.warns(spume.Warning, match="worker died"):
        table = spume.sweep(scene, {"material.density": [666, 1000]}, scheduler=client,
                            measure=measure, backend="cpu")
    assert table["status"].tolist() == ["failed", "done"]

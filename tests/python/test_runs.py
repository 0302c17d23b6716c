"""Writing a run's folder, and reading it."""
import json
import pickle
import subprocess
from pathlib import Path

import meshio
import numpy as np
import pytest

import spume

QUICK = {"style": "particles", "quality": "basic", "width": 64, "height": 48}
OPTIONS = {"backend": "cpu", "threads": 1}


def contents(folder):
    """Less the wall time, which the summary and the checkpoint have."""
    files = {str(path.relative_to(folder)): path.read_bytes()
             for path in Path(folder).rglob("*") if path.is_file()}
    summary = {**json.loads(files["summary.json"]), "step_seconds": 0}
    return {**files, "summary.json": summary, "checkpoint.spume": len(files["checkpoint.spume"])}


def test_the_folder_is_the_command_s(scene, program):
    spume.Scene(scene).save("dam.yaml")
    subprocess.run([program, "run", "dam.yaml", "--backend=cpu", "--set=duration=0.12",
                    "--out=command"], check=True, capture_output=True)
    sim = spume.Simulation("dam.yaml", set={"duration": 0.12}, **OPTIONS)
    assert len(sim.probes["time"]) == 1
    run = sim.run()
    assert run.folder == Path("out/dam").absolute()
    assert contents(run.folder) == contents("command")
    assert run.probes.units == sim.probes.units
    for name, column in sim.probes.items():
        assert run.probes[name] == pytest.approx(column, rel=1e-7)


def test_frames_are_read_when_they_are_asked_for(sim):
    sim.run("dam")
    Path("dam/particles_00001.vtk").write_bytes(b"cut short")
    run = pickle.loads(pickle.dumps(spume.open("dam")))
    assert run.summary["status"] == "done"
    assert [frame.time for frame in run.frames] == pytest.approx([0, 0.05, 0.1, 0.15, 0.2])
    first, last = run.frames[0], run.frames[-1]
    written = meshio.read("dam/particles_00004.vtk")
    assert last.positions == pytest.approx(written.points, abs=1e-7)
    assert not first.velocities.any()
    assert last.pressures == pytest.approx(sim.pressures, rel=1e-6)
    assert last.ids.tolist() == sim.ids.tolist() and last.solid("block").pose == sim.solid(0).pose
    with pytest.raises(spume.InputError, match="particles_00001.vtk"):
        run.frames[1].positions

    picture = last.image(**QUICK)
    assert np.abs(picture - sim.image(**QUICK).astype(int)).mean() < 0.5
    assert (first.image(**QUICK) != picture).any()
    run.set("solids.0.color", "#ff0000")
    assert (last.image(**QUICK) != picture).any()
    with pytest.raises(spume.InputError, match="new run"):
        run.set("gravity", [0, 0])


def test_a_surface_has_the_liquid_s_volume(sim):
    frame = sim.run("dam").frames[-1]
    surface = frame.surface()
    corners = surface.vertices[surface.triangles]
    assert np.linalg.det(corners).sum() / 6 == pytest.approx(150 * 0.02**3, rel=0.05)
    assert surface.time == 0.2 and surface.velocities[:, 0].mean() > 0.1
    assert sim.surface().vertices.mean(0) == pytest.approx(surface.vertices.mean(0), abs=1e-3)
    surface.save("own.ply")
    frame.write_surface()
    for path in "own.ply", "dam/surface_00004.ply":
        mesh = meshio.read(path)
        assert np.allclose(mesh.points[mesh.cells_dict["triangle"]], corners, atol=1e-6)


def test_a_folder_may_lack_frames_or_probes(scene):
    run = spume.run(scene, "bare", set={"output.particles": False, "probes": None}, **OPTIONS)
    assert (run.frames, run.probes, run._repr_png_()) == ([], {}, None)
    with pytest.raises(spume.InputError, match="absent is not the folder of a run"):
        spume.open("absent")
    Path("bare/summary.json").write_text("{")
    with pytest.raises(spume.InputError, match="summary.json.*line 1"):
        spume.open("bare").summary


def test_a_run_is_replaced_only_when_asked(scene):
    before = contents(spume.run(scene, "dam", **OPTIONS).folder)
    for keys in {}, {"overwrite": True, "resume": True}:
        with pytest.raises(spume.InputError, match="overwrite"):
            spume.run(scene, "dam", **OPTIONS, **keys)
    assert contents("dam") == before
    shorter = spume.run(scene, "dam", set={"duration": 0.05}, overwrite=True, **OPTIONS)
    assert len(shorter.frames) == 2


def test_ctrl_c_leaves_a_run_that_resumes(make, ctrl_c):
    keys = {"output.particles": False}
    sim = make(set={**keys, "duration": 1000})
    with ctrl_c() as kept:
        sim.run("dam")
    stopped = spume.open("dam")
    assert stopped.summary["status"] == "interrupted"
    assert sim.probes["time"] == pytest.approx(stopped.probes["time"])

    keys["duration"] = sim.state.time + 0.1
    resumed = make(set=keys)
    resumed.run("dam", resume=True)  # though the traceback is still held
    unbroken = make(set=keys).run("unbroken")
    assert kept.traceback
    assert Path("dam/probes.csv").read_bytes() == Path("unbroken/probes.csv").read_bytes()
    assert resumed.probes["H"] == pytest.approx(unbroken.probes["H"])


def test_a_recorder_lets_the_liquid_be_steered(sim):
    pictures = []
    with spume.Recorder(sim, "dam", view=QUICK, picture=pictures.append,
                        summary={"note": "stirred"}) as recorder:
        while not recorder.advance():
            sim.stir([0.1, 0.1], 0.1, [0, 0])
            with pytest.raises(spume.BusyError):
                sim.advance(steps=1)
    assert len(pictures) == 5 and np.array_equal(pictures[-1], sim.image(**QUICK))
    assert spume.open("dam").summary["note"] == "stirred"
    sim.advance(steps=1)


def test_an_exception_fails_the_run(sim):
    with pytest.raises(ZeroDivisionError):
        sim.run("dam", view=QUICK, picture=lambda _: 1 / 0)
    assert spume.open("dam").summary["status"] == "failed"

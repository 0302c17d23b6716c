"""Scenes, stepping, reading and changing."""
import pickle
from pathlib import Path

import numpy as np
import pytest

import spume
from spume import simulation


@pytest.mark.parametrize("backend", ["cpu", "gpu", "reference"])
def test_a_column_collapses(make, backend):
    sim = make(backend)
    start = sim.positions
    sim.advance_to(0.05)
    assert (sim.settings.backend, sim.state.time, sim.state.particles) == (backend, 0.05, 150)
    assert (sim.gl is not None) == (backend == "gpu")
    assert sim.ids.tolist() == list(range(150))
    assert sim.positions.shape == sim.velocities.shape == (150, 3)
    assert 0 < np.abs(sim.positions - start).max() < 0.05
    assert sim.velocities[:, 0].mean() > 0.05 and not sim.velocities[:, 1].any()
    assert sim.densities.mean() == pytest.approx(1000, rel=0.01)
    assert 0 < sim.pressures.mean() < 1000 * 9.81 * 0.15
    assert sim.probes["time"] == pytest.approx(np.arange(11) / 200)
    assert sim.probes["H"][0] == pytest.approx(0.3, rel=0.03)


def test_every_kind_of_source_gives_one_scene(scene):
    text = spume.Scene(scene).text
    Path("dam.yaml").write_text(text)
    numbers = {**scene, "spacing": np.float64(0.02), "tank": {"min": (0, 0),
                                                              "max": np.array([0.6, 0.5])}}
    sources = ["dam.yaml", Path("dam.yaml"), spume.Scene.parse(text), numbers,
               pickle.loads(pickle.dumps(spume.Scene("dam.yaml", {"duration": 0.2})))]
    expected = spume.check(scene, backend="cpu")
    assert [spume.check(source, backend="cpu") for source in sources] == [expected] * len(sources)
    assert "kleefsman" in spume.scenes()["kleefsman"].lower()


def test_changes_leave_their_source_alone(scene):
    original = spume.Scene(scene)
    changes = {"solids.0.name": "a: [b] # é😀", "probes": None, "gravity": spume.Yaml("[1, 2]")}
    sim = spume.Simulation(original, set=changes, backend="cpu")
    assert (sim.solids[0].name, sim.probes, sim.settings.gravity) == ("a: [b] # é😀", {}, (1, 0, 2))
    assert spume.check(original, backend="cpu").probes == 2


@pytest.mark.parametrize("keys, error, message", [
    ({"set": {"material.viscocity": 1}}, spume.InputError, "did you mean 'viscosity'"),
    ({"set": {"spacing": float("nan")}}, spume.InputError, "spacing"),
    ({"set": {"spacing": 1e-6}}, spume.LimitError, "particles"),
    ({"set": {"a\0b": 1}}, spume.InputError, "null character"),
    ({"set": {"spacing": object()}}, TypeError, "cannot hold"),
    ({"backend": "cuda"}, spume.InputError, "auto, gpu, cpu, reference"),
    ({"backend": "gpu", "device": 60}, spume.DeviceError, "no GL device 60"),
    ({"tuning": "nonsense=1"}, spume.InputError, "nonsense"),
    ({"thread": 2}, TypeError, "threads"),
    ({"checkpoint": "absent.spume"}, spume.InputError, "absent.spume"),
])
def test_a_bad_start_is_refused(make, keys, error, message):
    with pytest.raises(error, match=message):
        make(**keys)


@pytest.mark.parametrize("misuse, message", [
    (lambda sim: sim.advance(), "a goal needs"),
    (lambda sim: sim.advance_to(float("inf")), "a goal needs"),
    (lambda sim: sim.advance_to(float("nan")), "a goal needs"),
    (lambda sim: sim.advance(time=1, budget=-1), "a goal needs"),
    (lambda sim: sim.advance(steps=-1), "steps cannot be -1"),
    (lambda sim: sim.set("fluid", []), "fluid"),
    (lambda sim: sim.solid("blok"), "there are tank, block"),
    (lambda sim: sim.read_force(1), "no solid 1"),
    (lambda sim: sim.read("speed"), "position"),
    (lambda sim: sim.add_liquid([1, 2, 3, 4]), r"shape \(4,\)"),
    (lambda sim: sim.add_liquid([[0.5, 0.4]] * 3, [[0, 0]] * 2), "2 velocities"),
    (lambda sim: sim.move_solid(0, rotation=[0, 0, 1], seconds=1), "4 numbers"),
])
def test_a_bad_call_changes_nothing(sim, misuse, message):
    before = sim.state
    with pytest.raises(spume.InputError, match=message):
        misuse(sim)
    assert sim.state == before


def test_other_failures_have_their_own_types(sim):
    with pytest.raises(spume.WriteError, match="absent"):
        sim.save("absent/state.spume")
    with pytest.raises(KeyError, match="time, H, F.x"):
        sim.probes["F"]
    sim.begin(steps=2)
    with pytest.raises(spume.BusyError):
        sim.advance(steps=1)
    sim.wait()
    assert sim.state.steps == 2


def test_warnings_point_at_the_caller(make):
    buried = {"probes.+": {"name": "P", "pressure": [0.35, 0.05]}}
    with pytest.warns(spume.Warning, match="inside") as caught:
        make(set=buried)
    assert caught[0].filename.endswith("conftest.py")
    notes = []
    make(set=buried, note=lambda *note: notes.append(note))
    assert ("warning", str(caught[0].message)) in notes


@pytest.mark.parametrize("end", [0.1, 0.0731])
def test_slices_do_not_change_the_result(make, monkeypatch, end):
    whole, polled, fractions = make(), make(), []
    sliced = make(progress=lambda _, fraction: fractions.append(fraction))
    assert whole.advance_within(end, 1e6) == pytest.approx(end)
    monkeypatch.setattr(simulation, "SLICE", 1e-9)
    fractions.clear()
    sliced.advance_to(end)
    polled.begin(time=end, exact=True)
    while not polled.poll():
        pass
    assert len(fractions) == whole.state.steps and fractions == sorted(fractions)
    for sim in sliced, polled:
        assert sim.positions.tobytes() == whole.positions.tobytes()
        assert sim.probes["F.x"].tobytes() == whole.probes["F.x"].tobytes()


def test_the_first_limit_stops_an_advance(sim, monkeypatch):
    monkeypatch.setattr(simulation, "SLICE", 1e-9)
    sim.advance(time=1, steps=7)
    assert sim.state.steps == 7
    sim.advance(time=0.0123, steps=10**6)
    assert 0.0123 - sim.settings.time_step < sim.state.time < 0.0124
    sim.advance(time=1e9, budget=0.01)
    sim.advance_to(0)
    assert sim.state.time > 0.0123


def test_samples_last_through_changes(sim):
    sim.advance_to(0.05)
    early = sim.probes
    sim.set("probes.+", {"name": "P", "pressure": [0.05, 0]})
    sim.save("state.spume")
    sim.advance_to(1.5)
    late = sim.probes
    assert late["time"] == pytest.approx(np.arange(301) / 200)
    assert np.isnan(late["P"][:11]).all() and (late["P"][11:15] > 100).all()
    assert late["H"][:11].tolist() == early["H"].tolist() and late.units["F.x"] == "N"
    assert sim.peaks["F.x"].max >= late["F.x"].max() > 10

    sim.restore("state.spume")
    sim.advance_to(0.1)
    assert sim.probes["time"].tolist() == late["time"][:21].tolist()
    assert sim.probes["H"].tolist() == late["H"][:21].tolist()
    resumed = spume.Simulation(sim.scene, checkpoint="state.spume", backend="cpu")
    resumed.advance_to(0.1)
    assert resumed.positions.tobytes() == sim.positions.tobytes()
    assert spume.inspect_checkpoint("state.spume").spacing == 0.02


def test_liquid_is_added_stirred_and_removed(sim):
    points = np.array([[0.5, 0.3], [0.55, 0.3], [0.35, 0.05], [9, 9]])
    assert sim.add_liquid(points[::-1], [0, -1]) == 2
    assert sim.velocities[-2:].tolist() == [[0, 0, -1]] * 2
    sim.stir([0.5, 0.3], 0.03, [0, 0.5])
    assert sim.velocities[-1] == pytest.approx([0, 0, 0.5], abs=1e-3)
    assert sim.remove_liquid([0.45, -1, 0], [0.6, 1, 0.5]) == 2
    assert sim.remove_liquid([0, 0], [0.6, 0.5]) == 150
    assert sim.positions.shape == (0, 3)
    sim.advance_to(0.1)
    assert sim.state.time == 0.1


def test_solids_are_read_and_steered(make):
    sim = make(set={"solids.0.density": 2000})
    assert sim.read_force("tank")[0][2] == pytest.approx(-1000 * 9.81 * 0.06, rel=0.5)
    block = sim.solid("block")
    assert np.ptp(block.vertices, axis=0)[::2] == pytest.approx([0.1, 0.1])
    assert block.free and block.triangles.max() == len(block.vertices) - 1
    sim.move_solid("block", [0.45, 0.3], 30, seconds=0.2)
    sim.advance_to(0.2)
    turned = make(set={"solids.0.rotation": 30, "solids.0.position": [0.1, 0.25]}).solid(0).pose
    assert sim.solid(0).pose.position == pytest.approx(turned.position)
    assert sim.solid(0).pose.rotation == pytest.approx(turned.rotation, abs=1e-6)
    assert not sim.solid(0).free
    assert -0.5 < sim.limit_move("block", [0, -1])[2] <= 0
    sim.release_solid("block")
    assert sim.solid(0).free


def test_positions_on_a_map_keep_their_precision(make):
    def shifted(*point):
        return [point[0] + 5e6, point[1]]

    far = make(set={"tank": {"min": shifted(0, 0), "max": shifted(0.6, 0.5)}, "solids": None,
                    "probes": None, "fluid.0.position": shifted(0, 0)})
    assert far.positions - [5e6, 0, 0] == pytest.approx(make().positions, abs=1e-6)


def test_checking_and_measuring(sim):
    verdict = sim.verify(develop=False)
    assert verdict and all(row.error <= row.tolerance for row in verdict.comparisons)
    assert "block" in [part.name for part in verdict.coverage] and len(verdict.comparisons) > 20
    sim.profile()
    sim.advance(steps=3)
    assert ("kick_drift", 3) in [(timing.pass_, timing.calls) for timing in sim.timings]
    assert sim.device == spume.cpu_info().name
    spacing = sim.set_detail(finest=0.02, coarsest=0.04, near_distance=1, distance=9)
    assert spacing == sim.settings.spacing == 0.04

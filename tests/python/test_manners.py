"""Ctrl-C, threads, forks, closing and progress."""
import copy
import gc
import subprocess
import sys
import textwrap
import threading
import weakref

import pytest

import spume
from spume import _listener, simulation

PATIENCE = 120  # seconds, after which something hangs
NEVER = 1e9  # a simulated time


def test_ctrl_c_stops_an_advance_that_can_go_on(make, ctrl_c):
    sim, unbroken = make(), make()
    with ctrl_c():
        sim.advance(time=NEVER, budget=PATIENCE)
    assert sim.state.step_seconds < PATIENCE / 2
    sim.advance(steps=5)
    unbroken.advance(steps=sim.state.steps)
    assert sim.positions.tobytes() == unbroken.positions.tobytes()
    assert sim.probes["H"].tolist() == unbroken.probes["H"].tolist()


def test_an_exception_in_a_callback_is_not_lost(make):
    def interrupt(task, fraction):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        make(set={"fluid.0.box.max": [0.6, 0.25], "spacing": 0.033}, progress=interrupt)


def test_another_thread_runs_within_one_call(sim):
    ticks, stop = [0], threading.Event()

    def tick():
        while not stop.wait(0.001):
            ticks[0] += 1

    thread = threading.Thread(target=tick)
    thread.start()
    try:
        before = ticks[0]
        sim.advance_within(NEVER, 0.2)
        assert ticks[0] > before + 3
    finally:
        stop.set()
        thread.join()


def test_another_thread_can_read_and_close_what_steps(make, monkeypatch):
    monkeypatch.setattr(simulation, "SLICE", 0.01)
    stepping, errors = threading.Event(), []
    sim = make(progress=lambda task, _: task == "stepping" and stepping.set())

    def step():
        try:
            sim.advance(time=NEVER, budget=PATIENCE)
        except spume.Error as error:
            errors.append(error)

    thread = threading.Thread(target=step)
    thread.start()
    assert stepping.wait(PATIENCE)
    assert sim.positions.shape == (150, 3)
    sim.close()
    thread.join()
    assert [type(error) for error in errors] == [spume.ClosedError]


def test_a_closed_simulation_raises(make):
    with make() as sim:
        positions, probes, block = sim.positions, sim.probes, sim.solid(0)
    sim.close()
    for name, member in [item for kind in type(sim).__mro__ for item in vars(kind).items()]:
        if isinstance(member, property) and name != "closed":
            with pytest.raises(spume.ClosedError):
                getattr(sim, name)
    for method in sim.image, sim.poll, sim.verify, lambda: sim.advance_to(1):
        with pytest.raises(spume.ClosedError):
            method()
    assert positions.max() < 0.3 and len(probes["H"]) == 1 and block.vertices.max() <= 0.05 + 0.02


def test_memory_is_freed_without_the_collector(make):
    gc.disable()
    try:
        sim = make()
        sim.advance(steps=1)
        resource = weakref.ref(sim._resource)
        with pytest.raises(TypeError, match="copied"):
            copy.copy(sim)
        del sim
        assert resource() is None
    finally:
        gc.enable()


def test_only_long_work_shows_a_bar(make, capsys, monkeypatch):
    make().advance(steps=1)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(_listener, "QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    make(progress=False).advance_to(0.01)
    assert capsys.readouterr().err == ""
    make().advance_to(0.01)
    assert "stepping: 100%" in capsys.readouterr().err


def test_a_forked_child_steps_and_is_refused_gl():
    script = f"""
        import os, signal, pytest, spume

        def new(**keys):
            return spume.Simulation("dam_break", set={{"particles": 3000}}, threads=2, **keys)

        sim, gl = new(backend="cpu"), spume.GL()
        sim.advance(steps=2)
        if os.fork() == 0:
            signal.alarm({PATIENCE})
            sim.advance(steps=2)
            fresh = new()
            fresh.advance(steps=4)
            assert fresh.positions.tobytes() == sim.positions.tobytes()
            pytest.raises(spume.DeviceError, sim.image).match("spawn")
            pytest.raises(spume.ClosedError, lambda: gl.info).match("forked")
            gl.close()
            os._exit(7)
        assert os.waitstatus_to_exitcode(os.wait()[1]) == 7
        sim.advance(steps=2)
        assert gl.info.renderer
        """
    subprocess.run([sys.executable, "-c", textwrap.dedent(script)], check=True)

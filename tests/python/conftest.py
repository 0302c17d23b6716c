"""The package is taken from PYTHONPATH or from an install, and the program from $SPUME."""
import os
import signal
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

import spume

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    if "PYTHONPATH" in os.environ:
        monkeypatch.setenv("PYTHONPATH", str(Path(spume.__file__).parents[1].absolute()))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def program():
    return ROOT / os.environ.get("SPUME", "build/bin/spume")


@pytest.fixture
def scene():
    """A dam break of 150 particles in 2D, against a block."""
    return {
        "dimensions": 2, "spacing": 0.02, "duration": 0.2,
        "tank": {"min": [0, 0], "max": [0.6, 0.5]},
        "fluid": [{"box": {"min": [0, 0], "max": [0.2, 0.3]}}],
        "solids": [{"name": "block", "box": {"min": [0.3, 0], "max": [0.4, 0.1]}}],
        "probes": [{"name": "H", "height": [0.1]}, {"name": "F", "force": "block"}],
        "output": {"fps": 20},
    }


@pytest.fixture
def make(scene):
    def make(backend="cpu", **keys):
        return spume.Simulation(scene, backend=backend, threads=1, **keys)
    return make


@pytest.fixture
def sim(make):
    return make()


@pytest.fixture
def ctrl_c():
    """A block that is interrupted soon after it starts."""
    @contextmanager
    def block():
        threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
        with pytest.raises(KeyboardInterrupt) as caught:
            yield caught

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield block
    signal.signal(signal.SIGINT, previous)

"""Spume, an SPH liquid simulator for the GPU and the CPU. Units are SI, and z is up.

    sim = spume.Simulation("dam_break")
    sim.advance_to(0.5)
    sim.positions, sim.image()

`spume.header` has the library's records, and the keywords that its calls take.
"""
from spume import _library, header
from spume.convergence import Convergence, converge
from spume.devices import GL, cpu_info, gl_device_count
from spume.drawing import Renderer, color_map
from spume.errors import (BusyError, ClosedError, DeviceError, Error, InputError, LimitError,
                          MemoryError, UnstableError, Warning, WriteError)
from spume.plots import plot
from spume.recorder import Recorder
from spume.runs import Frame, Run, open
from spume.scene import Scene, Yaml, scenes
from spume.simulation import Simulation, Verification, check, inspect_checkpoint, run
from spume.surface import Surface
from spume.sweeps import sweep
from spume.tables import Table, read_table

__version__ = _library.decode(_library.lib.spume_version())

__all__ = [
    "BusyError", "ClosedError", "Convergence", "DeviceError", "Error", "Frame", "GL", "InputError",
    "LimitError", "MemoryError", "Recorder", "Renderer", "Run", "Scene", "Simulation", "Surface",
    "Table", "UnstableError", "Verification", "Warning", "WriteError", "Yaml", "check", "color_map",
    "converge", "cpu_info", "gl_device_count", "header", "inspect_checkpoint", "open", "plot",
    "read_table", "run", "scenes", "sweep",
]

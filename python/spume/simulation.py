"""Creating, stepping and changing a simulation."""
from __future__ import annotations

import math
import time as clock
import weakref
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Iterator, Unpack

import numpy as np
import numpy.typing as npt

from spume import _samples, _structs, header
from spume._handles import Resource, driver
from spume._library import StrPath, call, encode, ffi, lib, result
from spume._listener import Listener, OnNote, Progress, ShowProgress
from spume.devices import GL
from spume.errors import BusyError, InputError
from spume.liquid import Liquid, Vector
from spume.recorder import Recorder, check_folder, default_folder, folder_use
from spume.runs import Run
from spume.scene import Changes, Scene, Source, assignment, encode_value
from spume.tables import Table

SLICE = 0.2  # wall seconds of stepping between looks at Ctrl-C; slices do not change the result
PAUSE = 1e-4  # between slices, in which a thread that waits for the simulation gets its turn


@dataclass(frozen=True)
class Verification:
    """True if the backend agrees with the reference."""

    ok: bool
    comparisons: list[header.Comparison]
    coverage: list[header.Coverage]

    def __bool__(self) -> bool:
        return self.ok


def _new_options(listener: Listener, keys: header.Options, gl: GL | None = None) -> Any:
    options = _structs.fill(listener.options(), keys)
    options.gl = gl._live().pointer if gl else ffi.NULL
    backend = keys.get("backend", "auto")
    if backend == "auto" and driver.lost:
        listener.tell("info", "this process was forked after OpenGL was opened, so it uses the CPU")
        _structs.fill(options, {"backend": "cpu"})
    elif backend in ("auto", "gpu"):
        driver.start()
    return options


def check(scene: Source, *, set: Changes | None = None, note: OnNote | None = None,
          progress: ShowProgress = None, **options: Unpack[header.Options]) -> header.Settings:
    """Makes all the checks of a new Simulation without starting one, and gives its settings."""
    listener = Listener(note, progress)
    with Scene(scene, set)._use() as description, listener.listening():
        return _structs.fetch(header.Settings, lib.spume_check, description,
                              _new_options(listener, options))


def inspect_checkpoint(path: StrPath) -> header.CheckpointInfo:
    return _structs.fetch(header.CheckpointInfo, lib.spume_inspect_checkpoint, encode(path))


class Simulation(Liquid):
    """A scene that runs.

    `scene` is a built-in scene's name, a file's path, a dict or a Scene, and `set` changes its
    keys. With a `checkpoint`, it starts from that. `note(kind, text)` takes the library's remarks
    in place of `warnings` and `logging`. `progress` is True, False or a function of a task and the
    fraction of it that is done; by default, long work shows a bar in a terminal or a notebook.
    """

    def __init__(self, scene: Source, *, set: Changes | None = None,
                 checkpoint: StrPath | None = None, gl: GL | None = None,
                 note: OnNote | None = None, progress: ShowProgress = None,
                 **options: Unpack[header.Options]) -> None:
        self._listener = Listener(note, progress)
        self._progress = progress
        self._device = options.get("device", header.BEST_DEVICE)
        self._samples = _samples.Samples()
        self._recorders: weakref.WeakSet[Resource] = weakref.WeakSet()
        changed = Scene(scene, set)
        self._folder = default_folder(changed)
        self._assignments = [assignment(*change) for change in changed._changes]
        shared = [gl] if gl else []
        with changed._use(*shared) as description, self._listener.listening():
            struct = _new_options(self._listener, options, gl)
            if checkpoint is None:
                sim = result("spume_sim *", lib.spume_create, description, struct)
            else:
                sim = result("spume_sim *", lib.spume_resume, description, encode(checkpoint),
                             struct)
            self._resource = Resource(sim, lib.spume_destroy, *(gl._live() for gl in shared),
                                      survives_fork=not lib.spume_get_gl(sim))

    @contextmanager
    def _alter(self) -> Iterator[Any]:
        """`_work`, for the calls that would take the simulation from under a recorder."""
        with self._work() as sim:
            if self._recorders:
                raise BusyError("the simulation is being recorded; step it with the Recorder")
            yield sim

    # ---- Stepping -----------------------------------------------------------------------------

    def advance(self, **goal: Unpack[header.Goal]) -> None:
        """Steps until the first of the limits `time`, `steps` and `budget`, in wall seconds.

        Ctrl-C stops it between two steps, from where it can go on to the same result.
        """
        whole = _new_goal(goal)
        is_endless = whole.time == math.inf and not whole.steps and whole.budget in (0, math.inf)
        if is_endless or not (whole.budget == 0 or whole.budget > SLICE):
            return self._advance(whole)  # which is refused, or soon done
        part = _new_goal(goal)
        start = state = self.state
        started = clock.monotonic()
        budget = whole.budget or math.inf
        with Progress(self._progress) as progress:
            while (left := budget - (clock.monotonic() - started)) > 0:
                part.budget = min(SLICE, left)
                self._advance(part)
                before, state = state, self.state
                steps = state.steps - start.steps
                if state.steps == before.steps:
                    return
                done = max((state.time - start.time) / (whole.time - start.time or math.inf),
                           steps / (whole.steps or math.inf),
                           (clock.monotonic() - started) / budget)
                progress("stepping", min(done, 1))
                if done >= 1 or left <= SLICE:
                    return
                part.steps = whole.steps and whole.steps - steps
                clock.sleep(PAUSE)

    def _advance(self, goal: Any) -> None:
        with self._alter() as sim:
            call(lib.spume_advance, sim, goal)

    def advance_to(self, time: float) -> None:
        """Steps to exactly that simulated time."""
        self.advance(time=time, exact=True)

    def advance_within(self, seconds: float, budget: float) -> float:
        """For a frame loop: advances by up to `seconds` within a budget, and says how far."""
        with self._alter() as sim:
            return float(result("double", lib.spume_advance_within, sim, seconds, budget))

    def begin(self, **goal: Unpack[header.Goal]) -> None:
        """Starts the work of `advance`. Until it is done, `state` and pictures are of before."""
        with self._alter() as sim:
            self._samples.update(sim)
            call(lib.spume_begin, sim, _new_goal(goal))
            self._live().at_work = True

    def poll(self) -> bool:
        """Whether that work is done. On the GPU, this is also what queues more of it."""
        with self._work() as sim:
            self._live().at_work = not result("bool", lib.spume_poll, sim)
            return not self._live().at_work

    def wait(self) -> None:
        """Until that work is done; Ctrl-C waits too."""
        with self._work() as sim:
            call(lib.spume_wait, sim)
            self._live().at_work = False

    def run(self, folder: StrPath | None = None, **keys: Any) -> Run:
        """Steps to the scene's duration, and writes the folder that `spume run` does.

        That is out/SCENE by default. The keywords are Recorder's, such as `overwrite` and `resume`.
        After Ctrl-C, the folder is left ready to resume.
        """
        folder = self._folder if folder is None else folder
        with Recorder(self, folder, **keys) as recorder, Progress(self._progress) as progress:
            start, end = self.state.time, self.settings.duration
            while not recorder.advance(SLICE):
                progress(f"writing {folder}", (self.state.time - start) / (end - start))
                clock.sleep(PAUSE)
        return Run(folder, progress=self._progress)

    # ---- Measuring ----------------------------------------------------------------------------

    @property
    def probes(self) -> Table:
        """Every sample so far, by the names in probes.csv: "time", "H4", "F.x" and so on."""
        with self._use() as sim:
            self._samples.update(sim)
            return self._samples.table()

    @property
    def peaks(self) -> dict[str, header.Peak]:
        """Of each probe's column, over every step so far."""
        with self._use() as sim:
            return {name: _structs.get(header.Peak, lib.spume_get_peak, sim, index)
                    for index, name in enumerate(_samples.columns(sim)) if index > 0}

    def read_force(self, solid: str | int) -> tuple[Vector, Vector]:
        """The liquid's force on a solid or the tank, and its torque about the pose's position."""
        force, torque = ffi.new("double[3]"), ffi.new("double[3]")
        self._call(lib.spume_read_force, self._index(solid), force, torque)
        return np.array(list(force)), np.array(list(torque))

    def verify(self, develop: bool = True) -> Verification:
        """Cross-checks the backend against the reference, from a copy of the present state."""
        rows: list[header.Comparison] = []
        report = self._listener.callback(
            "void(void *, spume_comparison *)",
            lambda _, row: rows.append(header.Comparison(**_structs.members(row[0]))))
        with self._work() as sim:
            ok = result("bool", lib.spume_verify, sim, develop, report, ffi.NULL)
            return Verification(ok, rows,
                                _structs.get_all(header.Coverage, lib.spume_get_coverage, sim))

    def profile(self, on: bool = True) -> None:
        self._call(lib.spume_profile, on)

    @property
    def timings(self) -> list[header.Timing]:
        """Of the passes, since `profile` was turned on."""
        with self._use() as sim:
            return _structs.get_all(header.Timing, lib.spume_get_timing, sim)

    # ---- Changing -----------------------------------------------------------------------------

    def set(self, key: str, value: object) -> None:
        """Changes a scene key, as `Scene.set` does, and keeps the liquid."""
        with self._alter() as sim:
            call(lib.spume_set, sim, encode(key), encode_value(value))
            self._assignments.append(assignment(key, value))
            self._samples.update(sim)

    def move_solid(self, solid: str | int, position: npt.ArrayLike | None = None,
                   rotation: npt.ArrayLike | None = None, *, seconds: float) -> None:
        """Takes a solid or the tank over, and moves it steadily to a pose; in 0 seconds it jumps.

        `rotation` is a unit quaternion x, y, z, w; in 2D, an angle in degrees will do.
        """
        dimensions = self.settings.dimensions
        if rotation is not None and np.ndim(rotation) == 0 and dimensions == 2:
            half = np.radians(rotation) / 2
            rotation = [0, -math.sin(half), 0, math.cos(half)]  # y points into the picture
        with self._use():
            index = self._index(solid)
            pose = ffi.new("spume_pose *", self._solid_struct(index).pose)
            given = {"position": position, "rotation": rotation}
            _structs.fill(pose, {k: v for k, v in given.items() if v is not None}, dimensions)
            self._call(lib.spume_move_solid, index, pose, seconds)

    def limit_move(self, solid: str | int, move: npt.ArrayLike) -> Vector:
        """As much of a short move as keeps the solid out of the tank's walls and other solids."""
        limited = ffi.new("double[3]", self._vector("move", move))
        self._call(lib.spume_limit_move, self._index(solid), limited)
        return np.array(list(limited))

    def release_solid(self, solid: str | int) -> None:
        """Lets go of one that `move_solid` took over."""
        self._call(lib.spume_release_solid, self._index(solid))

    def add_liquid(self, positions: npt.ArrayLike, velocities: npt.ArrayLike = (0, 0, 0)) -> int:
        """Adds a particle at each position that has room for one, and says how many."""
        dimensions = self.settings.dimensions
        points = _structs.vectors("positions", positions, dimensions).reshape(-1, 3)
        moves = _structs.vectors("velocities", velocities, dimensions).reshape(-1, 3)
        if len(moves) not in (1, len(points)):
            raise InputError(f"there are {len(points)} positions, and {len(moves)} velocities")
        arrays = [ffi.from_buffer("float[]", np.ascontiguousarray(array, np.float32))
                  for array in (points, np.broadcast_to(moves, points.shape))]
        with self._work() as sim:
            return int(result("size_t", lib.spume_add_liquid, sim, *arrays, len(points)))

    def remove_liquid(self, min: npt.ArrayLike, max: npt.ArrayLike) -> int:
        """Removes the particles in a box, and says how many."""
        with self._work() as sim:
            return int(result("size_t", lib.spume_remove_liquid, sim, self._vector("min", min),
                              self._vector("max", max)))

    def stir(self, center: npt.ArrayLike, radius: float, velocity: npt.ArrayLike,
             strength: float = 1) -> None:
        """Blends the liquid's velocity towards this one: by `strength` at the centre, then less."""
        self._call(lib.spume_stir, self._vector("center", center), radius,
                   self._vector("velocity", velocity), strength)

    def set_detail(self, **detail: Unpack[header.Detail]) -> float:
        """Resamples the liquid to suit a camera's distance or a budget, and gives the spacing."""
        struct = _structs.fill(_structs.new(header.Detail, lib.spume_default_detail), detail)
        with self._alter() as sim:
            return float(result("double", lib.spume_set_detail, sim, struct))

    def save(self, path: StrPath) -> None:
        """Writes a checkpoint."""
        self._call(lib.spume_save, encode(path))

    def restore(self, path: StrPath) -> None:
        """Goes to a checkpoint of the same scene. The samples from after it are dropped."""
        with self._alter() as sim:
            self._samples.update(sim)
            call(lib.spume_restore, sim, encode(path))
            self._samples.rewind(self.state.sampled_until)


def run(scene: Source, folder: StrPath | None = None, *, set: Changes | None = None,
        overwrite: bool = False, resume: bool = False, note: OnNote | None = None,
        progress: ShowProgress = None, **options: Unpack[header.Options]) -> Run:
    """As `spume run`: makes a Simulation, runs it into a folder and closes it."""
    changed = Scene(scene, set)
    folder = default_folder(changed) if folder is None else folder
    check_folder(folder, folder_use(overwrite, resume))
    with Simulation(changed, note=note, progress=progress, **options) as sim:
        return sim.run(folder, overwrite=overwrite, resume=resume)


def _new_goal(keys: header.Goal) -> Any:
    return _structs.fill(_structs.new(header.Goal, lib.spume_default_goal), keys)

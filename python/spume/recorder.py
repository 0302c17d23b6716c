"""Writes a run's folder, as the command does."""
from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any, Callable, Mapping

import numpy as np

from spume import _samples, _structs, header
from spume._handles import Handle, Resource
from spume._library import StrPath, call, encode, ffi, lib, result
from spume.drawing import Pixels, Renderer
from spume.errors import InputError
from spume.scene import Scene
from spume.tables import read_table

if TYPE_CHECKING:
    from spume.simulation import Simulation

OnPicture = Callable[[Pixels], object]


def default_folder(scene: Scene) -> Path:
    """As the command's."""
    return Path("out", Path(scene.name).stem.strip("<>"))


def folder_use(overwrite: bool, resume: bool) -> header.FolderUse:
    if overwrite and resume:
        raise InputError("resume and overwrite exclude each other")
    return "overwrite" if overwrite else "resume" if resume else "new"


def check_folder(folder: StrPath, use: header.FolderUse) -> None:
    call(lib.spume_check_folder, encode(folder), _structs.choice("spume_folder_use", "use", use))


class Recorder(Handle):
    """`Simulation.run`, frame by frame, so that the liquid can be read and steered on the way:

        with spume.Recorder(sim, "out/mine") as recorder:
            while not recorder.advance():
                sim.stir(...)

    The end of the block finishes the run; an exception other than Ctrl-C's marks it as failed.
    `picture` gets each frame's picture on another thread, and `summary` adds to summary.json.
    """

    def __init__(self, sim: Simulation, folder: StrPath, *, overwrite: bool = False,
                 resume: bool = False, steps: int | None = None,
                 checkpoint_every: float | None = None, summary: Mapping[str, object] = {},
                 view: header.View = {}, renderer: Renderer | None = None,
                 picture: OnPicture | None = None) -> None:
        self._sim = sim
        given = {"use": folder_use(overwrite, resume), "steps": steps,
                 "checkpoint_every": checkpoint_every,
                 "summary": json.dumps({"set": sim._assignments, **summary}, allow_nan=False)}
        recording = _structs.fill(_structs.new(header.Recording, lib.spume_default_recording),
                                  {key: value for key, value in given.items() if value is not None})
        shared = [renderer] if renderer else []
        with sim._use(*shared), sim._alter() as pointer:
            if picture or sim.settings.write_images:
                renderer = renderer or sim._own_renderer()
                sim._share(renderer)
                shared = [renderer]
                recording.renderer = renderer._live().pointer
            kept = self._connect(recording, sim._view(None, view), picture)
            sim._samples.update(pointer)
            created = result("spume_recorder *", lib.spume_recorder_create, pointer,
                             encode(folder), recording)
            self._resource = Resource(created, lib.spume_recorder_destroy, Resource(kept, None),
                                      *(handle._live() for handle in (sim, *shared)),
                                      survives_fork=False)
            sim._recorders.add(self._resource)
            if resume:
                self._recall_samples(Path(folder, "probes.csv"), pointer)

    def _connect(self, recording: Any, view: Any, picture: OnPicture | None) -> list[Any]:
        """Gives what must live as long as the recorder."""
        listener, samples = self._sim._listener, self._sim._samples

        def show(_user: Any, pixels: Any, _error: Any) -> int:
            assert picture
            picture(_structs.copy_array(pixels, np.uint8, view.height, view.width, 4))
            return 0

        on_picture = listener.callback("spume_status(void *, uint8_t *, spume_error *)", show,
                                       lib.SPUME_ERROR_WRITE) if picture else ffi.NULL
        on_samples = listener.callback("void(void *, double *, size_t)",
                                       lambda _, rows, count: samples.recorded(rows, count))
        recording.view, recording.picture, recording.samples = view, on_picture, on_samples
        return [recording, view, on_picture, on_samples]

    def _recall_samples(self, path: Path, sim: Any) -> None:
        try:
            self._sim._samples.replace(read_table(path), _samples.columns(sim))
        except InputError:
            pass  # a run with no rows yet; the library has refused a file that is not its own
        self._sim._samples.rewind(self._sim.state.sampled_until)

    def _call(self, function: Any, *arguments: Any) -> bool:
        with self._use(self._sim) as recorder, self._sim._listener.listening():
            return bool(result("bool", function, recorder, *arguments))

    def advance(self, budget: float = 0.2) -> bool:
        """Steps to the next frame, or for that many wall seconds. True at the run's end."""
        return self._call(lib.spume_recorder_advance, budget)

    def finish(self) -> bool:
        """Writes the last state, a checkpoint and the summary. False if the run is cut short."""
        try:
            return self._call(lib.spume_recorder_finish)
        finally:
            self.close()

    def fail(self) -> None:
        """Ends the run as failed, with its last checkpoint kept."""
        with self._use(self._sim) as recorder, self._sim._listener.listening():
            lib.spume_recorder_fail(recorder)
        self.close()

    def __exit__(self, kind: object = None, *_: object) -> None:
        if self.closed or self._sim.closed:
            self.close()
        elif kind in (None, KeyboardInterrupt):
            self.finish()
        else:
            self.fail()

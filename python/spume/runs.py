"""Reads a run's folder. Nothing is loaded before it is asked for."""
from __future__ import annotations

import json
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, Iterator

from spume import _structs, header
from spume._handles import Handle, Resource
from spume._library import StrPath, call, encode, lib, result
from spume._listener import Listener, ShowProgress
from spume.drawing import Renderer
from spume.errors import InputError
from spume.liquid import Liquid
from spume.scene import encode_value
from spume.tables import Table, read_table


class _Player(Liquid):
    """The library's view of a folder, which holds one frame at a time."""

    def __init__(self, folder: Path, progress: ShowProgress) -> None:
        self._listener = Listener(None, progress)
        with self._listener.listening():
            self.run = result("spume_run *", lib.spume_run_open, encode(folder),
                              self._listener.options())
            owner = Resource(self.run, lib.spume_run_destroy)
        self._resource = Resource(lib.spume_run_get_sim(self.run), None, owner)
        self._shown: int | None = None

    def show(self, index: int) -> None:
        if index != self._shown:
            self._shown = None
            with self._work():
                call(lib.spume_run_show, self.run, index)
                self._shown = index

    def set(self, key: str, value: object) -> None:
        with self._work():
            call(lib.spume_run_set, self.run, encode(key), encode_value(value))


class Frame(Liquid):
    """A recorded moment. It is read and drawn as a Simulation is, from the file each time."""

    def __init__(self, player: _Player, index: int, listed: header.Frame) -> None:
        self._player, self._index_in_run = player, index
        self._resource, self._listener = player._resource, player._listener
        self.number = listed.number  # in its files' names
        self.time = listed.time

    @contextmanager
    def _use(self, *others: Handle) -> Iterator[Any]:
        with super()._use(*others) as sim:
            self._player.show(self._index_in_run)
            yield sim

    def write_surface(self) -> None:
        """Writes its surface_*.ply into the run's folder, as `spume mesh` does."""
        with self._work():
            call(lib.spume_run_write_surface, self._player.run)

    def _own_renderer(self) -> Renderer:
        return self._player._own_renderer()

    def __repr__(self) -> str:
        return f"<spume.Frame {self.number} at {self.time:g} s>"


class Run:
    """The folder of a run, by the command or from Python. A notebook shows its last frame."""

    def __init__(self, folder: StrPath, *, progress: ShowProgress = None) -> None:
        self.folder = Path(folder).absolute()
        self._progress = progress
        if not (self.folder / "summary.json").is_file():
            raise InputError(f"{folder} is not the folder of a run, as it has no summary.json")

    @cached_property
    def summary(self) -> dict[str, Any]:
        """What the run did, and with which settings."""
        path = self.folder / "summary.json"
        try:
            summary = json.loads(path.read_bytes())
        except (OSError, ValueError) as error:
            raise InputError(f"{path}: {error}") from None
        if not isinstance(summary, dict) or not {"status", "dimensions"} <= summary.keys():
            raise InputError(f"{path}: this is not the summary of a run")
        return summary

    @cached_property
    def probes(self) -> Table:
        """The columns of probes.csv, by name."""
        return read_table(self.folder / "probes.csv") if self.summary["probes"] else Table()

    @cached_property
    def _player(self) -> _Player:
        return _Player(self.folder, self._progress)

    @cached_property
    def frames(self) -> list[Frame]:
        """Empty if the scene's `output.particles` was false."""
        if not any(self.folder.glob("particles[._]*")):
            return []
        with self._player._use():
            run = self._player.run
            listed = [_structs.get(header.Frame, lib.spume_run_get_frame, run, index)
                      for index in range(lib.spume_run_get_frame_count(run))]
        return [Frame(self._player, index, frame) for index, frame in enumerate(listed)]

    def set(self, key: str, value: object) -> None:
        """Changes the camera or a look, for the frames' pictures. No file changes."""
        self._player.set(key, value)

    def _repr_png_(self) -> bytes | None:
        return self.frames[-1]._repr_png_() if self.frames else None

    def __enter__(self) -> Run:
        return self

    def __exit__(self, *_: object) -> None:
        """Lets go of what has been loaded."""
        for name in "frames", "_player":
            vars(self).pop(name, None)

    def __reduce__(self) -> Any:
        return Run, (self.folder,)

    def __repr__(self) -> str:
        return f"<spume.Run {self.folder}>"


def open(folder: StrPath, *, progress: ShowProgress = None) -> Run:
    """A run's summary, probes and frames, as far as they are written."""
    return Run(folder, progress=progress)

"""Scenes: from a name, a file, text or a dict, with changes by key."""
from __future__ import annotations

import json
import os
import tempfile
from pathlib import Path
from typing import Any, Mapping

import numpy as np

from spume._handles import Handle, Resource
from spume._library import StrPath, call, encode, ffi, lib, result, strings

Changes = Mapping[str, object]


class Yaml(str):
    """A value that is read as YAML, as the command's `--set` reads it. Other strings stay text."""


def _plain(value: object) -> object:
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a scene cannot hold {value!r}")


def to_yaml(value: object) -> str:
    if isinstance(value, Yaml):
        return str(value)
    return json.dumps(value, default=_plain, ensure_ascii=False)


def encode_value(value: object) -> Any:
    return ffi.NULL if value is None else encode(to_yaml(value))


def assignment(key: str, value: object) -> str:
    """As the command's `--set` takes it."""
    return f"{key}={to_yaml(value)}"


def scene_text(pointer: Any) -> str:
    with tempfile.TemporaryDirectory(prefix="spume-") as folder:
        path = Path(folder, "scene.yaml")
        call(lib.spume_scene_save, pointer, encode(path))
        return path.read_text(encoding="utf-8", errors="surrogateescape")


def scenes() -> dict[str, str]:
    """The built-in scenes' texts, by name."""
    return dict(zip(strings(lib.spume_builtin_name), strings(lib.spume_builtin_text)))


class Scene(Handle):
    """A description with the keys of a scene file.

    `source` is a built-in scene's name, a file's path, a dict or another Scene. Paths in a dict are
    relative to the working folder. `set` changes keys, as the method of that name does.
    """

    def __init__(self, source: Source, set: Changes | None = None) -> None:
        if isinstance(source, Scene):
            self._open(source.name, source._text, source._changes)
        elif isinstance(source, Mapping):
            self._open("<dict>", to_yaml(source), [])
        else:
            self._open(os.fspath(source), None, [])
        for key, value in (set or {}).items():
            self.set(key, value)

    @classmethod
    def parse(cls, text: str, name: StrPath = "<text>") -> Scene:
        """From YAML or JSON. `name` stands for its file, in messages and for the paths in it."""
        return _rebuild(os.fspath(name), text, [])

    def _open(self, name: str, text: str | None, changes: list[tuple[str, Yaml | None]]) -> None:
        if text is None:
            pointer = result("spume_scene *", lib.spume_scene_open, encode(name))
        else:
            pointer = result("spume_scene *", lib.spume_scene_parse, encode(text), encode(name))
        self._resource = Resource(pointer, lib.spume_scene_destroy)
        self.name: str = name
        self._text: str | None = text
        self._changes: list[tuple[str, Yaml | None]] = []
        for key, value in changes:
            self.set(key, value)

    def set(self, key: str, value: object) -> None:
        """Sets a key such as "solids.0.density". "solids.+" appends, and None removes."""
        yaml = None if value is None else Yaml(to_yaml(value))
        with self._use() as scene:
            call(lib.spume_scene_set, scene, encode(key), encode_value(yaml))
            self._changes.append((key, yaml))

    def save(self, path: StrPath) -> None:
        """Writes it as YAML, with the paths in it kept valid."""
        with self._use() as scene:
            call(lib.spume_scene_save, scene, encode(path))

    @property
    def text(self) -> str:
        """As YAML, with absolute paths."""
        with self._use() as scene:
            return scene_text(scene)

    def __reduce__(self) -> Any:
        """For another process, which may work in another folder."""
        is_builtin = self._text is None and not os.path.isfile(self.name)
        name = self.name if is_builtin else os.path.abspath(self.name)
        return _rebuild, (name, self._text, self._changes)

    def __repr__(self) -> str:
        return f"<spume.Scene {self.name}>"


Source = StrPath | Mapping[str, object] | Scene


def _rebuild(name: str, text: str | None, changes: list[tuple[str, Yaml | None]]) -> Scene:
    scene = Scene.__new__(Scene)
    scene._open(name, text, changes)
    return scene

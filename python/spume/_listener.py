"""Passes on what the library says while it works: notes, warnings and progress."""
import inspect
import logging
import signal
import sys
import threading
import time
import warnings
from contextlib import contextmanager
from typing import Any, Callable, Iterator

from spume import _structs, errors, header
from spume._library import decode, ffi, lib

OnNote = Callable[[header.Note, str], object]
ShowProgress = bool | Callable[[str, float], object] | None

QUIET_SECONDS = 1  # work that is shorter shows no bar
BAR = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}, {remaining} left"


class Progress:
    """Calls a function, or draws a bar. None draws one in a terminal or a notebook."""

    def __init__(self, show: ShowProgress) -> None:
        if show is None:
            show = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        self._show = show
        self._due = time.monotonic() + QUIET_SECONDS
        self._bar: Any = None

    def __call__(self, task: str, fraction: float) -> None:
        if callable(self._show):
            self._show(task, fraction)
        elif self._show and time.monotonic() >= self._due:
            if self._bar is None:
                from tqdm import tqdm

                self._bar = tqdm(desc=task, total=1, initial=fraction, leave=False, miniters=0,
                                 bar_format=BAR)
            self._bar.set_description_str(task, refresh=False)
            self._bar.update(fraction - self._bar.n)

    def __enter__(self) -> "Progress":
        self._due = time.monotonic() + QUIET_SECONDS
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar = None


def tell(kind: header.Note, text: str) -> None:
    """A warning points at the caller's line; other notes go to the log."""
    if kind != "warning":
        logging.getLogger("spume").info("%s", text)
        return
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals["__name__"].partition(".")[0] in ("spume", "contextlib"):
        level, frame = level + 1, frame.f_back
    warnings.warn(text, errors.Warning, stacklevel=level)


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """Python would raise it in the next callback, whose note or samples would then be lost."""
    handler = signal.getsignal(signal.SIGINT)
    if not callable(handler) or threading.current_thread() is not threading.main_thread():
        yield
        return
    caught: list[Any] = []
    signal.signal(signal.SIGINT, lambda *arguments: caught.append(arguments))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if caught:
            handler(*caught[0])


class Listener:
    """The callbacks of spume_options, for calls within a `listening` block.

    An exception cannot pass through the library, so it waits for the end of the block.
    """

    def __init__(self, note: OnNote | None, progress: ShowProgress) -> None:
        self.tell = note or tell
        self._progress = Progress(progress)
        self._notes: list[tuple[header.Note, str]] = []
        self._raised: BaseException | None = None
        self._on_note = self.callback("void(void *, spume_note, char *)", self._hear)
        self._on_progress = self.callback("void(void *, char *, double)", self._report)

    def callback(self, signature: str, function: Callable[..., object],
                 failure: int | None = None) -> Any:
        """`failure` is what it returns after an exception."""
        return ffi.callback(signature, function, failure, self._keep)

    def options(self) -> Any:
        options = _structs.new(header.Options, lib.spume_default_options)
        options.note, options.progress = self._on_note, self._on_progress
        return options

    def _hear(self, _user: Any, kind: int, text: Any) -> None:
        is_warning = kind == header.ENUMS["spume_note"]["warning"]
        self._notes.append(("warning" if is_warning else "info", decode(text)))

    def _report(self, _user: Any, task: Any, fraction: float) -> None:
        self._progress(decode(task), fraction)

    def _keep(self, _kind: type, error: BaseException, _traceback: object) -> None:
        self._raised = self._raised or error

    @contextmanager
    def listening(self) -> Iterator[None]:
        try:
            with self._progress, _ctrl_c_deferred():
                yield
        finally:
            notes, raised, self._notes, self._raised = self._notes, self._raised, [], None
            for note in notes:
                self.tell(*note)
            if raised:
                raise raised

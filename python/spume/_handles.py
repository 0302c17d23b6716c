"""Keeps the library's rules for handles, whatever Python's threads, collector and forks do."""
import os
import threading
import weakref
from contextlib import ExitStack, contextmanager
from typing import Any, Callable, Iterable, Iterator, TypeVar

from spume.errors import ClosedError, DeviceError

AnyHandle = TypeVar("AnyHandle", bound="Handle")


@contextmanager
def _holding(locks: Iterable[Any]) -> Iterator[None]:
    with ExitStack() as stack:
        for lock in sorted(locks, key=id):  # in one order, so that no two threads wait in a circle
            stack.enter_context(lock)
        yield


def _destroy(destroy: Callable[[Any], None] | None, pointer: Any, locks: set[Any],
             _needs: object) -> None:
    if destroy:
        with _holding(locks):
            destroy(pointer)


class Resource:
    """A pointer, which is destroyed when nothing refers to it, and before those that it needs."""

    def __init__(self, pointer: Any, destroy: Callable[[Any], None] | None, *needs: "Resource",
                 survives_fork: bool = True) -> None:
        self.pointer = pointer
        self.locks: set[Any] = {threading.RLock()}.union(*(other.locks for other in needs))
        self.survives_fork: bool = survives_fork and all(other.survives_fork for other in needs)
        self.at_work = False  # on a thread of the library's, which a fork leaves behind
        self.lost = False
        self.finalizer = weakref.finalize(self, _destroy, destroy, pointer, self.locks, needs)
        self.finalizer.atexit = False  # a daemon thread may still be using it
        _resources.add(self)


class Handle:
    """Its memory is freed by `close`, at the end of a `with` block, or when it is collected."""

    _resource: Resource | None = None

    def close(self) -> None:
        self._resource = None

    @property
    def closed(self) -> bool:
        return self._resource is None or self._resource.lost

    def __enter__(self: AnyHandle) -> AnyHandle:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> Any:
        raise TypeError(f"a spume.{type(self).__name__} cannot be pickled or copied")

    def _live(self) -> Resource:
        resource = self._resource
        if resource is None:
            raise ClosedError(f"the {type(self).__name__} is closed")
        if resource.lost:
            raise ClosedError(f"the {type(self).__name__} was using GL or at work when this "
                              "process was forked; make a new one")
        return resource

    @contextmanager
    def _use(self, *others: "Handle") -> Iterator[Any]:
        """Gives its pointer, which like the others' stays alive and this thread's for the block."""
        resources = [handle._live() for handle in (self, *others)]
        try:
            with _holding({lock for resource in resources for lock in resource.locks}):
                yield resources[0].pointer
        finally:
            resources.clear()  # or a traceback that is kept would keep them past `close`


class _Driver:
    """A GL driver's threads and its connection to the card do not survive a fork."""

    started = False
    lost = False

    def start(self) -> None:
        if self.lost:
            raise DeviceError("OpenGL cannot be used in a process that was forked after it was "
                              "opened; start processes with multiprocessing's 'spawn' method")
        self.started = True


driver = _Driver()
_resources: "weakref.WeakSet[Resource]" = weakref.WeakSet()


def _is_free(lock: Any) -> bool:
    if taken := bool(lock.acquire(blocking=False)):
        lock.release()
    return taken


def _after_fork() -> None:
    driver.lost = driver.started
    for resource in _resources:
        resource.finalizer.detach()  # destroying it could call the driver
        is_idle = not resource.at_work and all(map(_is_free, resource.locks))
        resource.lost |= not (resource.survives_fork and is_idle)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)

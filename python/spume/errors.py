"""An exception for each of the library's statuses, which carries the library's message."""
import builtins


class Error(Exception):
    """Any failure of Spume's."""


class InputError(Error, ValueError):
    """A bad scene, mesh, table, checkpoint or argument."""


class LimitError(Error):
    """More than the memory, the device or a stated limit allows."""


class DeviceError(Error):
    """No suitable GL device, or the driver failed."""


class MemoryError(Error, builtins.MemoryError):
    """An allocation failed."""


class WriteError(Error, OSError):
    """A file could not be written."""


class UnstableError(Error):
    """The simulation blew up. It steps again only after `restore`."""


class BusyError(Error):
    """Not allowed between `begin` and the end of its work."""


class ClosedError(Error, ValueError):
    """The object was closed, or did not survive a fork."""


class Warning(UserWarning):
    """Something in a scene or a run that may not be what was meant."""


BY_STATUS: dict[str, type[Error]] = {
    "error_input": InputError,
    "error_limit": LimitError,
    "error_device": DeviceError,
    "error_memory": MemoryError,
    "error_write": WriteError,
    "error_unstable": UnstableError,
    "error_busy": BusyError,
}

"""Columns of numbers with their units: a run's probes, or a measurement from a CSV file."""
import csv
import math
import re
from typing import Iterator, Mapping

import numpy as np
import numpy.typing as npt

from spume._library import StrPath
from spume._listener import tell
from spume.errors import InputError

Array = npt.NDArray[np.float64]
Row = tuple[int, list[str]]  # a line's number, and its cells

NUMBER = re.compile(r"[-+]?((\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?|nan|inf)", re.I)
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
TITLE = re.compile(r"(.*?)\s*(?:\[([^\[\]]*)\]|\(([^()]*)\))", re.S)
HEADER_LINES = 100  # within which the numbers must start

# A unit that is measured in: the one that probes use, and how many of those it is.
UNITS = {
    "ms": ("s", 1e-3), "min": ("s", 60), "mm": ("m", 1e-3), "cm": ("m", 1e-2),
    "hPa": ("Pa", 100), "mbar": ("Pa", 100), "kPa": ("Pa", 1e3), "bar": ("Pa", 1e5),
    "kN": ("N", 1e3), "°": ("deg", 1), "rad": ("deg", 180 / math.pi),
    "mm/s": ("m/s", 1e-3), "cm/s": ("m/s", 1e-2), "l": ("m3", 1e-3), "l/s": ("m3/s", 1e-3),
}


class Table(dict[str, Array]):
    """A dict of columns, whose `units` has each one's unit. `pandas.DataFrame` takes it."""

    def __init__(self, columns: Mapping[str, Array] = {}, units: Mapping[str, str] = {}) -> None:
        super().__init__(columns)
        self.units = {name: units.get(name, "") for name in columns}

    def __missing__(self, name: str) -> Array:
        raise KeyError(f"there is no column {name!r}; there are {', '.join(self) or 'none'}")

    def title(self, name: str) -> str:
        return f"{name} [{self.units[name]}]" if self.units[name] else name

    def integral(self, name: str) -> float:
        """Over the time. A row of a force or a pressure is its mean since the row before."""
        return float(self[name][1:] @ np.diff(self["time"]))

    def mean(self, name: str, start: float = -math.inf, end: float = math.inf) -> float:
        """Of the rows between two times."""
        times = self["time"]
        return float(self[name][(start <= times) & (times <= end)].mean())

    def converted(self, name: str, unit: str) -> Array:
        """A column in one of the probes' units. One that names no unit is taken to be in it."""
        own = (self.units[name] or unit).replace(" ", "")
        known = {name.lower(): meaning for name, meaning in UNITS.items()}
        base, factor = known.get(own.lower(), (own, 1))
        if base.lower() != unit.replace(" ", "").lower():
            raise InputError(f"{self.title(name)} cannot be converted to {unit}")
        return self[name] * factor


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    for cells in reader:
        if any(stripped := [cell.strip() for cell in cells]):
            yield reader.line_num, stripped


def _is_data(cells: list[str]) -> bool:
    return sum(bool(NUMBER.fullmatch(cell)) for cell in cells) > 1


def _split_title(title: str) -> tuple[str, str]:
    found = TITLE.fullmatch(title)
    return (found[1], (found[2] or found[3] or "").strip()) if found else (title, "")


def _titles(above: list[Row]) -> list[tuple[str, str]]:
    """Names and units, from the last row above the numbers, or the last two if it has units."""
    last = above[-1][1]
    units = [cell.strip("[]() ") for cell in last]
    if len(above) > 1 and next(filter(None, units), "") in ("s", "ms", "min"):
        titles = [_split_title(title) for title in above[-2][1]]
        return [(name, unit or below)
                for (name, unit), below in zip(titles, units + [""] * len(titles))]
    return [_split_title(title) for title in last]


def _check_decimal_mark(path: StrPath, rows: list[Row], separator: str) -> None:
    """One mark must serve throughout, and must not be one that could group thousands."""
    marked = {mark: [(line, cell) for line, cells in rows for cell in cells if mark in cell]
              for mark in ".,"}
    if all(marked.values()):
        line, cell = min(marked.values(), key=len)[0]
        raise InputError(f"{path}:{line}: '{cell}' has another decimal mark than other numbers; "
                         "use one mark, and no thousands separators")
    unusual = marked["." if separator == ";" else ","]
    if unusual and all(THOUSANDS.fullmatch(cell) for _, cell in unusual):
        line, cell = unusual[0]
        raise InputError(f"{path}:{line}: '{cell}' is ambiguous; write it with no thousands "
                         "separator, or with another number of decimals")


def _number(path: StrPath, line: int, cell: str) -> float:
    if cell and not NUMBER.fullmatch(cell):
        raise InputError(f"{path}:{line}: '{cell}' is not a number")
    return float(cell.replace(",", ".") or "nan")


def read_table(path: StrPath) -> Table:
    """Reads a CSV file with titles such as `time [s]`. An empty cell is NaN."""
    try:
        with open(path, newline="", encoding="utf-8-sig") as file:
            lines = file.readlines()
        for separator in "\t;,":
            head = list(_rows(lines[:HEADER_LINES], separator))
            start = next((k for k, (_, cells) in enumerate(head) if _is_data(cells)), None)
            if start is not None:
                return _parse(path, list(_rows(lines, separator)), start, separator)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeError:
        raise InputError(f"{path}: this is not UTF-8 text; save it as CSV in UTF-8") from None
    except csv.Error as error:
        raise InputError(f"{path}: {error}") from None
    raise InputError(f"{path}:1: none of the first {HEADER_LINES} lines is a row of two or more "
                     "numbers")


def _parse(path: StrPath, rows: list[Row], start: int, separator: str) -> Table:
    if start == 0:
        raise InputError(f"{path}:{rows[0][0]}: the columns need titles, such as 'time [s]'")
    header_line, header = rows[start - 1]
    if any(map(NUMBER.fullmatch, header)):  # so these are no titles, but a first row with a fault
        for cell in header:
            _number(path, header_line, cell)
    titles = _titles(rows[:start])
    width = max(len(titles), *(len(cells) for _, cells in rows[start:]))
    data = [(line, cells + [""] * (width - len(cells))) for line, cells in rows[start:]]
    kept: dict[str, int] = {}
    for index, (name, _) in enumerate(titles + [("", "")] * (width - len(titles))):
        filled = [(line, cells[index]) for line, cells in data if cells[index]]
        if filled and not any(NUMBER.fullmatch(cell) for _, cell in filled):
            tell("warning", f"{path}:{header_line}: the column '{name}' has no number, and is "
                            "skipped")
        elif filled and not name:
            raise InputError(f"{path}:{filled[0][0]}: a value has no title above it")
        elif name in kept:
            raise InputError(f"{path}:{header_line}: two columns are named '{name}'")
        elif name:
            kept[name] = index
    data = [(line, [cells[index] for index in kept.values()]) for line, cells in data]
    values = np.array([[_number(path, line, cell) for cell in cells] for line, cells in data])
    _check_decimal_mark(path, data, separator)
    return Table(dict(zip(kept, values.T)), {name: titles[k][1] for name, k in kept.items()})

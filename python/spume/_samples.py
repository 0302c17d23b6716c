"""Collects the rows that a simulation's probes give."""
from typing import Any

import numpy as np

from spume import _structs, header
from spume._library import ffi, lib
from spume.tables import Array, Table

ROWS_AT_ONCE = 256


def columns(sim: Any) -> dict[str, str]:
    """Their units, by their names as probes.csv has them."""
    found = (_structs.get(header.Column, lib.spume_get_column, sim, index)
             for index in range(lib.spume_get_column_count(sim)))
    return {".".join(filter(None, (column.probe, column.component))): column.unit
            for column in found}


class Samples:
    """Rows are copied and not taken from the library, so that a recorder still finds them all.

    They are only ever added to an array here, which tables can therefore share.
    """

    def __init__(self) -> None:
        self._units: dict[str, str] = {}
        self._rows = np.empty((0, 0))
        self._count = 0
        self._copied = 0  # of the rows that the library holds

    def update(self, sim: Any) -> None:
        units = columns(sim)
        if list(units.items()) != list(self._units.items()):
            self.replace(self.table(), units)
        rows = np.empty((ROWS_AT_ONCE, len(units)))
        while units and (count := lib.spume_copy_samples(
                sim, self._copied, ffi.from_buffer("double[]", rows), len(rows))):
            self._append(rows[:count])
            self._copied += count

    def recorded(self, rows: Any, count: int) -> None:
        """The oldest rows, which a recorder has taken from the library."""
        known = min(self._copied, count)
        self._copied -= known
        self._append(_structs.copy_array(rows, np.float64, count, len(self._units))[known:])

    def _append(self, rows: Array) -> None:
        end = self._count + len(rows)
        if end > len(self._rows):
            self._rows = np.pad(self._rows, ((0, end), (0, 0)))
        self._rows[self._count:end] = rows
        self._count = end

    def replace(self, table: Table, units: dict[str, str]) -> None:
        """Takes these columns from a table. One that is new has NaN in the earlier rows."""
        self._rows = np.full((len(table["time"]) if table and units else 0, len(units)), np.nan)
        for index, (name, unit) in enumerate(units.items()):
            if table.units.get(name) == unit:
                self._rows[:, index] = table[name]
        self._units, self._count = units, len(self._rows)
        if not units:
            self._copied = 0

    def rewind(self, time: float) -> None:
        """After a restore, in which the library dropped all its rows: drops those from then on."""
        self._copied = 0
        if self._units:
            self._count = int(np.searchsorted(self._rows[:self._count, 0], time))
            self._rows = self._rows[:self._count].copy()

    def table(self) -> Table:
        rows = self._rows[:self._count]
        rows.flags.writeable = False
        return Table(dict(zip(self._units, rows.T)), self._units)

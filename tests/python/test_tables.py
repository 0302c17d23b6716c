"""Measurements, as people save them."""
from pathlib import Path

import numpy as np
import pytest

import spume


def read(text):
    Path("table.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    return spume.read_table("table.csv")


@pytest.mark.parametrize("text", [
    "time [s],H [mm]\n0,1.5\n0.5,-20\n",
    "\ufefftime [s],H [mm]\r\n0,1.5\r\n0.5,-2E1",
    "time [s],H [mm]\r0,1.5\r0.5,-20\r",
    "Gauge 3, 2024;\n\ntime (s);H (mm);\n0;1,5;\n;;\n0,5;-20;\n",
    "time\tH\ns\tmm\n0\t1,5\n0,5\t-20\n",
    '"time [s]", "H [mm]"\n"0", "1,5"\n"0,5", "-20"\n',
    ",time[s],H[mm]\n,0,1.5\n,.5,-20\n",
])
def test_every_form_gives_the_same_table(text):
    table = read(text)
    assert {name: column.tolist() for name, column in table.items()} == {"time": [0, 0.5],
                                                                         "H": [1.5, -20]}
    assert table.units == {"time": "s", "H": "mm"}
    assert table.converted("H", "m").tolist() == [0.0015, -0.02]


def test_an_empty_cell_is_not_a_number():
    with pytest.warns(spume.Warning, match="'remark' has no number"):
        table = read("t,a,b,remark\n0,1,,dry\n1,,2\n")
    assert list(table) == ["t", "a", "b"]
    assert np.isnan([table["b"][0], table["a"][1]]).all() and table["b"][1] == 2


@pytest.mark.parametrize("text, message", [
    ("", "table.csv:1: none"),
    ("0,1\n1,2\n", "table.csv:1: the columns need titles"),
    ("t,H\n0,1\n1,high\n", "table.csv:3: 'high' is not a number"),
    ("t,H\n0,high\n1,2\n", "table.csv:2: 'high' is not a number"),
    ("t,H,P\nn/a,1,2\n1,2,3\n", "table.csv:2: 'n/a' is not a number"),
    ("t,H\n0,1\n1,2,5\n", "table.csv:3: a value has no title"),
    ("t,H,H\n0,1,2\n", "table.csv:1: two columns"),
    ("t\tP\n0\t900\n1\t1,200\n", "table.csv:3: '1,200' is ambiguous"),
    ("t;P\n0,5;900\n1,5;1.200\n", "table.csv:3: '1.200' has another decimal mark"),
    ("t,H\n0,1\n".encode("utf-16"), "UTF-8"),
])
def test_what_is_unclear_is_refused(text, message):
    with pytest.raises(spume.InputError, match=message):
        read(text)

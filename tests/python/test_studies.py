"""Plots and convergence, from Python and from `python3 -m spume`."""
import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import spume
from spume.__main__ import main
from spume.convergence import judge

SPACINGS = (0.04, 0.03, 0.02)


def test_a_plot_has_the_probes_their_units_and_the_measurement(sim):
    run = sim.run("dam")
    Path("gauge.csv").write_text("Time [ms];h [cm];other\n0;30;1\n100;27,5;1\n900;10;1\n")
    with pytest.warns(spume.Warning, match="no probe is named other"):
        figure = spume.plot("dam", measured="gauge.csv")
    assert [axes.get_ylabel() for axes in figure.axes] == ["H [m]", "F.x [N]", "F.z [N]"]
    computed, measured = figure.axes[0].lines
    assert computed.get_ydata().tolist() == run.probes["H"].tolist()
    assert measured.get_xydata() == pytest.approx(np.array([[0, 0.3], [0.1, 0.275]]))
    assert figure.axes[0].get_xlim()[1] < 0.3
    figure = spume.plot({"a $^$": run, "b": sim}, probes=["F"])
    assert [len(axes.lines) for axes in figure.axes] == [2, 2]
    assert figure._repr_png_().startswith(b"\x89PNG")


@pytest.mark.slow
def test_the_plot_command(sim, capsys):
    sim.run("dam")
    subprocess.run([sys.executable, "-B", "-m", "spume", "plot", "dam"], check=True)
    with Image.open("dam/probes.png") as picture:
        assert len(set(picture.getdata())) > 50
    Path("wrong.csv").write_text("t,H [Pa]\n0,1\n")
    Path("other.csv").write_text("t,G\n0,1\n")
    for words, status, message in [
            (["absent"], 2, "absent is not"), (["dam", "--probe=G"], 2, "there are H, F.x"),
            (["dam", "--measured=wrong.csv"], 2, "wrong.csv: H [Pa] cannot be converted to m"),
            (["dam", "--measured=other.csv"], 2, "no column is named as a probe"),
            (["dam", "--out=absent/plot.png"], 1, "absent/plot.png: No such")]:
        assert main(["plot", *words]) == status
        assert message in capsys.readouterr().err


@pytest.mark.parametrize("order", [0.7, 1, 2, 3.5])
def test_the_order_of_a_power_law_is_found(order):
    values = tuple(10 + 0.1 * (spacing / 0.02)**order for spacing in SPACINGS)
    found = judge("F", "peak", "N", SPACINGS, values, 0.05)
    assert found.order == pytest.approx(order, abs=0.01)
    assert found.converged and found.uncertainty > 0.1 / values[-1]  # the true error


@pytest.mark.parametrize("values, verdict", [
    ((16, 14.5, 13), "NOT converged: still moving"),
    ((10, 11, 10), "NOT converged: goes up and down"),
    ((10, 10.1, 11), "NOT converged: the changes grow"),
    ((0, 0, 0), "NOT known: it reads 0"),
    ((10, 10.02, 10.01), "converged"),
    ((0.3, -0.2, 0.1), "negligible"),
])
def test_verdicts(values, verdict):
    found = judge("F", "peak", "N", SPACINGS, values, 0.05, beside=abs(values[0]) and 100)
    assert (found.verdict, found.converged) == (verdict, "NOT" not in verdict)


def test_still_water_converges_to_its_weight(scene):
    pool = {"solids": None, "fluid.0.box.max": [0.6, 0.25], "duration": 0.1,
            "probes.1.force": "tank"}
    study = spume.converge(scene, "study", set=pool, backend="cpu", threads=1)
    assert study.spacings == pytest.approx([0.04, 0.02 * math.sqrt(2), 0.02])
    assert study.volumes == pytest.approx([0.15] * 3, rel=0.01)
    found = {(row.column, row.kind): row for row in study.quantities}
    assert found["F.z", "impulse"].values == pytest.approx([-0.1 * 9810 * 0.15] * 3, rel=0.02)
    assert found["H", "mean"].values == pytest.approx([0.25] * 3, rel=0.02)
    assert all(found[column, "impulse"].converged for column in ("F.x", "F.z"))


@pytest.mark.slow
def test_the_converge_command_says_what_has_not(scene, capsys):
    spume.Scene(scene).save("dam.yaml")
    words = ["converge", "dam.yaml", "--backend=cpu", "--threads=1", "--set", "duration=0.25"]
    assert main([*words, "--tolerance=0.001"]) == 0
    assert "NOT converged to 0.1% at a spacing of 0.02 m: " in capsys.readouterr().out
    assert Path("out/dam-convergence/convergence.png").exists()
    for more, message in ((["--set", "probes=[]"], "no probes"),
                          (["--spacings", "0.02", "0.02", "0.04"], "three spacings")):
        assert main(words + more) == 2
        assert message in capsys.readouterr().err

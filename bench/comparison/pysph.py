"""Debian's PySPH on the dam break, in a process of its own."""
import importlib.util
import sys
from pathlib import Path

from .case import Case, Result
from .process import Launcher

NAME = "PySPH"


def installed() -> bool:
    return importlib.util.find_spec("pysph") is not None


def run(launcher: Launcher, case: Case) -> Result:
    command = ["env", f"PYTHONPATH={Path(__file__).parents[1]}", sys.executable, "-m",
               "comparison.pysph_case"]
    launcher.run(*command, 0.1, 1e-6)  # compiles, which must not count as its memory
    done = launcher.run(*command, case.spacing, case.span)
    return Result(NAME, "wcsph", case.particles, int(done.number_after("timed steps")),
                  simulated=done.number_after("simulated seconds"),
                  stepping=done.number_after("stepping seconds"),
                  elapsed=done.elapsed, peak_bytes=done.peak_bytes)

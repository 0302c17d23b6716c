"""Runs the programs that are measured."""
import dataclasses
import os
import re
import subprocess
import time
from pathlib import Path


class Failure(Exception):
    """A program failed, or did not do the work that it was asked to."""


@dataclasses.dataclass(frozen=True)
class Finished:
    output: str
    elapsed: float  # s
    peak_bytes: int

    def number_after(self, label: str) -> float:
        """The number that follows a label and its row of dots or colon."""
        found = re.search(re.escape(label) + r"[.: ]+(\d[\d,]*\.?\d*(?:e[-+]?\d+)?)", self.output)
        if not found:
            raise Failure(f"no '{label}' in this output:\n{self.output[-2000:]}")
        return float(found[1].replace(",", ""))


@dataclasses.dataclass(frozen=True)
class Launcher:
    folder: Path  # for the programs' inputs and outputs
    threads: int

    def run(self, *command: object) -> Finished:
        words = [str(word) for word in command]
        # A child's peak memory starts from its parent's, so the small GNU time stands between.
        peak = self.folder / "peak"
        start = time.monotonic()
        child = subprocess.run(
            ["time", "--format=%M", f"--output={peak}", *words], cwd=self.folder,
            env=os.environ | {"OMP_NUM_THREADS": str(self.threads)},
            stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
        elapsed = time.monotonic() - start
        if child.returncode != 0:
            said = (child.stdout[-1000:] + child.stderr[-1000:]).strip()
            raise Failure(f"{' '.join(words)} ended with status {child.returncode}:\n{said}")
        return Finished(child.stdout, elapsed, 1024 * int(peak.read_text()))

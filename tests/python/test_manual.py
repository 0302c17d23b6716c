"""Runs the examples of docs/python.md, in order, as a notebook would."""
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

PAGE = Path(__file__).resolve().parents[2] / "docs/python.md"


@pytest.mark.slow
def test_the_examples_run():
    page = PAGE.read_text()
    blocks = re.findall(r"^```(python|sh)\n(.*?)^```$", page, re.M | re.S)
    assert 2 * len(blocks) == page.count("```") > 10
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    for language, command in ("python", [sys.executable, "-W", "error::UserWarning", "-c"]), (
            "sh", ["sh", "-ec"]):
        code = "\n".join(text for kind, text in blocks if kind == language)
        done = subprocess.run([*command, code], env={**os.environ, "PATH": path},
                              capture_output=True, text=True)
        assert done.returncode == 0 and "warning" not in done.stderr, done.stderr
    for name in re.findall(r"[\w/-]+\.png", "".join(text for _, text in blocks)):
        assert Path(name).stat().st_size > 1000

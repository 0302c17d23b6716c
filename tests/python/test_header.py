"""All that spume.h declares is reachable."""
import re
from pathlib import Path

import spume
from spume import errors, header

HEADER = (Path(__file__).resolve().parents[2] / "src/include/spume.h").read_text()

# Calls that have a twin, which does their work in the package.
TWINS = {
    "spume_advance_to": "spume_advance",  # in slices, so that Ctrl-C can stop it
    "spume_take_samples": "spume_copy_samples",  # which leaves them for a recorder
    "spume_scene_set_numbers": "spume_scene_set",
    "spume_set_numbers": "spume_set",
}


def test_the_package_uses_every_function():
    declared = set(re.findall(r"^SPUME_API [^(]*?(spume_\w+)\(", HEADER, re.M))
    sources = "".join(path.read_text() for path in Path(spume.__file__).parent.glob("*.py"))
    used = set(re.findall(r"\blib\.(spume_\w+)", sources))
    assert len(declared) > 50
    assert declared - used == set(TWINS), "see 'Adding a call' in docs/python.md"
    assert set(TWINS.values()) <= used <= declared


def test_every_status_has_an_exception():
    for name in header.ENUMS["spume_status"].keys() - {"ok"}:
        exception = getattr(spume, name.removeprefix("error_").title() + "Error")
        assert errors.BY_STATUS[name] is exception and issubclass(exception, spume.Error)


def test_every_field_can_be_read(sim):
    assert header.FIELDS.keys() == header.ENUMS["spume_field"].keys()
    for field in header.FIELDS:
        assert len(sim.read(field)) == sim.state.particles


def test_the_version_is_the_header_s():
    assert spume.__version__ == (f"{header.VERSION_MAJOR}.{header.VERSION_MINOR}."
                                 f"{header.VERSION_PATCH}")

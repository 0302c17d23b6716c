"""Includes point one way, as docs/architecture.md lays out."""
import re
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2] / "src"
INCLUDE = re.compile(r'^\s*#\s*include [<"](.*)[>"]', re.M)

# A folder may include itself and the layers below its own.
LAYERS = [
    {"include"},
    {"base"},
    {"backend", "gl", "geometry", "document"},
    {"physics", "import", "scene"},
    {"solver", "reference", "cpu", "gpu", "seed", "bodies", "surface"},
    {"schema"},
    {"model"},
    {"state"},
    {"coupling"},
    {"flow"},
    {"sim"},
    {"checkpoint"},
    {"api"},
    {"output", "verify", "render"},
    {"run"},
    {"app"},
]
LEVEL = {folder: level for level, layer in enumerate(LAYERS) for folder in layer}

# The program is an ordinary client of the library, and the reference shares no formula.
ONLY = {"app": {"output", "base"}, "output": {"base"}, "reference": {"backend", "base"}}
FOR_PROGRAMS = {"base/system_program.h", "base/system_offload.h"}
WITH_WINDOWS = {("app", "viewer"), ("base", "system_windows")}  # which has no GL without one
OF_ONE_SYSTEM = re.compile(
    r"base/system_\w+/|sys/|EGL/|(windows|io|unistd|fcntl|dirent|dlfcn|pthread|signal)\.h")


def fault(path, header):
    """Why the file at `path`, from src/, may not include `header`; None if it may."""
    folder = path.parts[0]
    if re.match(r"GLFW/|.*imgui", header) and path.parts[:2] not in WITH_WINDOWS:
        return "only the viewer knows the window libraries"
    if OF_ONE_SYSTEM.match(header) and not re.match(r"base/system_\w+/", path.as_posix()):
        return "what is specific to a system stays in that system's folder"
    if header.startswith(".."):
        return "headers are named from src/"
    if header in FOR_PROGRAMS and folder not in {"app", "base"}:
        return "the library leaves signals and processes alone"
    used = header.split("/")[0]
    if used == folder or used not in LEVEL:
        return None
    if LEVEL[used] >= LEVEL[folder] or used not in ONLY.get(folder, LEVEL):
        return f"{folder} may not include {used}"
    return None


class Includes(unittest.TestCase):
    def test_every_folder_has_a_layer(self):
        self.assertEqual({path.name for path in SOURCE.iterdir() if path.is_dir()}, set(LEVEL))

    def test_the_source_keeps_the_rules(self):
        includes = [(path.relative_to(SOURCE), header)
                    for path in SOURCE.rglob("*") if path.suffix in {".c", ".h", ".cpp"}
                    for header in INCLUDE.findall(path.read_text())]
        self.assertGreater(len(includes), 100)
        self.assertEqual([f"{path}: {header}: {fault(path, header)}"
                          for path, header in includes if fault(path, header)], [])

    def test_paths_reach_the_c_library_only_through_the_system(self):
        """On Windows it would read them in the user's code page, and not as UTF-8."""
        self.assertEqual([path.name for path in SOURCE.rglob("*.c")
                          if not path.parent.name.startswith("system_")
                          and re.search(r"\b(fopen|remove|rename)\([^)]", path.read_text())], [])

    def test_the_rules_refuse_what_they_should(self):
        for path, header in [("reference/density.c", "physics/kernel.h"), ("cpu/a.c", "gpu/b.h"),
                             ("base/text.c", "api/sim.h"), ("app/run.c", "api/sim.h"),
                             ("gl/gl.c", "GLFW/glfw3.h"), ("base/text.c", "../api/sim.h"),
                             ("app/run.c", "unistd.h"), ("base/file.c", "windows.h")]:
            self.assertIsNotNone(fault(Path(path), header), (path, header))


if __name__ == "__main__":
    unittest.main()

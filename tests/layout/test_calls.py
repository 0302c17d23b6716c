"""No circle of calls runs through the files of the source, and no folder is crowded."""
import graphlib
import os
import re
import subprocess
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2] / "src"
MOST_FILES = 32


def symbols(paths, *flags):
    """Pairs of an object file and a name."""
    listing = subprocess.run(["nm", "-A", "-P", *flags, *paths], capture_output=True, text=True,
                             check=True)
    return [re.match(r"(.*): (\S+)", line).groups() for line in listing.stdout.splitlines()]


def find_circle(uses):
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


class Calls(unittest.TestCase):
    def test_no_file_calls_one_that_calls_it(self):
        objects = os.environ["OBJECTS"].split(":")
        owners = {name: path for path, name in symbols(objects, "-g", "--defined-only")}
        uses = {path: set() for path in objects}
        for path, name in symbols(objects, "-u"):
            if name in owners:
                uses[path].add(owners[name])
        self.assertGreater(sum(map(len, uses.values())), 300)
        self.assertIsNone(find_circle(uses))

    def test_a_circle_is_found(self):
        self.assertIsNotNone(find_circle({"a": {"b"}, "b": {"c"}, "c": {"a"}}))

    def test_no_folder_is_crowded(self):
        counts = {folder: len(files) for folder, _, files in os.walk(SOURCE)}
        self.assertEqual({folder: n for folder, n in counts.items() if n > MOST_FILES}, {})


if __name__ == "__main__":
    unittest.main()

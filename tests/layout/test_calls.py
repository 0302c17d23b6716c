"""No circle of calls runs through the files of the source, and no folder is crowded."""
import graphlib
import os
import subprocess
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2] / "src"
MOST_FILES = 32


def symbols(path, *flags):
    listing = subprocess.run(["nm", "-P", *flags, path], capture_output=True, text=True, check=True)
    return {line.split()[0] for line in listing.stdout.splitlines()}


def find_circle(uses):
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


class Calls(unittest.TestCase):
    def test_no_file_calls_one_that_calls_it(self):
        objects = os.environ["OBJECTS"].split(":")
        owners = {name: path for path in objects for name in symbols(path, "-g", "--defined-only")}
        uses = {path: {owners[name] for name in symbols(path, "-u") if name in owners}
                for path in objects}
        self.assertGreater(sum(map(len, uses.values())), 300)
        self.assertIsNone(find_circle(uses))

    def test_a_circle_is_found(self):
        self.assertIsNotNone(find_circle({"a": {"b"}, "b": {"c"}, "c": {"a"}}))

    def test_no_folder_is_crowded(self):
        counts = {folder: len(files) for folder, _, files in os.walk(SOURCE)}
        self.assertEqual({folder: n for folder, n in counts.items() if n > MOST_FILES}, {})


if __name__ == "__main__":
    unittest.main()

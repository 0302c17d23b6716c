"""The libraries export the header's functions and nothing else, and keep to their promises."""
import os
import re
import subprocess
import unittest
from pathlib import Path

HEADER = Path(__file__).resolve().parents[2] / "src/include/spume.h"


def symbols(*arguments):
    listing = subprocess.check_output(["nm", "--format=just-symbols", *arguments], text=True)
    return {line.split("@")[0] for line in listing.split() if not line.endswith(":")}


class Symbols(unittest.TestCase):
    def test_exports(self):
        declared = set(re.findall(r"^SPUME_API .*?(spume_\w+)\(", HEADER.read_text(), re.M))
        self.assertIn("spume_create", declared)
        self.assertEqual(symbols("--defined-only", "--dynamic", os.environ["SHARED"]), declared)
        self.assertEqual(symbols("--defined-only", "--extern-only", os.environ["STATIC"]), declared)

    def test_no_exit_printing_or_window(self):
        used = symbols("--undefined-only", "--dynamic", os.environ["SHARED"])
        self.assertIn("free", used)
        banned = (r"_?exit|abort|__assert_fail|(__)?v?printf(_chk)?|puts|perror|stdout|stderr|"
                  r"setlocale|signal|sigaction|glfw.*|X[A-Z].*")
        self.assertEqual([name for name in used if re.fullmatch(banned, name)], [])

    def test_no_writable_globals(self):
        table = subprocess.check_output(["objdump", "-t", os.environ["STATIC"]], text=True)
        objects = re.findall(r" O (\S+)\s.* (\S+)$", table, re.M)
        self.assertTrue(objects)
        self.assertEqual([name for section, name in objects
                          if re.match(r"\.t?(bss|data)(?!\.rel\.ro)", section)], [])


if __name__ == "__main__":
    unittest.main()

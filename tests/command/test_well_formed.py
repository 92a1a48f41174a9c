"""Programs that g++ accepts are accepted."""

import unittest
from pathlib import Path

from tests.harness.tools import CLFRONT, attempt, read


class WellFormed(unittest.TestCase):
    def test_each_program_is_accepted(self) -> None:
        for source in read(Path(__file__).with_name("well_formed.txt")).splitlines()[1:]:
            with self.subTest(source):
                done = attempt(CLFRONT, "-w", "-fsyntax-only", "-", input=source)
                self.assertEqual((done.returncode, done.stderr), (0, ""))

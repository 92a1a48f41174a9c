"""Random programs print on PoCL what they print under g++."""

import tempfile
import unittest
from pathlib import Path

from tests.harness.random_program import Writer
from tests.harness.tools import CLFRONT_RUN, output_of


class RandomPrograms(unittest.TestCase):
    def test_they_agree_with_the_host_compiler(self) -> None:
        for seed, level in ((1, "-O0"), (2, "-O2"), (3, "-O2")):
            with self.subTest(seed=seed), tempfile.TemporaryDirectory() as scratch:
                source, binary = Path(scratch) / "random.cpp", Path(scratch) / "random"
                source.write_text(Writer(seed).program())
                output_of("g++", "-std=c++17", "-w", source, "-o", binary)
                self.assertEqual(output_of(CLFRONT_RUN, "--verify-ir", level, source),
                                 output_of(binary))

"""The C libraries as a linker sees them."""

import unittest

from tests.harness.tools import BUILD, output_of


class Libraries(unittest.TestCase):
    def test_only_clf_names_are_exported(self) -> None:
        for library in ("translator/libclfront.a", "runtime/libclfront_runtime.a"):
            listing = output_of("nm", "--defined-only", "--extern-only", BUILD / library)
            names = [line.split()[-1] for line in listing.splitlines() if " " in line]
            self.assertTrue(names)
            self.assertEqual([name for name in names if not name.startswith("clf_")], [])

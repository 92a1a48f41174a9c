"""The output's precautions against drivers that the other tests do not run on."""

import unittest

from tests.harness.tools import CLFRONT, ROOT, output_of

NO_VECTORISER = "vec_type_hint(float8)"


class Vectoriser(unittest.TestCase):
    def test_it_is_turned_off_where_a_private_address_becomes_a_number(self) -> None:
        case = ROOT / "tests/kernels/pointer_picks_address_space_per_work_item.clcpp"
        self.assertIn(NO_VECTORISER, output_of(CLFRONT, case))

    def test_it_is_left_on_elsewhere(self) -> None:
        self.assertNotIn(NO_VECTORISER, output_of(CLFRONT, ROOT / "tests/bench/small.clcpp"))

"""Compares clfront -E with g++ -E, token for token, on the inputs in tests/preprocessor."""

import re
import unittest

from tests.harness.tools import CLFRONT, ROOT, output_of

TOKEN = re.compile(r"""
    (?:u8|[uUL])? R" ([^(\s]*) \( .*? \) \1 " \w*
  | (?:u8|[uUL])? (?: "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' ) \w*
  | \.?\d (?:[eEpP][+-] | '\w | [\w.])*
  | [\w$]+
  | %:%: | <<= | >>= | ->\* | \.\.\. | :: | \#\# | <:(?!:[^:>]) | :> | <% | %> | %:
  | -> | \.\* | \+\+ | -- | << | >> | && | \|\| | [-+*/%&|^<>=!]= | \S
""", re.S | re.X)
INPUTS = sorted((ROOT / "tests/preprocessor").glob("*.in"))


def tokens(text: str) -> list[str]:
    return [match[0] for match in TOKEN.finditer(text)]


class Preprocessor(unittest.TestCase):
    def test_tokens_equal_those_of_gcc(self) -> None:
        self.assertTrue(INPUTS)
        for path in INPUTS:
            with self.subTest(path.name):
                theirs = output_of("g++", "-std=gnu++17", "-E", "-P", "-x", "c++", path)
                self.assertEqual(tokens(output_of(CLFRONT, "-E", "-P", path)), tokens(theirs))

    def test_line_markers_keep_the_lines_of_a_second_reading(self) -> None:
        source = ('#define F(x) x\nF(\n1)\nR"(\n)" /*\n*/\nseventh\n' + "\n" * 20 +
                  'far\n#line 5 "odd\\\\\\"name"\nmoved\n')
        first = output_of(CLFRONT, "-E", "-", input=source)
        for word, place in [("seventh", '7 "<stdin>"'), ("far", '28 "<stdin>"'),
                            ("moved", '5 "odd\\\\\\"name"')]:
            second = output_of(CLFRONT, "-E", "-P", f"-D{word}=__LINE__ __FILE__", "-", input=first)
            self.assertIn(place, second)

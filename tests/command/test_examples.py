"""Keeps the examples working, and the pages that show them true."""

import re
import tempfile
import unittest
from pathlib import Path

from tests.harness.pictures import read_png, rms_difference
from tests.harness.tools import BUILD, CLFRONT, CLFRONT_RUN, ROOT, output_of, read

FIRST_CLASS = "examples/first_class.cpp"


def code_blocks(page: str, language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```", read(ROOT / page), re.M | re.S)


class FirstClass(unittest.TestCase):
    page = "docs/example.md"

    def test_page_shows_the_source(self) -> None:
        self.assertEqual(code_blocks(self.page, "cpp"), [read(ROOT / FIRST_CLASS)])

    def test_page_shows_the_translation(self) -> None:
        self.assertEqual(code_blocks(self.page, "c"),
                         [output_of(CLFRONT, "-O0", FIRST_CLASS, cwd=ROOT)],
                         "run scripts/update-example-page")

    def test_page_shows_what_it_prints(self) -> None:
        self.assertEqual(code_blocks(self.page, "text"),
                         [output_of(CLFRONT_RUN, ROOT / FIRST_CLASS)])


class Renderer(unittest.TestCase):
    def test_small_render_matches_the_picture_in_the_readme(self) -> None:
        shown = read_png(ROOT / "docs/render.png")
        shrink, block_side, samples, rms_limit = 4, 8, 16, 4
        with tempfile.TemporaryDirectory() as scratch:
            output_of(BUILD / "render", Path(scratch, "small.png"), shown.width // shrink, samples)
            small = read_png(Path(scratch, "small.png"))
        self.assertLess(rms_difference(small.block_means(block_side),
                                       shown.block_means(block_side * shrink)), rms_limit)

"""Keeps the examples working, and the pages that show them true."""

import re
import shlex
import tempfile
import unittest
from pathlib import Path

from tests.harness.pictures import read_png, rms_difference
from tests.harness.tools import BUILD, CLFRONT, ROOT, attempt, output_of, read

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


class Pages(unittest.TestCase):
    pages = ["README.md", *sorted(f"docs/{path.name}" for path in ROOT.glob("docs/*.md"))]

    def test_commands_print_what_is_shown(self) -> None:
        consoles = "".join(block for page in self.pages for block in code_blocks(page, "console"))
        exchanges = re.split(r"^\$ ", consoles.replace("\\\n", ""), flags=re.M)[1:]
        self.assertTrue(exchanges)
        with tempfile.TemporaryDirectory() as scratch:
            for link, target in {"build": BUILD, "examples": ROOT / "examples",
                                 "tests": ROOT / "tests"}.items():
                Path(scratch, link).symlink_to(target)
            for command, _, shown in (exchange.partition("\n") for exchange in exchanges):
                with self.subTest(command):
                    done = attempt(*shlex.split(command), cwd=scratch)
                    self.assertEqual(done.stdout + done.stderr, shown)

    def test_links_lead_to_files(self) -> None:
        for page in self.pages:
            prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", read(ROOT / page))
            for link in re.findall(r"\]\((?!https?:)([^)#]+)", prose):
                with self.subTest(page=page, link=link):
                    self.assertTrue(((ROOT / page).parent / link).exists())


class Renderer(unittest.TestCase):
    def test_small_render_matches_the_picture_in_the_readme(self) -> None:
        shown = read_png(ROOT / "docs/render.png")
        shrink, block_side, samples, rms_limit = 4, 8, 16, 4
        with tempfile.TemporaryDirectory() as scratch:
            output_of(BUILD / "render", Path(scratch, "small.png"), shown.width // shrink, samples)
            small = read_png(Path(scratch, "small.png"))
        self.assertLess(rms_difference(small.block_means(block_side),
                                       shown.block_means(block_side * shrink)), rms_limit)

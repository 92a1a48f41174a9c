"""Reads pictures and measures how far apart they are."""

import math
from pathlib import Path
from typing import NamedTuple

from tests.harness.tools import output_of


class Picture(NamedTuple):
    width: int
    height: int
    values: list[int]  # the channels of each pixel in turn

    def block_means(self, side: int) -> list[float]:
        """Averages each channel over squares, which evens out a renderer's noise."""
        channels = len(self.values) // (self.width * self.height)
        sums: dict[tuple[int, int, int], int] = {}
        for index, value in enumerate(self.values):
            pixel, channel = divmod(index, channels)
            block = (pixel // self.width // side, pixel % self.width // side, channel)
            sums[block] = sums.get(block, 0) + value
        return [total / side**2 for total in sums.values()]


def read_png(path: Path, *options: str) -> Picture:
    _, width, height, _, *values = output_of("pngtopnm", "-plain", *options, path).split()
    return Picture(int(width), int(height), [int(value) for value in values])


def rms_difference(first: list[float], second: list[float]) -> float:
    return math.dist(first, second) / math.sqrt(len(first))

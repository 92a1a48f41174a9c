"""Runs a workload on the device and natively, and checks that the results agree.

As a test: python3 -m tests.bench.workload FILE
"""

import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from tests.harness.launch import find_launch
from tests.harness.pictures import Picture, rms_difference
from tests.harness.tools import BUILD, ROOT, output_of, read

NATIVE_COMPILER = ["g++", "-std=c++17", "-O3", "-march=native", "-fopenmp"]
BLOCK_SIDE = 8
IMAGE_RMS_LIMIT = 0.25  # in 8-bit levels: above rounding differences, below one missing bounce


class Run(NamedTuple):
    seconds: float
    values: list[int]


def run(*command: object) -> Run:
    seconds, *values = output_of(*command).split()
    return Run(float(seconds), [int(value) for value in values])


def block_means(pixels: list[int], width: int) -> list[float]:
    channels = [pixel >> shift & 255 for pixel in pixels for shift in (16, 8, 0)]
    return Picture(width, len(pixels) // width, channels).block_means(BLOCK_SIDE)


def compare(workload: Path, repeats: int) -> tuple[float, float]:
    """Returns the best times on the device and natively."""
    source = read(workload)
    launch = find_launch(source)
    assert launch, f"{workload} has no launch line"
    width, height, *_ = [*map(int, launch.global_size.split("x")), 1]
    numbers = [width, height, launch.out_count, repeats]
    device = run(BUILD / "tests/time_kernel", workload, *numbers)
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch, "native")
        output_of(*NATIVE_COMPILER, f'-DWORKLOAD="{workload.resolve()}"',
                  f"-DHAS_SETUP={int(launch.has_setup)}", ROOT / "tests/bench/native.cpp",
                  "-o", program)
        native = run(program, *numbers)

    if "// compare: image" in source:
        rms = rms_difference(block_means(device.values, width), block_means(native.values, width))
        assert rms <= IMAGE_RMS_LIMIT, f"{workload}: the pictures differ, with block RMS {rms:.2f}"
    else:
        assert device.values == native.values, f"{workload}: the results differ"
    return device.seconds, native.seconds


if __name__ == "__main__":
    compare(Path(sys.argv[1]), repeats=1)

"""Holds the particle example against the same physics in Python. Vectors are complex numbers."""

import unittest

from tests.harness.tools import CLFRONT_RUN, ROOT, output_of

COUNT, STEPS, TIME, FRICTION = 192, 5, 0.02, 0.5
Particle = tuple[complex, complex]


def pull(offset: complex, mass: float) -> complex:
    return complex(offset * mass / (abs(offset) ** 2 + 0.01) ** 1.5)


def advance(particles: list[Particle]) -> list[Particle]:
    result = []
    for position, velocity in particles:
        outward = position / abs(position)
        acceleration = pull(-position, 1) - outward * FRICTION * (velocity / outward).real
        acceleration += sum(pull(other - position, 0.2 / COUNT) for other, _ in particles)
        velocity += acceleration * TIME
        result.append((position + velocity * TIME, velocity))
    return result


def simulate(*options: str) -> list[list[float]]:
    each = f"--global {COUNT} --local 64 --arg stars"
    printed = output_of(CLFRONT_RUN, *options, ROOT / "examples/particles.clcpp", *f"""
        --buffer stars:float4:{COUNT} --buffer histogram:int8:1 --buffer speeds:float2:1
        --kernel choose_forces --arg {FRICTION} --kernel scatter {each} --arg 1 --print stars
        --repeat {STEPS} --kernel kick {each} --arg {TIME} --kernel drift {each} --arg {TIME} --end
        --kernel measure {each} --arg histogram --arg speeds
        --print stars --print histogram --print speeds""".split())
    return [[float(word) for word in line.split()] for line in printed.splitlines()]


class Particles(unittest.TestCase):
    def check(self, *options: str) -> None:
        *rows, histogram, (mean, highest) = simulate(*options)
        states = [(complex(x, y), complex(dx, dy)) for x, y, dx, dy in rows]
        expected, moved = states[:COUNT], states[COUNT:]
        self.assertEqual(len(set(expected)), COUNT)
        for _ in range(STEPS):
            expected = advance(expected)
        for ours, theirs in zip(moved, expected):
            self.assertLess(abs(ours[0] - theirs[0]) + abs(ours[1] - theirs[1]), 1e-4)

        speeds = [abs(velocity) for _, velocity in moved]
        bins = [min(int(4 * speed), 7) for speed in speeds]
        self.assertEqual(histogram, [bins.count(index) for index in range(8)])
        self.assertAlmostEqual(mean, sum(speeds) / COUNT, places=4)
        self.assertAlmostEqual(highest, max(speeds), places=4)

    def test_optimised(self) -> None:
        self.check()

    def test_plain(self) -> None:
        self.check("-O0")

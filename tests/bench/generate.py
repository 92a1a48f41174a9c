#!/usr/bin/env python3
"""Prints a large class-heavy program that both clfront and Clang's C++ for OpenCL accept.

The program is many variations of the files in modules/, all reachable from one kernel. In those
files, @Word is a class name of the variation's own, @int and @float are constants, and
@mix(a, b, ...) is an arithmetic expression over its operands. Each has `unsigned run(unsigned)`.
"""

import argparse
import itertools
import random
import re
from pathlib import Path

MODULES = sorted((Path(__file__).parent / "modules").glob("*.in"))
QUALIFIERS = ["Coarse", "Fine", "Inner", "Outer", "Primary", "Shadow", "Sparse", "Dense", "Cached"]
MODULES_PER_STAGE = 16
DEFAULT_LINES = 50_000


def mixture(operands: list[str], dice: random.Random) -> str:
    """Returns a random expression that uses every operand and is defined for unsigned values."""
    if len(operands) == 1:
        form = dice.choice(["{0}", "{0}", "({0} * {1}u)", "({0} >> {2})", "({0} % {1}u)"])
        return form.format(operands[0], dice.randint(3, 99), dice.randint(1, 7))
    split = dice.randrange(1, len(operands))
    left, right = mixture(operands[:split], dice), mixture(operands[split:], dice)
    return f"({left} {dice.choice('++-^')} {right})"


def variation(module: str, number: int, dice: random.Random) -> str:
    qualifier = dice.choice(QUALIFIERS)
    text = re.sub(r"@([A-Z]\w*)", rf"{qualifier}\g<1>{number}", module)
    text = re.sub(r"@int", lambda _: str(dice.randint(2, 9)), text)
    text = re.sub(r"@float", lambda _: f"{dice.randint(1, 15) / 8}f", text)
    return re.sub(r"@mix\((.*?)\)", lambda found: mixture(found[1].split(", "), dice), text)


def chain(name: str, callees: list[str]) -> str:
    calls = "".join(f"    value = value * 31u + {callee}(value);\n" for callee in callees)
    return f"unsigned {name}(unsigned value) {{\n{calls}    return value;\n}}\n"


def generate(lines: int) -> str:
    dice = random.Random(1)
    modules = itertools.cycle([(path.stem, path.read_text()) for path in MODULES])
    parts: list[str] = []
    entries: list[str] = []
    while lines > 0:
        topic, module = next(modules)
        space = f"{topic}{len(entries)}"
        parts.append(f"namespace {space} {{\n{variation(module, len(entries), dice)}}}\n")
        entries.append(f"{space}::run")
        lines -= parts[-1].count("\n") + 2
    stages = {f"stage{first}": entries[first:first + MODULES_PER_STAGE]
              for first in range(0, len(entries), MODULES_PER_STAGE)}
    parts += [chain(name, callees) for name, callees in stages.items()]
    parts.append(chain("all_stages", list(stages)))
    parts.append("kernel void test(global int* out) {\n"
                 "    out[get_global_id(0)] = int(all_stages(unsigned(get_global_id(0))));\n}\n")
    return "\n".join(parts)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", nargs="?", type=int, default=DEFAULT_LINES)
    print(generate(parser.parse_args().lines), end="")

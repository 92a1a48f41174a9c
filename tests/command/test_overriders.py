"""Compares final overriders with g++'s in random hierarchies of virtual and repeated bases."""

import random
import re
import tempfile
import unittest
from pathlib import Path

from tests.harness.tools import CLFRONT, CLFRONT_RUN, attempt, output_of

CLASS_COUNT = 7
# No two may be taken for each other.
SIGNATURES = ["f()", "f() const", "g()"]


def hierarchy(seed: int) -> str:
    """A namespace with one class a line. `visit` calls each virtual of each base subobject."""
    choose = random.Random(seed)
    lines = [f"namespace h{seed} {{"]
    for number in range(CLASS_COUNT):
        bases = choose.sample(range(number), min(number, choose.choice([0, 1, 1, 2, 2, 3])))
        # Every derivation goes through a class of its own, so that no direct base is ambiguous.
        links = "".join(f"struct L{number}_{base} : {choose.choice(['', 'virtual '])}C{base} {{}}; "
                        for base in bases)
        members, calls = "", "".join(f"L{number}_{base}::visit(); " for base in bases)
        for signature in choose.sample(SIGNATURES, choose.choice([0, 1, 1, 2])):
            body = "= 0;" if choose.random() < 0.15 else "{ return mark; }"
            members += f"virtual int {signature} {body} "
            self = f"((const C{number} *)this)" if "const" in signature else "this"
            calls += f"seen = seen * 31 + {self}->{signature[0]}(); "
        heads = " : " * bool(bases) + ", ".join(f"L{number}_{base}" for base in bases)
        lines.append(f"{links}struct C{number}{heads} {{ int mark = {number}; {members}"
                     f"void visit() {{ {calls}}} }};")
    return "\n".join(lines) + " }\n"


PREAMBLE = "unsigned seen; "
REPORT = """
#include <cstdio>
template <class T> unsigned outcome() {
    seen = __is_abstract(T);
    if constexpr (!__is_abstract(T)) T().visit();
    return seen;
}
"""


def first_error_lines(errors: str) -> dict[int, int]:
    """For each hierarchy with an error, its first faulty line, counted from its own start."""
    first: dict[int, int] = {}
    for line, text in re.findall(r"^<stdin>:(\d+):\d+: error: (.*)", errors, re.M):
        assert "final overrider" in text, text
        seed, within = divmod(int(line) - 1, CLASS_COUNT + 1)
        first.setdefault(seed, within)
    return first


class Overriders(unittest.TestCase):
    seeds = range(300)
    ambiguous: dict[int, int]

    @classmethod
    def setUpClass(cls) -> None:
        done = attempt("g++", "-std=c++17", "-w", "-fsyntax-only", "-xc++", "-",
                       input=PREAMBLE + "".join(map(hierarchy, cls.seeds)))
        cls.ambiguous = first_error_lines(done.stderr)

    def test_the_same_classes_lack_a_unique_final_overrider(self) -> None:
        self.assertGreater(len(self.ambiguous), 10)
        for seed in self.seeds:
            done = attempt(CLFRONT, "-fsyntax-only", "-", input=PREAMBLE + hierarchy(seed))
            self.assertEqual(first_error_lines(done.stderr).get(0), self.ambiguous.get(seed), seed)

    def test_the_same_classes_are_abstract_and_calls_reach_the_same_functions(self) -> None:
        valid = [seed for seed in self.seeds if seed not in self.ambiguous][:40]
        prints = "".join(f'printf("h{seed} %u\\n", outcome<h{seed}::C{CLASS_COUNT - 1}>());\n'
                         for seed in valid)
        with tempfile.TemporaryDirectory() as scratch:
            source, binary = Path(scratch) / "calls.cpp", Path(scratch) / "calls"
            source.write_text(PREAMBLE + "".join(map(hierarchy, valid)) + REPORT +
                              f"int main() {{\n{prints}}}\n")
            output_of("g++", "-std=c++17", "-w", source, "-o", binary)
            self.assertEqual(output_of(CLFRONT_RUN, source), output_of(binary))

"""Compares the layout of random classes with g++'s. CLFRONT_LAYOUT_SEEDS=N tries more of them."""

import os
import random
import tempfile
import unittest
from dataclasses import dataclass, field
from pathlib import Path

from tests.harness.tools import CLFRONT, CLFRONT_RUN, output_of

INTEGER_BITS = {"bool": 1, "char": 8, "unsigned char": 8, "short": 16, "int": 32, "unsigned": 32,
                "long": 64, "unsigned long long": 64, "Small": 8}
SCALARS = [*INTEGER_BITS, "float", "double", "Pointer", "Method"]
PREAMBLE = """
#include <cstdio>
#include <cstring>
enum Small : unsigned char {};
struct Owner;
using Pointer = int *;
using Method = void (Owner::*)();
"""
# What makes a class a POD, or not, decides whether its tail padding is reused.
EXTRAS = ["", "", "", "", "@();", "~@();", "@() = default;", "@(const @ &) = delete;",
          "@ &operator=(const @ &) { return *this; }", "@ &operator=(@ &&) { return *this; }",
          "static int shared;", "void method();"]
MAX_PARTS = 40


@dataclass
class Record:
    name: str
    is_union: bool
    text: str = ""
    parts: int = 1  # bounds the size of what is built from it
    bases: list["Record"] = field(default_factory=list)
    members: list[str] = field(default_factory=list)
    bit_fields: list[str] = field(default_factory=list)

    def ancestors(self) -> list[str]:
        return [name for base in self.bases for name in [base.name, *base.ancestors()]]


class Generator:
    def __init__(self, seed: int, count: int) -> None:
        self.random = random.Random(seed)
        self.records: list[Record] = []
        for number in range(count):
            self.records.append(self.record(f"C{number}"))

    def chance(self, percent: int) -> bool:
        return self.random.randrange(100) < percent

    def attributes(self) -> str:
        packed = " __attribute__((packed))" * self.chance(8)
        aligned = f" __attribute__((aligned({1 << self.random.randrange(6)})))" * self.chance(8)
        return packed + aligned

    def usable(self) -> list[Record]:
        return [each for each in self.records[-12:] if each.parts < MAX_PARTS]

    def bit_field(self, record: Record, name: str) -> str:
        kind, bits = self.random.choice(list(INTEGER_BITS.items()))
        if self.chance(25):
            return f"{kind} : {self.random.choice([0, self.random.randint(1, bits)])};"
        record.bit_fields.append(name)
        return f"{kind} {name} : {self.random.randint(1, bits)}{self.attributes()};"

    def member(self, record: Record, name: str) -> str:
        if self.chance(35):
            return self.bit_field(record, name)
        record.members.append(name)
        bounds = self.random.choice(["", "", "", "", "[1]", "[3]", "[2][2]"])
        if self.usable() and self.chance(35):
            inner = self.random.choice(self.usable())
            record.parts += inner.parts * (4 if bounds else 1)
            return f"{inner.name} {name}{bounds}{self.attributes()};"
        if not record.is_union and self.chance(3):
            return f"int &{name};"
        bounds = "[0]" if self.chance(3) else bounds
        initializer = "{}" * (not record.is_union and not bounds and self.chance(4))
        return f"{self.random.choice(SCALARS)} {name}{bounds}{self.attributes()}{initializer};"

    def record(self, name: str) -> Record:
        record = Record(name, is_union=self.chance(10))
        choices = [each for each in self.usable() if not each.is_union and not record.is_union]
        empties = [each for each in choices if not each.members and not each.bit_fields]
        choices = empties if self.chance(40) else choices
        count = min(len(choices), self.random.choice([0, 0, 1, 1, 2, 3]))
        record.bases = self.random.sample(choices, count)
        record.parts += sum(base.parts for base in record.bases)
        members = [self.member(record, f"{name.lower()}_{number}")
                   for number in range(self.random.choice([0, 0, 0, 1, 2, 3, 6]))]
        bases = " : " * bool(record.bases) + ", ".join(base.name for base in record.bases)
        record.text = (f"{'union' if record.is_union else 'struct'}{self.attributes()} {name}"
                       f"{bases} {{ {' '.join(members)} "
                       f"{self.random.choice(EXTRAS).replace('@', name)} }};\n")
        if self.chance(10):
            limit = 1 << self.random.randrange(5)
            record.text = f"#pragma pack(push, {limit})\n{record.text}#pragma pack(pop)\n"
        if not record.is_union:
            record.text += f"struct After{name} : {name} {{ char next; }};\n"
        return record

    def declarations(self) -> str:
        return PREAMBLE + "".join(record.text for record in self.records)

    def constants(self) -> list[str]:
        found = []
        for record in self.records:
            found += [f"sizeof({record.name})", f"alignof({record.name})"]
            found += [f"__builtin_offsetof({record.name}, {name})" for name in record.members]
            if not record.is_union:
                found.append(f"__builtin_offsetof(After{record.name}, next)")
        return found

    def probes(self) -> str:
        """A program that prints what no constant shows: where bases and bit-fields lie."""
        lines = []
        for record in self.records:
            whole = f"(({record.name} *)bytes)"
            lines += [f'show_base("{record.name} {base.name}", ({base.name} *){whole});'
                      for base in record.bases if record.ancestors().count(base.name) == 1]
            lines += [f'{whole}->{name} = decltype({record.name}::{name})(-1); '
                      f'show_bits("{name}", sizeof({record.name}));' for name in record.bit_fields]
        return self.declarations() + """
            alignas(32) unsigned char bytes[1 << 16];
            __attribute__((noinline)) void show_base(const char *name, void *base) {
                printf("%s at %d\\n", name, int((unsigned char *)base - bytes));
            }
            __attribute__((noinline)) void show_bits(const char *name, int size) {
                for (int i = 0; i < size; bytes[i++] = 0)
                    if (bytes[i]) printf("%s byte %d is %d\\n", name, i, bytes[i]);
            }
            int main() {
            """ + "\n".join(lines) + "\n}\n"


class Layout(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.source = Path(scratch.name) / "layout.cpp"

    def printed_by_gcc(self, program: str) -> str:
        self.source.write_text(program)
        binary = self.source.with_suffix("")
        output_of("g++", "-std=c++17", "-w", self.source, "-o", binary)
        return output_of(binary)

    def test_sizes_alignments_and_offsets_equal_those_of_gcc(self) -> None:
        for seed in range(int(os.environ.get("CLFRONT_LAYOUT_SEEDS", 3))):
            generator = Generator(seed, count=600)
            constants = generator.constants()
            values = self.printed_by_gcc(
                f"{generator.declarations()} const long all[] = {{{', '.join(constants)}}};"
                'int main() { for (long each : all) printf("%ld\\n", each); }').split()
            self.assertEqual(len(values), len(constants))
            self.source.write_text(generator.declarations() + "".join(
                f"static_assert({constant} == {value});\n"
                for constant, value in zip(constants, values)))
            with self.subTest(seed=seed):
                output_of(CLFRONT, "-w", "-fsyntax-only", self.source)

    def test_bases_and_bit_fields_lie_where_gcc_puts_them(self) -> None:
        expected = self.printed_by_gcc(Generator(seed=0, count=150).probes())
        self.assertIn(" byte ", expected)
        self.assertEqual(output_of(CLFRONT_RUN, "-w", self.source), expected)

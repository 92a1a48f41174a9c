"""Constants equal g++'s; what is none is refused with its reason, or stops at a limit."""

import random
import resource
import tempfile
import unittest
from pathlib import Path

from tests.harness.tools import CLFRONT, attempt, output_of

MEMORY_CAP = 1 << 30

# Declarations, an int expression, and a word of the reason.
NOT_CONSTANT = [
    ("", "2147483647 + 1", "overflows"),
    ("", "(-2147483647 - 1) % -1", "overflows"),
    ("", "-(-9223372036854775807L - 1) > 0", "overflows"),
    ("", "1e38f * 10 > 0", "overflows"),
    ("", "1 / 0", "zero"),
    ("", "1.0 / 0 > 0", "zero"),
    ("", "1 << 32", "shifts"),
    ("", "1 >> -1", "shifts"),
    ("", "int(1e10)", "fit"),
    ("", "__builtin_sqrt(-1) > 0", "sqrt"),
    ("", "*new int(1)", "heap"),
    ("int count = 1;", "count", "'count' is not const"),
    ("const float real = 1;", "int(real)", "'real' is not constexpr"),
    ("extern const int later;", "later", "later"),
    ("const volatile int port = 1;", "port", "volatile"),
    ("int plain() { return 1; }", "plain()", "'plain' is not constexpr"),
    ("constexpr int declared();", "declared()", "not defined"),
    ("constexpr int f(int n) { if (n) return 1; }", "f(0)", "without returning"),
    ("constexpr int f(int n) { return n ? 1 : throw 0; }", "f(0)", "exception"),
    ("constexpr int cells[2][2] = {};", "cells[0][2]", "bounds"),
    ("constexpr int cells[2][2] = {};", "cells[1][-1]", "bounds"),
    ("constexpr int cells[2] = {};", "*(cells + 2)", "bounds"),
    ("constexpr int cells[2] = {};", "cells + 3 == cells", "bounds"),
    ("constexpr const int *null = nullptr;", "*null", "null"),
    ("struct S { constexpr int f() { return 1; } }; constexpr S *s = nullptr;", "s->f()", "null"),
    ("int a, b;", "&a < &b", "order"),
    ("constexpr int n = 1;", "*reinterpret_cast<const char *>(&n)", "reinterprets"),
    ("constexpr int f() { int *p = 0; { int n = 1; p = &n; } return *p; }", "f()", "lifetime"),
    ("struct S { int a, b; constexpr S() : a(b), b(1) {} };", "S().a", "never set"),
    ("union U { int a, b; }; constexpr U u{1};", "u.b", "active"),
    ("union U { int a, b; }; constexpr int f() { U u{1}; return u.b = 2; }", "f()", "active"),
    ("struct S { mutable int m; }; constexpr S s{1};", "s.m", "mutable"),
    ("struct S { mutable int m; }; constexpr S s{1};", "S(s).m", "mutable"),
    ("constexpr int f() { const int n = 1; return ++const_cast<int &>(n); }", "f()", "const"),
    ("int count; constexpr int f(int &n) { return n = 1; }", "f(count)", "did not make"),
    ("struct S { int n; ~S() {} };", "S{1}.n", "destructor"),
    ("constexpr int f(int n) { return f(n + 1); }", "f(0)", "limit of 512"),
    ("constexpr int f(int n) { while (n) {} return 0; }", "f(1)", "steps"),
]

TOO_COSTLY = [
    ("constexpr int f() { char big[1L << 33] = {}; return big[0]; }", "bytes"),
    ("constexpr int f(int n = 0) { char big[1 << 20] = {}; return f(n + 1) + big[0]; }", "bytes"),
    ("constexpr int f() { for (;;) { char big[1 << 20] = {1}; } }", "steps"),
    ("struct P { int *p = nullptr; };"
     "constexpr int f() { for (int n = 0;;) { P held{&n}; P copy = held; } }", "steps"),
]


TYPES = ["bool", "char", "unsigned char", "short", "int", "unsigned", "long", "unsigned long",
         "float", "double"]
LITERALS = ["0", "1", "-1", "2", "7", "31", "255", "2147483647", "(-2147483647 - 1)", "4294967295u",
            "9223372036854775807L", "16777217", "0.1f", "-2.5", "1e9f", "3e18"]
# The value of F()(), or 0.125 where that is no constant. Its parameter keeps g++ from seeing
# early that a function can never be one.
FOLDED = """
template <int> struct Is {};
template <class F> constexpr auto folded(F f, int) -> decltype(Is<(F()() != 0)>(), 0.0) {
    return f();
}
template <class F> constexpr double folded(F, ...) { return 0.125; }
"""


def random_expression(choose: random.Random, depth: int) -> str:
    if depth == 0:
        return f"({choose.choice(LITERALS)} - zero)"
    left, right = (random_expression(choose, choose.randrange(depth)) for _ in range(2))
    kind = choose.choice(TYPES)
    whole = choose.choice(TYPES[:-2])
    return choose.choice([
        f"({left} {choose.choice('+-*/')} {right})",
        f"({left} {choose.choice(['<', '>=', '==', '&&', '||'])} {right})",
        f"(({whole}){left} {choose.choice('%&|^')} (int){right})",
        f"(({whole}){left} >> (int){right})",
        f"(-({kind}){left})",
        f"({left} ? {right} : ({kind})3)"])


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


class Constants(unittest.TestCase):
    def assert_refused(self, source: str, word: str) -> None:
        done = attempt(CLFRONT, "-fsyntax-only", "-", input=source, preexec_fn=cap_memory)
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn("is not a constant expression", done.stderr)
        self.assertRegex(done.stderr, f"note: .*{word}")

    def test_what_gcc_or_clang_refuses_is_refused_with_the_reason(self) -> None:
        for declarations, value, word in NOT_CONSTANT:
            with self.subTest(value):
                source = f"{declarations}\nconstexpr int result = {value};\n"
                self.assert_refused(source, word)
                self.assertTrue(any(
                    attempt(other, "-std=c++17", "-fsyntax-only", "-xc++", "-",
                            input=source).returncode for other in ("g++", "clang++")))

    def test_random_arithmetic_equals_that_of_gcc(self) -> None:
        choose = random.Random(1)
        calls = [f"folded(Case{number}(), 0)" for number in range(1500)]
        cases = "".join(f"struct Case{number} {{ constexpr auto operator()(int zero = 0) const {{ "
                        f"return {random_expression(choose, 3)}; }} }};\n"
                        for number in range(len(calls)))
        with tempfile.TemporaryDirectory() as scratch:
            binary = Path(scratch) / "values"
            output_of("g++", "-std=c++17", "-w", "-xc++", "-", "-o", binary,
                      input=f"#include <cstdio>\n{FOLDED}{cases}"
                            f"constexpr double all[] = {{{', '.join(calls)}}};"
                            'int main() { for (double each : all) printf("%a\\n", each); }')
            values = output_of(binary).split()
        self.assertGreater(values.count("0x1p-3"), 50)
        output_of(CLFRONT, "-w", "-fsyntax-only", "-", input=FOLDED + cases + "".join(
            f"static_assert({call} == {value});\n" for call, value in zip(calls, values)))

    def test_runaway_evaluation_stops_at_a_limit(self) -> None:
        for declarations, word in TOO_COSTLY:
            with self.subTest(declarations):
                self.assert_refused(f"{declarations}\nconstexpr int result = f();\n", word)

    def test_a_long_chain_of_constants_stops_before_the_stack_ends(self) -> None:
        chain = "".join(f"const float a{n + 1} = a{n};" for n in range(300000))
        self.assert_refused(f"const float a0 = 1; {chain} const int last = a300000;"
                            "constexpr int result = last;", "'last' has no constant initializer")

    def test_a_huge_table_of_zeros_needs_no_memory(self) -> None:
        source = ("struct Cell { long n; constexpr Cell() : n(0) {} };"
                  "constexpr Cell cells[1 << 14][1 << 14]; constexpr int plain[1 << 29] = {};")
        done = attempt(CLFRONT, "-fsyntax-only", "-", input=source, preexec_fn=cap_memory)
        self.assertEqual((done.returncode, done.stderr), (0, ""))

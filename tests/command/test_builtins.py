"""Holds the built-in functions against Clang's declarations of OpenCL C 1.2."""

import re
import tempfile
import unittest
from collections import defaultdict
from pathlib import Path

from tests.harness.tools import CLFRONT, attempt, output_of

SCALARS = ["char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "float", "double"]
DECLARATION = re.compile(r"^(\w[\w ]*?) +(\w+) ?\(([^()]*)\);", re.M)
NOISE = re.compile(r"__attribute__\(\(.*?\)\)+|__(?:global|local|private)\b")
NOT_BUILT = re.compile(r"atom|barrier|.*fence|prefetch|v(load|store)")


def plain_type(parameter: str) -> str:
    words = parameter.replace("unsigned ", "u").replace("size_t", "ulong").replace("*", " ").split()
    return words[0] + " *" * ("*" in parameter)


def clang_signatures() -> dict[str, set[tuple[str, ...]]]:
    """For each name, the result and parameter types of its overloads."""
    header = output_of("clang", "-x", "cl", "-cl-std=CL1.2", "--target=spir64", "-cl-no-stdinc",
                       "-Xclang", "-cl-ext=-all,+cl_khr_fp64", "-E", "-P", "-",
                       input="#include <opencl-c-base.h>\n#undef cl_khr_extended_bit_ops\n"
                             "#include <opencl-c.h>\n")
    signatures = defaultdict(set)
    for result, name, parameters in DECLARATION.findall(NOISE.sub("", header)):
        types = [result, *(each for each in parameters.split(",") if each not in ("", "void"))]
        signatures[name].add(tuple(map(plain_type, types)))
    return signatures


def is_scalar(signature: tuple[str, ...]) -> bool:
    return all(each.removesuffix(" *") in SCALARS for each in signature)


class Builtins(unittest.TestCase):
    signatures: dict[str, set[tuple[str, ...]]]

    @classmethod
    def setUpClass(cls) -> None:
        cls.signatures = clang_signatures()

    def errors_in(self, text: str, suffix: str = ".clcpp") -> str:
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch) / f"names{suffix}"
            path.write_text(text)
            done = attempt(CLFRONT, "-fsyntax-only", path)
        self.assertEqual(done.returncode, int(bool(done.stderr)), done.stderr)
        return done.stderr

    def test_each_scalar_overload_exists_and_no_other(self) -> None:
        lines = []
        for name, overloads in self.signatures.items():
            scalar = set(filter(is_scalar, overloads))
            if not scalar or NOT_BUILT.match(name):
                continue
            lines.append(f"template <class F> constexpr auto has_{name}(int) "
                         f"-> decltype(static_cast<F *>({name}), true) {{ return true; }}\n"
                         f"template <class F> constexpr bool has_{name}(...) {{ return false; }}")
            # Each real signature, and that signature with one type swapped for another.
            nearby = {tuple(new if each == old else each for each in signature)
                      for signature in scalar for old in signature for new in SCALARS}
            for signature in sorted(scalar | nearby):
                lines.append(f"static_assert(has_{name}<{signature[0]}({', '.join(signature[1:])})>"
                             f"(0) == {int(signature in scalar)});")
        self.assertGreater(len(lines), 5000)
        self.assertEqual(self.errors_in("\n".join(lines)), "")

    def test_each_other_function_is_refused_by_name(self) -> None:
        names = [name for name, overloads in self.signatures.items()
                 if NOT_BUILT.match(name) or not any(map(is_scalar, overloads))]
        self.assertGreater(len(names), 500)
        batch = 15  # stays below the limit on errors
        for start in range(0, len(names), batch):
            errors = self.errors_in("".join(f"void use_{name}() {{ {name}(0); }}\n"
                                            for name in names[start:start + batch]))
            for name in names[start:start + batch]:
                self.assertIn(f"'{name}' cannot be translated", errors)

    def test_reinterpretation_takes_each_type_of_its_size(self) -> None:
        pairs = [(result, source) for result in SCALARS for source in SCALARS]
        self.assertEqual(self.errors_in("".join(
            f"template <class T> constexpr auto takes_{result}(int) -> "
            f"decltype(static_cast<{result} (*)(T)>(as_{result}), true) {{ return true; }}\n"
            f"template <class T> constexpr bool takes_{result}(...) {{ return false; }}\n"
            for result in SCALARS) + "".join(
            f"static_assert(takes_{result}<{source}>(0) == (sizeof({result}) == sizeof({source})));"
            for result, source in pairs)), "")

    def test_types_are_free_names_in_ordinary_files(self) -> None:
        self.assertEqual(self.errors_in("int uchar, uint, half, float3, image2d_t;", ".cpp"), "")
        self.assertIn("ushort", self.errors_in("ushort small;", ".cpp"))
        self.assertIn("vector types", self.errors_in("float4 colour;"))
        self.assertIn("barriers", self.errors_in("void wait() { barrier(1); }", ".cpp"))

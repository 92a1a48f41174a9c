"""Holds the built-in functions against Clang's declarations of OpenCL C 1.2."""

import re
import tempfile
import unittest
from collections import defaultdict
from pathlib import Path

from tests.harness.tools import CLFRONT, attempt, output_of

Signature = tuple[str, ...]  # the result, then the parameters

SCALARS = ["char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float",
           "double"]
WIDTHS = ["", "2", "3", "4", "8", "16"]
EXTENSIONS = ["fp16", "fp64", "global_int32_base_atomics", "global_int32_extended_atomics",
              "int64_base_atomics", "int64_extended_atomics", "3d_image_writes"]
DECLARATION = re.compile(r"^(\w[\w ]*?) +(\w+) ?\(([^()]*)\);", re.M)
NOISE = re.compile(r"__attribute__\(\(.*?\)\)+|\b(__)?(global|local|private|read_only)\b")
SYNONYMS = {"unsigned ": "u", "size_t": "ulong", "cl_mem_fence_flags": "uint",
            "__write_only": "write_only", "__constant": "const"}


def plain_type(parameter: str) -> str:
    """Without the parameter's name and address space."""
    for old, new in SYNONYMS.items():
        parameter = parameter.replace(old, new)
    found = re.match(r"\s*((?:const\s+|volatile\s+|write_only\s+)*)(\w+)\s*(\*?)", parameter)
    assert found, parameter
    return " ".join([*sorted(set(found[1].split())), found[2] + found[3]])


def clang_signatures() -> dict[str, set[Signature]]:
    enabled = ",".join(f"+cl_khr_{each}" for each in EXTENSIONS)
    header = output_of("clang", "-x", "cl", "-cl-std=CL1.2", "--target=spir64", "-cl-no-stdinc",
                       "-Xclang", f"-cl-ext=-all,{enabled}", "-E", "-P", "-",
                       input="#include <opencl-c-base.h>\n#undef cl_khr_extended_bit_ops\n"
                             "#include <opencl-c.h>\n")
    signatures = defaultdict(set)
    for result, name, parameters in DECLARATION.findall(NOISE.sub("", header)):
        types = [result, *(each for each in parameters.split(",") if each not in ("", "void"))]
        is_clangs_own = "half" in parameters and re.fullmatch(r"fast_\w+|vload|vstore", name)
        if name != "printf" and not is_clangs_own:
            signatures[name].add(tuple(map(plain_type, types)))
    return signatures


def nearby(overloads: set[Signature]) -> set[Signature]:
    """The same signatures with other lanes, or other widths."""
    found = set()
    for signature in overloads:
        first = re.search(rf"\b({'|'.join(SCALARS)})(\d*)\b", " ".join(reversed(signature)))
        if first:
            swaps = [(rf"\b{first[1]}(?=\d*\b)", lane) for lane in SCALARS]
            swaps += [(rf"\b({'|'.join(SCALARS)}){first[2]}\b", rf"\g<1>{width}")
                      for width in WIDTHS]
            found |= {tuple(re.sub(old, new, each) for each in signature) for old, new in swaps}
    return found


def overload_checks(name: str, overloads: set[Signature], others: set[Signature]) -> str:
    """Asserts that the function has each of `overloads`, and no other of `others`."""
    return (f"template <class F> constexpr auto has_{name}(int) "
            f"-> decltype(static_cast<F *>({name}), true) {{ return true; }}\n"
            f"template <class F> constexpr bool has_{name}(...) {{ return false; }}\n" +
            "".join(f"static_assert(has_{name}<{each[0]}({', '.join(each[1:])})>(0) == "
                    f"{int(each in overloads)});\n" for each in sorted(overloads | others)))


def kernel_calling(name: str, overloads: set[Signature]) -> str:
    """A kernel that calls each overload on values from memory, and stores its result."""
    handles = {each: "handle_" + each.replace(" ", "_") for signature in sorted(overloads)
               for each in signature if "image" in each or each == "sampler_t"}

    def argument(position: int, kind: str) -> str:
        if kind.startswith("event_t"):
            return "&event" if kind.endswith("*") else "event"
        if name.startswith("async") and position == 0:
            return f"(local {kind})shared"
        pointer = f"(data + {position} * 128)"
        return handles.get(kind) or (f"(global {kind}){pointer}" if kind.endswith("*") else
                                     f"*(global {kind} *){pointer}")

    def statement(result: str, *parameters: str) -> str:
        target = {"void": "", "event_t": "event = "}.get(result, f"*(global {result} *)data = ")
        return f"{target}{name}({', '.join(argument(*each) for each in enumerate(parameters))});\n"

    calls = "".join(statement(*each) for each in sorted(overloads))
    extra = "".join(f", {kind} {handle}" for kind, handle in handles.items())
    return (f"kernel void call_{name}(global char *data, local char *shared{extra}) {{\n"
            f"event_t event = 0;\n{calls}}}\n")


class Builtins(unittest.TestCase):
    maxDiff = None

    def errors_in(self, text: str, suffix: str = ".clcpp") -> str:
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch) / f"names{suffix}"
            path.write_text(text)
            done = attempt(CLFRONT, "-fsyntax-only", path)
        self.assertEqual(done.returncode, int(bool(done.stderr)), done.stderr)
        return done.stderr

    def test_each_overload_of_clang_exists_and_no_other_like_it(self) -> None:
        signatures = clang_signatures()
        self.assertGreater(sum(map(len, signatures.values())), 7000)
        self.assertEqual(self.errors_in("".join(
            overload_checks(name, overloads, nearby(overloads))
            for name, overloads in signatures.items())), "")

    def test_a_call_of_each_overload_translates_to_valid_opencl(self) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch) / "calls.clcpp"
            path.write_text("".join(kernel_calling(*each) for each in clang_signatures().items()))
            for level in ("", "-O0"):
                translated = output_of(CLFRONT, "--verify-ir", *level.split(), path)
                output_of("clang", "-x", "cl", "-cl-std=CL1.2", "--target=spir64", "-fsyntax-only",
                          "-w", "-", input=translated)

    def test_reinterpretation_takes_each_type_of_its_size(self) -> None:
        sizes = {lane + width: size * int(width.replace("3", "4") or 1)
                 for lane, size in zip(SCALARS, [1, 1, 2, 2, 4, 4, 8, 8, 2, 4, 8])
                 for width in WIDTHS}
        self.assertEqual(self.errors_in("".join(
            overload_checks(f"as_{result}",
                            {(result, source) for source in sizes if sizes[source] == size},
                            {(result, source) for source in sizes})
            for result, size in sizes.items())), "")

    def test_ordinary_files_see_only_the_functions_of_scalars(self) -> None:
        valid = "int uint, half, float3, image2d_t; void wait(int *n) { barrier(atomic_inc(n)); }"
        self.assertEqual(self.errors_in(valid, ".cpp"), "")
        self.assertIn("ushort", self.errors_in("ushort small;", ".cpp"))
        self.assertIn("vload4", self.errors_in("auto f(int *n) { return vload4(0, n); }", ".cpp"))

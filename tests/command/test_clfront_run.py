"""clfront-run as a user meets it."""

import os
import shlex
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from tests.harness.pictures import Picture, read_png
from tests.harness.tools import CLFRONT_RUN, attempt

KERNELS = """\
#include <cassert>
#include <cstdio>
struct Point { int x, y; };
int total;
kernel void scale(global int *values, int factor) { values[get_global_id(0)] *= factor; }
kernel void add_up(global const int *values) { total += values[0] + values[1]; }
kernel void announce() { printf("total %d\\n", total); }
kernel void place(global Point *points) {
    int x = get_global_id(0), y = get_global_id(1);
    points[y * get_global_size(0) + x] = {x, y + 10 * int(get_local_size(0))};
}
kernel void widen(global double *out, signed char a, unsigned short b, long c, float d, double e) {
    out[0] = a, out[1] = b, out[2] = c, out[3] = d, out[4] = e;
}
kernel void insist(int banned) { assert(get_global_id(1) != banned || get_global_id(0) != 2); }
kernel void by_value(Point point) { total = point.x; }
"""
ASSERT_LINE = 15


class CommandTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.write("k.clcpp", KERNELS)

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text)

    def attempt(self, words: str, **options: Any) -> "subprocess.CompletedProcess[str]":
        return attempt(CLFRONT_RUN, *shlex.split(words), cwd=self.folder, **options)

    def assert_prints(self, words: str, *lines: str) -> None:
        done = self.attempt(words)
        self.assertEqual((done.returncode, done.stdout.splitlines()), (0, list(lines)), done.stderr)

    def assert_fails(self, words: str, status: int, message: str, **options: Any) -> None:
        with self.subTest(words):
            done = self.attempt(words, **options)
            self.assertIn(message, done.stderr)
            self.assertEqual((done.returncode, done.stdout), (status, ""))


class Main(CommandTest):
    def test_exits_with_the_status_of_main(self) -> None:
        self.write("a.cpp", "int twice(int n) { return 2 * n; }\n")
        self.write("b.cpp", "int main() { return twice(N); }\n")
        self.assertEqual(self.attempt("-D N=21 -O0 a.cpp b.cpp --device=0").returncode, 42)

    def test_faulty_source_is_reported_at_its_line(self) -> None:
        self.write("bad.cpp", "int main() {\n  return missing;\n}\n")
        self.assert_fails("bad.cpp", 1, "bad.cpp:2:10: error:")

    def test_without_main_the_kernels_are_listed(self) -> None:
        self.assert_fails("k.clcpp", 2, "scale(int* values, int factor)")

    def test_heap_size_limits_allocation(self) -> None:
        self.write("big.cpp", "char *kept;\nint main() { kept = new char[1 << 20]; }\n")
        self.assert_prints("big.cpp --heap-size 4M")
        self.assert_fails("big.cpp --heap-size 512K", 4, "heap exhausted")
        self.assert_fails("big.cpp --heap-size 512K", 4, "note: --heap-size")


class Launches(CommandTest):
    def test_steps_run_in_order_and_share_buffers_and_globals(self) -> None:
        self.assert_prints(
            "k.clcpp --buffer v:int:2=3,-4 --print v --kernel scale --global 2 --arg v --arg -5"
            " --kernel add_up --arg v --kernel announce --print v",
            "3", "-4", "total 5", "-15", "20")

    def test_sizes_reach_the_kernel(self) -> None:
        self.assert_prints("k.clcpp --buffer p:int2:2x2 --kernel place --global 2x2 --local 2x1"
                           " --arg p --print p", "0 20", "1 20", "0 21", "1 21")

    def test_numbers_take_their_parameters_types(self) -> None:
        self.assert_prints(
            "k.clcpp --buffer out:double:5 --kernel widen --arg out --arg -128 --arg 0xffff"
            " --arg -5000000000 --arg 0.1 --arg 0.1 --print out",
            "-128", "65535", "-5000000000", "0.10000000149011612", "0.10000000000000001")

    def test_repeat_covers_the_steps_up_to_its_end(self) -> None:
        double = " --kernel scale --arg v --arg 2"
        self.assert_prints(
            f"k.clcpp --buffer v:int:1=1 --repeat 3{double}{double} --end --print v"
            f" --repeat 0{double} --end --repeat 2{double} --print v", "64", "128", "256")

    def test_vectors_classes_and_local_memory(self) -> None:
        self.write("more.clcpp", """
            struct Brush { char tag; float2 tip; short size; };
            kernel void paint(global float4 *out, float3 tint, Brush brush, local float *tile) {
                tile[get_local_id(0)] = brush.tag + get_local_id(0);
                barrier(CLK_LOCAL_MEM_FENCE);
                out[get_global_id(0)] = (float4)(tint * brush.size + brush.tip.y,
                                                 tile[1 - get_local_id(0)]);
            }""")
        start = ("more.clcpp --buffer out:float4:2 --kernel paint --global 2 --local 2 --arg out"
                 " --arg 1,2,3 --arg char:7/float2:0,0.5/short:-10 --arg ")
        self.assert_prints(start + "local:8 --print out",
                           "-9.5 -19.5 -29.5 8", "-9.5 -19.5 -29.5 7")
        self.assert_fails(start + "8", 2, "'tile' takes local:BYTES")

    def test_images_and_samplers(self) -> None:
        self.write("images.clcpp", """
            struct Lookup {
                virtual float2 place(int2 pixel) const { return convert_float2(pixel) + 0.5f; }
            };
            struct Shifted : Lookup {
                float2 place(int2 pixel) const override { return Lookup::place(pixel + 1) - 0.5f; }
            };
            kernel void copy(read_only image2d_t in, sampler_t how, write_only image2d_t out) {
                const int2 pixel = (int2)(get_global_id(0), 0);
                const Lookup &lookup = Shifted();
                write_imagef(out, pixel, read_imagef(in, how, lookup.place(pixel)));
            }""")
        start = ("images.clcpp --buffer in:float4:2x1=0,0,0,1,0.4,0.8,2,1 --buffer out:uchar4:3x1=9"
                 " --buffer flat:float4:2 --buffer wide:double:2x1 --kernel copy --global 2 --arg ")
        self.assert_prints(start + "in --arg linear,clamp_to_edge --arg out --print out",
                           "51 102 255 255", "102 204 255 255", "9 9 9 9")
        self.assert_fails(start + "in --arg smooth --arg out", 2, "'smooth' is not a sampler's")
        self.assert_fails(start + "flat --arg linear --arg out", 2, "image1d_t, not an image2d_t")
        self.assert_fails(start + "wide --arg linear --arg out", 2, "cannot be an image")

    def test_trap_names_cause_line_and_work_item(self) -> None:
        self.assert_fails(
            "k.clcpp --buffer v:int:1 --kernel insist --global 4x4 --arg 3 --print v",
            4, f"k.clcpp:{ASSERT_LINE}: trap in work-item (2, 3, 0): assertion failed")

    def test_arguments_are_checked_before_anything_runs(self) -> None:
        start = "k.clcpp --buffer v:int:2 --buffer f:float:2 --kernel announce --kernel "
        for rest, message in {
            "scael": "there is no kernel 'scael'; the program has",
            "scale --arg v": "kernel 'scale' takes 2 --arg, not 1",
            "scale --arg w --arg 1": "no --buffer declares 'w'",
            "scale --arg f --arg 1": "'values' points to int, but buffer 'f' holds float",
            "scale --arg v --arg v": "'factor' takes a value",
            "scale --arg v --arg 1.5": "'1.5' is not a value of type int",
            "scale --arg v --arg 2147483648": "not a value of type int",
            "by_value --arg 1": "'1' is not a field",
            "by_value --arg /": "has no fields",
            "by_value --arg " + "long16:0/" * 9: "exceed 1024 bytes",
        }.items():
            self.assert_fails(start + rest, 2, message)

    def test_local_size_must_divide_the_global_size(self) -> None:
        self.assert_fails("k.clcpp --kernel announce --global 8 --local 3", 3, "must divide")


class Buffers(CommandTest):
    def picture(self, description: str, *options: str) -> Picture:
        self.assert_prints(f"k.clcpp --buffer image:{description} --png 'image=a b.png'")
        return read_png(self.folder / "a b.png", *options)

    def test_values_repeat_and_keep_their_range(self) -> None:
        self.assert_prints(
            "k.clcpp --buffer a:char:4=-128,127 --buffer b:ulong:1=18446744073709551615"
            " --buffer c:float3:2=1,2.5,-3 --buffer d:short:1 --print a --print b --print c"
            " --print d",
            "-128", "127", "-128", "127", "18446744073709551615", "1 2.5 -3", "1 2.5 -3", "0")

    def test_file_gives_content_and_size(self) -> None:
        (self.folder / "in:put").write_bytes(struct.pack("<3h", 1, -2, 3))
        self.assert_prints("k.clcpp --buffer v:short@in:put --print v", "1", "-2", "3")
        self.assert_fails("k.clcpp --buffer v:int@in:put", 2, "multiple of 4")
        self.assert_fails("k.clcpp --buffer v:short:2x2@in:put", 2, "needs 8")

    def test_pixel_formats(self) -> None:
        self.assertEqual(self.picture("uint:2x1=0x102030,0xff405060"),
                         (2, 1, [16, 32, 48, 64, 80, 96]))
        self.assertEqual(self.picture("uchar:1x2=7,200"), (1, 2, [7, 200]))
        self.assertEqual(self.picture("uchar:1x1x3=1,2,3"), (1, 1, [1, 2, 3]))
        self.assertEqual(self.picture("float3:2x1=-1,0.5,9,nan,1,0.2"),
                         (2, 1, [0, 128, 255, 0, 255, 51]))
        self.assertEqual(self.picture("uchar4:1x1=1,2,3,99", "-alpha"), (1, 1, [99]))

    def test_failed_writes_are_reported(self) -> None:
        self.assert_fails("k.clcpp --buffer v:int:1x1 --png v=absent/a.png", 2, "cannot write")


class Usage(CommandTest):
    def test_faulty_options_are_explained(self) -> None:
        for words, message in {
            "": "no input file",
            "absent.cpp": "absent.cpp",
            "k.clcpp --frobnicate": "unknown option '--frobnicate'",
            "k.clcpp -E": "nothing to run",
            "k.clcpp --kernel": "--kernel must be followed by NAME",
            "k.clcpp --arg 1": "must follow the --kernel",
            "k.clcpp --repeat 2 --kernel k --end --arg 1": "must follow the --kernel",
            "k.clcpp --repeat 2 --repeat 3": "cannot be nested",
            "k.clcpp --repeat often": "takes a number",
            "k.clcpp --end": "has no --repeat",
            "k.clcpp --kernel k --global 0": "positive sizes",
            "k.clcpp --kernel k --global 1x2x3x4": "positive sizes",
            "k.clcpp --kernel k --global 4294967296x4294967296": "positive sizes",
            "k.clcpp --device first": "takes a number",
            "k.clcpp --device 999": "there is no device 999",
            "k.clcpp --heap-size 4X": "takes a size",
            "k.clcpp --heap-size 99999999999G": "takes a size",
            "k.clcpp --buffer v:int": "does not describe a buffer",
            "k.clcpp --buffer v:word:4": "'word' is not an OpenCL",
            "k.clcpp --buffer v:int:4=1,2,3": "do not fill 4 evenly",
            "k.clcpp --buffer v:uchar:1=-1": "not a value of type uchar",
            "k.clcpp --buffer v:float:1=1e99": "not a value of type float",
            "k.clcpp --buffer v:int:2=1,": "'' is not a value",
            "k.clcpp --buffer v:long:9223372036854775807": "too large",
            "k.clcpp --buffer v:int@absent": "cannot read 'absent'",
            "k.clcpp --buffer v:int:1 --buffer v:int:2": "declared twice",
            "k.clcpp --print v": "no earlier --buffer declares 'v'",
            "k.clcpp --buffer v:int:4 --png v=a.png": "WIDTHxHEIGHT",
            "k.clcpp --buffer v:short:2x2 --png v=a.png": "cannot be saved as a PNG",
        }.items():
            self.assert_fails(words, 2, message)

    def test_help_covers_both_sets_of_options(self) -> None:
        done = self.attempt("--help")
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stdout, r"(?s)--heap-size.*--max-depth")

    def test_devices_are_listed(self) -> None:
        done = self.attempt("--list-devices")
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stdout, r"^0: .+ \((CPU|GPU|accelerator), .+\)\n")

    def test_without_a_driver_it_says_what_to_install(self) -> None:
        no_drivers = {**os.environ, "OCL_ICD_VENDORS": str(self.folder), "OCL_ICD_FILENAMES": ""}
        for words in ("--list-devices", "k.clcpp --kernel announce"):
            self.assert_fails(words, 3, "apt install pocl-opencl-icd", env=no_drivers)

"""The kernel ABI: signatures, the heap parameter, stacks and kept buffers."""

import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.harness.tools import CLFRONT, CLFRONT_RUN, attempt

KERNELS = """
struct Node { Node *next; int value; };
int counter;
int depth(int n) { return n ? depth(n - 1) % 99991 + 1 : 0; }
kernel void plain(global const int *in, global int *out) { *out = *in; }
kernel void writes_global(global int *out) { counter = *out; }
kernel void recurses(global int *out, int n) { *out = depth(n); }
kernel void never_traps(global int *out) { int zero = 0; if (zero) __builtin_trap(); }
kernel void takes_node(Node *node, global int *out) { *out = node ? node->value : -1; }
kernel void takes_nodes(global Node *nodes) { nodes->value = nodes->next->value; }
"""

TWO_KINDS_OF_VIEW = """
struct View { const int *values; };
View *lasting;
kernel void make() { lasting = new View{new int(1)}; }
kernel void borrow(global int *in) { View *view = new View{in}; in[1] = *view->values; }
kernel void follow(global int *out) { *out = *lasting->values; }
"""


def run(program: Path, source: str, *options: str) -> "subprocess.CompletedProcess[str]":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "subject.clcpp"
        path.write_text(source)
        return attempt(program, path, *options)


def signatures(*options: str) -> "dict[str, str]":
    return dict(re.findall(r"kernel void (\w+)\((.*)\)", run(CLFRONT, KERNELS, *options).stdout))


class Abi(unittest.TestCase):
    def test_only_kernels_that_need_the_heap_get_it_at_any_level(self) -> None:
        heap = ", global uchar *clf_heap"
        expected = {"plain": "const global int *in, global int *out",
                    "writes_global": "global int *out" + heap,
                    "recurses": "global int *out, int n" + heap,
                    "never_traps": "global int *out" + heap,
                    "takes_node": "ulong node, global int *out" + heap,
                    "takes_nodes": "global Node *nodes" + heap,
                    "clf_init": "global uchar *clf_heap, ulong size"}
        self.assertEqual(signatures(), expected)
        self.assertEqual(signatures("-O0"), expected)
        self.assertEqual(signatures("--always-heap")["plain"], expected["plain"] + heap)

    def test_a_zero_offset_is_a_null_pointer(self) -> None:
        done = run(CLFRONT_RUN, KERNELS, "--buffer", "out:int:1", "--kernel", "takes_node",
                   "--arg", "0", "--arg", "out", "--print", "out")
        self.assertEqual(done.stdout, "-1\n", done.stderr)

    def test_max_depth_sets_the_stack(self) -> None:
        def recurse(depth: str) -> "subprocess.CompletedProcess[str]":
            return run(CLFRONT_RUN, KERNELS, "--max-depth=5000", "--buffer", "out:int:1",
                       "--kernel", "recurses", "--arg", "out", "--arg", depth, "--print", "out")

        self.assertEqual(recurse("5000").stdout, "5000\n")
        self.assertRegex(recurse("5001").stderr, r"subject.clcpp:4: trap.*stack")

    def test_a_buffer_that_may_not_be_the_one_followed_is_a_warning(self) -> None:
        done = run(CLFRONT, TWO_KINDS_OF_VIEW)
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stderr, r"subject.clcpp:5:\d+: warning: .*buffer")

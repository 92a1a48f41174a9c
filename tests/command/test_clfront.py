"""The clfront command's dealings with files: inputs, header search, outputs and Make rules."""

import os
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from tests.harness.tools import CLFRONT, attempt, output_of, read


class InFolder(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, files: dict[str, str]) -> None:
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)

    def preprocess(self, *words: str, **options: Any) -> str:
        return output_of(CLFRONT, "-E", "-P", *words, cwd=self.folder, **options)

    def assert_fails(self, status: int, message: str, *words: str, **options: Any) -> None:
        done = attempt(CLFRONT, "-E", *words, cwd=self.folder, **options)
        self.assertIn(message, done.stderr)
        self.assertEqual((done.returncode, done.stdout), (status, ""))


class Inputs(InFolder):
    def test_headers_are_searched_in_order(self) -> None:
        self.write({"src/a.cpp": '#include "x.h"\n#include <x.h>\n#include <cstddef>\n',
                    "src/x.h": "beside", "one/x.h": "one\n#include_next <x.h>", "two/x.h": "two",
                    "one/cstddef/not_a_header": "", "two/cstddef": "before_the_library",
                    "forced.h": "forced"})
        self.assertEqual(self.preprocess("src/a.cpp", "-Ione", "-I", "two/", "-include", "forced.h")
                         .split(), ["forced", "beside", "one", "two", "before_the_library"])

    def test_pragma_once_knows_a_file_by_any_path(self) -> None:
        self.write({"a.cpp": '#include "x.h"\n#include "d/../x.h"\n#include "link.h"\n',
                    "x.h": "#pragma once\nx", "d/other": ""})
        (self.folder / "link.h").symlink_to("x.h")
        self.assertEqual(self.preprocess("a.cpp", "x.h", "-", input="last"), "x\nlast\n")

    def test_only_a_whole_file_guard_skips_the_file(self) -> None:
        self.write({"guard.h": "#if !defined(G)\n#define G\ng\n#endif\n",
                    "after.h": "#ifndef A\n#define A\n#endif\nafter\n",
                    "before.h": "before\n#ifndef B\n#define B\n#endif\n",
                    "else.h": "#ifndef E\n#define E\n#else\nelse\n#endif\n"})
        source = "".join(f'#include "{name}.h"\n' * 2
                         for name in ["guard", "after", "before", "else"])
        words = self.preprocess("-", input=source + '#undef G\n#include "guard.h"').split()
        self.assertEqual(words, ["g", "after", "after", "before", "before", "else", "g"])

    def test_unreadable_inputs_have_status_2(self) -> None:
        self.assert_fails(2, "cannot read 'absent.cpp': No such file", "absent.cpp")
        self.assert_fails(2, "cannot read '.': Is a directory", ".")

    def test_endless_input_meets_a_limit(self) -> None:
        self.write({"self.h": '#include "self.h"', "sparse.cpp": "", "0.h": ""})
        self.write({f"{n}.h": f'#include "{n - 1}.h"\n' * 2 for n in range(1, 40)})
        os.truncate(self.folder / "sparse.cpp", 1 << 30)
        self.assert_fails(1, "self.h:1:10: error: #include is nested deeper", "self.h")
        self.assert_fails(1, "limit of 256 MiB in all", "39.h")
        self.assert_fails(1, "larger than the limit of 256 MiB", "sparse.cpp")


class Outputs(InFolder):
    def setUp(self) -> None:
        super().setUp()
        self.write({"a.cpp": "new", "bad.cpp": "#error", "out.cl": "old"})
        self.out = self.folder / "out.cl"

    def assert_untouched(self) -> None:
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.cpp", "bad.cpp", "out.cl"])
        self.assertEqual(read(self.out), "old")

    def test_faulty_input_writes_nothing(self) -> None:
        self.assert_fails(1, "#error", "bad.cpp", "-o", "out.cl", "-MD")
        self.assert_fails(1, "#error", "bad.cpp", "-o", "fresh.cl")
        self.assert_untouched()

    def test_failed_write_leaves_the_old_file_whole(self) -> None:
        self.assert_fails(2, "cannot write 'out.cl'", "a.cpp", "-o", "out.cl",
                          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2, 2)))
        self.assert_fails(2, "cannot write 'absent/out.cl'", "a.cpp", "-o", "absent/out.cl")
        self.assert_untouched()

    def test_an_input_is_never_overwritten(self) -> None:
        self.assert_fails(2, "would overwrite the input", "out.cl", "-o", "./out.cl")
        self.assert_fails(2, "would overwrite the input", "out.cl", "-MD", "-MF", "out.cl")
        self.assert_untouched()

    def test_links_and_modes_are_kept(self) -> None:
        self.out.chmod(0o640)
        for link, target in [("link", "out.cl"), ("dangling", "made.cl")]:
            (self.folder / link).symlink_to(target)
            self.preprocess("a.cpp", "-o", link)
            self.assertTrue((self.folder / link).is_symlink())
            self.assertEqual(read(self.folder / target), "new\n")
        self.assertEqual(self.out.stat().st_mode & 0o777, 0o640)

    def test_dev_stdout_writes_where_the_shell_opened_it(self) -> None:
        self.assertEqual(self.preprocess("a.cpp", "-o", "/dev/stdout"), "new\n")
        with self.out.open("a") as stream:
            subprocess.run([CLFRONT, "-E", "-P", "a.cpp", "-o", "/dev/stdout"], cwd=self.folder,
                           stdout=stream, check=True)
        self.assertEqual(read(self.out), "oldnew\n")

    def test_faulty_options_have_status_2(self) -> None:
        self.assert_fails(2, "'-o' needs a value", "a.cpp", "-o")
        self.assert_fails(2, "'--checked' is not supported", "a.cpp", "--checked")
        self.assert_fails(2, "need one of -M", "a.cpp", "-MP")


class MakeRules(InFolder):
    def setUp(self) -> None:
        super().setUp()
        self.write({"src/a b.cpp": '#include <cstdio>\n#include "$#.h"\n#include "$#.h"\n',
                    "src/$#.h": ""})

    def test_rule_goes_beside_the_output(self) -> None:
        self.preprocess("src/a b.cpp", "-MMD", "-MP", "-o", "src/o ut.cl")
        self.assertEqual(read(self.folder / "src/o ut.d"),
                         "src/o\\ ut.cl: src/a\\ b.cpp \\\n src/$$\\#.h\nsrc/$$\\#.h:\n")

    def test_rule_equals_that_of_gcc(self) -> None:
        for targets in ["", "-MT $(x) -MQ $y"]:
            words = targets.split()
            theirs = output_of("g++", "-MM", *words, "src/a b.cpp", cwd=self.folder)
            ours = output_of(CLFRONT, "-MM", *words, "src/a b.cpp", cwd=self.folder)
            self.assertEqual(ours.replace("\\\n ", ""), theirs)

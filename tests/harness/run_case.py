"""Checks one program, kernel, trap or error case: python3 -m tests.harness.run_case FILE"""

import difflib
import os
import re
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple, Optional

from tests.harness.launch import find_launch
from tests.harness.tools import CLFRONT, CLFRONT_RUN, attempt, output_of, read

MODES = [["--verify-ir"], ["--verify-ir", "-O0"]]
REJECTED_STATUS = 1
TRAP_STATUS = 4
# Oclgrind misreads some of what its own optimiser produces, such as vectors of one-bit integers.
OCLGRIND = ["oclgrind", "--build-options", "-cl-opt-disable", "--max-errors", "5"]
SIMULATED_HEAP = "8M"  # the race detector needs many bytes for each one
# PoCL 3.1 lacks the extensions that some cases need, so those run only where this names them.
DEVICE_EXTENSIONS = os.environ.get("CLFRONT_TEST_EXTENSIONS", "").split()


class Mark(NamedTuple):
    """A comment such as `// error: WORD`, which says what must be reported at its line."""
    line: int
    word: str


def find_mark(case: Path, kind: str) -> Optional[Mark]:
    for number, text in enumerate(read(case).split("\n"), 1):
        if found := re.search(rf"// {kind}: (\S+)", text):
            return Mark(number, found[1].lower())
    return None


def launch_options(case: Path) -> list[str]:
    launch = find_launch(read(case))
    return launch.options() if launch else []


def check_error(case: Path, mode: list[str], mark: Mark) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        done = attempt(CLFRONT, *mode, case, "-o", Path(scratch, "out.cl"))
        assert done.returncode == REJECTED_STATUS, f"status {done.returncode}:\n{done.stderr}"
        assert not any(Path(scratch).iterdir()), "a file was left behind"
    messages = re.findall(r"^(.+?:\d+):\d+: (?:fatal error|error|note): (.*)", done.stderr, re.M)
    assert any(place == f"{case}:{mark.line}" for place, _ in messages), \
        f"nothing was reported at line {mark.line}:\n{done.stderr}"
    assert any(mark.word in text.lower() for _, text in messages), \
        f"no message mentions '{mark.word}':\n{done.stderr}"


def check_trap(case: Path, mode: list[str], mark: Mark) -> None:
    done = attempt(CLFRONT_RUN, *mode, case, *launch_options(case))
    assert done.returncode == TRAP_STATUS, f"status {done.returncode}:\n{done.stderr}"
    report = re.search(r"^(.+): trap (in work-item .*)", done.stderr, re.M)
    assert report and report[1] == f"{case}:{mark.line}" and mark.word in report[2].lower(), \
        f"expected '{mark.word}' at line {mark.line}:\n{done.stderr}"


def check_portable(case: Path, mode: list[str]) -> None:
    """PoCL accepts more than OpenCL C 1.2, and the output has parts that only others see."""
    all_extensions = ["-cl-no-stdinc", "-include", "opencl-c.h"] if find_mark(case, "needs") else []
    output_of("clang", "-x", "cl", "-cl-std=CL1.2", "--target=spir64", "-fsyntax-only", "-w",
              *all_extensions, "-", input=output_of(CLFRONT, *mode, case))


def check_output(case: Path, mode: list[str], *wrapper: object) -> None:
    options = launch_options(case)
    printed = output_of(*wrapper, CLFRONT_RUN, *mode, case, *options)
    expected = read(case.with_suffix(".out"))
    separator = None if options else "\n"
    difference = list(difflib.unified_diff(expected.split(separator), printed.split(separator),
                                           "expected", "printed", lineterm=""))
    assert not difference, "\n".join(difference)


def check_simulated(case: Path, mode: list[str]) -> None:
    """Oclgrind is a second driver, and reports races, bad accesses and divergent barriers."""
    if find_mark(case, "not simulated"):
        return
    races = [] if find_mark(case, "races not checked") else ["--data-races"]
    with tempfile.NamedTemporaryFile() as log:
        check_output(case, [*mode, "--heap-size", SIMULATED_HEAP], *OCLGRIND, *races,
                     "--log", log.name)
        reports = read(Path(log.name))
    assert not reports, f"Oclgrind reports:\n{reports}"


def check(case: Path, mode: list[str]) -> None:
    if error := find_mark(case, "error"):
        check_error(case, mode, error)
    elif trap := find_mark(case, "trap"):
        check_trap(case, mode, trap)
    else:
        check_portable(case, mode)
        extension = find_mark(case, "needs")
        if not extension or extension.word in DEVICE_EXTENSIONS:
            check_output(case, mode)
        if launch_options(case) and not extension:
            check_simulated(case, mode)


def main(case: Path) -> None:
    for mode in MODES:
        try:
            check(case, mode)
        except AssertionError as failure:
            sys.exit(f"{case} fails with {' '.join(mode)}:\n{failure}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

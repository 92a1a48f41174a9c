"""Measures clfront beside its baselines and prints Markdown tables. Run it by scripts/bench."""

import json
import shlex
import statistics
import sys
import tempfile
from pathlib import Path

from tests.bench import generate, workload
from tests.harness.tools import BUILD, CLFRONT, CLFRONT_RUN, output_of, read

HERE = Path(__file__).parent
CLANG = ["clang", "-cl-std=clc++2021", "-O0", "-emit-llvm", "-c"]
KERNEL_REPEATS = 5


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def heading(*titles: str) -> None:
    print()
    row(*titles)
    row("---", *["---:"] * (len(titles) - 1))


def cost(command: list[object], scratch: Path) -> tuple[float, float]:
    """Returns a command's median time in milliseconds and its peak memory in MiB."""
    report = scratch / "report"
    output_of("hyperfine", "--shell=none", "--warmup=1", "--min-runs=7", "--export-json", report,
              shlex.join(map(str, command)))
    seconds = json.loads(read(report))["results"][0]["median"]
    output_of("time", "--format=%M", "--output", report, *command)
    return 1000 * seconds, int(read(report)) / 1024


def translation() -> None:
    heading("Input", "clfront", "Clang", "Speed-up", "clfront memory", "Clang memory")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        large = scratch / "large.clcpp"
        large.write_text(generate.generate(generate.DEFAULT_LINES))
        for source in (large, HERE / "small.clcpp"):
            time, memory = cost([CLFRONT, source, "-o", scratch / "out.cl"], scratch)
            clang_time, clang_memory = cost([*CLANG, source, "-o", scratch / "out.bc"], scratch)
            row(f"{len(read(source).splitlines()):,} lines", f"{time:.1f} ms",
                f"{clang_time:.1f} ms", f"{clang_time / time:.1f}x", f"{memory:.1f} MiB",
                f"{clang_memory:.1f} MiB")


def library() -> None:
    heading("Input", "clfront", "clfront memory")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        time, memory = cost([CLFRONT, HERE / "library.clcpp", "-o", scratch / "out.cl"], scratch)
        row("vector, memory and algorithm", f"{time:.1f} ms", f"{memory:.1f} MiB")


def kernels() -> None:
    heading("Workload", "clfront", "g++", "Speed over native")
    ratios = []
    for path in sorted(HERE.glob("workloads/*.clcpp")):
        device, native = workload.compare(path, KERNEL_REPEATS)
        ratios.append(native / device)
        row(path.stem, f"{1000 * device:.0f} ms", f"{1000 * native:.0f} ms", f"{ratios[-1]:.2f}x")
    row("geometric mean", "", "", f"{statistics.geometric_mean(ratios):.2f}x")


def launch() -> None:
    heading("Launch", "Runtime", "Bare OpenCL", "Time over bare")
    for line in output_of(BUILD / "tests/time_launch").splitlines():
        *times, name = line.split(maxsplit=2)
        runtime, bare = (1e6 * float(time) for time in times)
        row(name, f"{runtime:.1f} us", f"{bare:.1f} us", f"{runtime / bare:.2f}x")


def main(names: list[str]) -> None:
    parts = {part.__name__: part for part in (translation, library, kernels, launch)}
    if not set(names) <= set(parts):
        sys.exit(f"The parts of the benchmark are: {', '.join(parts)}")
    print("Device " + output_of(CLFRONT_RUN, "--list-devices").splitlines()[0])
    for compiler in ("clang", "g++"):
        print(output_of(compiler, "--version").splitlines()[0])
    for name in names or list(parts):
        parts[name]()


if __name__ == "__main__":
    main(sys.argv[1:])

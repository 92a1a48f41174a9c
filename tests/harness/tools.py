"""Finds the built programs and runs commands."""

import os
import shlex
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("CLFRONT_BUILD", ROOT / "build"))
CLFRONT = BUILD / "clfront"
CLFRONT_RUN = BUILD / "clfront-run"


def attempt(*command: object, **options: Any) -> "subprocess.CompletedProcess[str]":
    return subprocess.run([str(word) for word in command], capture_output=True, check=False,
                          encoding="utf-8", errors="surrogateescape", **options)


def output_of(*command: object, **options: Any) -> str:
    """Returns what a command prints, and raises AssertionError if it fails."""
    done = attempt(*command, **options)
    if done.returncode != 0:
        raise AssertionError(f"{shlex.join(done.args)}\nended with status {done.returncode}:\n"
                             f"{done.stderr}")
    return done.stdout


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="surrogateescape")

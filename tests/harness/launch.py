"""The `// launch:` line of a kernel case."""

import re
from typing import NamedTuple, Optional


class Launch(NamedTuple):
    global_size: str
    local_size: Optional[str]
    out_count: int
    has_setup: bool

    def options(self) -> list[str]:
        """Returns the clfront-run options that launch the case and print its buffer."""
        setup = ["--kernel", "setup", "--arg", "out"] if self.has_setup else []
        local = ["--local", self.local_size] if self.local_size else []
        return ["--buffer", f"out:int:{self.out_count}", *setup, "--kernel", "test",
                "--global", self.global_size, *local, "--arg", "out", "--print", "out"]


def find_launch(source: str) -> Optional[Launch]:
    line = re.search(r"^// launch: (.*)", source, re.M)
    if not line:
        return None
    fields = dict(word.split("=") for word in line[1].split())
    has_setup = bool(re.search(r"\bvoid\s+setup\s*\(", source))
    return Launch(fields["global"], fields.get("local"), int(fields["out"]), has_setup)

"""The places where a kernel of checks can run."""

import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from host.layout import CHIPS_WITH_DOUBLE, Build
from llvm_tree.common import CLANG

from .checks import Check, Kernel

TIME_LIMIT = 300
FLAGS = ("-w", "-fno-strict-aliasing", "-fno-crash-diagnostics")


@dataclass(frozen=True)
class Runner:
    build: Build

    def can_run(self, check: Check) -> bool:
        raise NotImplementedError

    def commands(self, kernel: Kernel) -> list[list[str]]:
        """These make the file `out` from `kernel.cl` and `in`."""
        raise NotImplementedError

    def run(self, checks: Sequence[Check]) -> list[str]:
        """Returns a line for each check that fails."""
        kernel = Kernel(checks)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "kernel.cl").write_text(kernel.source)
            Path(folder, "in").write_bytes(kernel.input)
            failure = self.execute(kernel, folder)
            if not failure:
                return list(kernel.judge(Path(folder, "out").read_bytes()))
        if len(checks) == 1:
            return [f"{checks[0]}: {failure}"]
        middle = len(checks) // 2
        return self.run(checks[:middle]) + self.run(checks[middle:])

    def execute(self, kernel: Kernel, folder: str) -> str:
        for command in self.commands(kernel):
            try:
                subprocess.run(
                    command, cwd=folder, capture_output=True, check=True,
                    env=self.build.environment(R600_CLOVER_VERIFY="1",
                                               UBSAN_OPTIONS="halt_on_error=1"),
                    timeout=TIME_LIMIT)
            except subprocess.TimeoutExpired:
                return f"{Path(command[0]).name} hangs"
            except subprocess.CalledProcessError as error:
                message = error.stderr.decode().partition("\n")[0]
                return f"{Path(command[0]).name} failed: {message}"
        return ""


@dataclass(frozen=True)
class Card(Runner):
    chip: str
    level: str

    def __str__(self) -> str:
        return f"{self.chip} -O{self.level}"

    def can_run(self, check: Check) -> bool:
        return self.chip in CHIPS_WITH_DOUBLE or "double" not in str(check)

    def commands(self, kernel: Kernel) -> list[list[str]]:
        return [self.build.clang(f"-mcpu={self.chip}", f"-O{self.level}", *FLAGS,
                                 "kernel.cl", "-o", "binary"),
                [self.build.tool("clover-run"), f"--chip={self.chip}", "binary",
                 "sweep", f"zeros:{kernel.output_bytes}", "file:in",
                 "--save=out=out", f"--global={kernel.items}"]]


@dataclass(frozen=True)
class SanitizedHost(Runner):
    """Has the same built-ins as the card, compiled for the host with UBSan."""

    def __str__(self) -> str:
        return "host"

    def can_run(self, check: Check) -> bool:
        # A constant adds nothing without the optimizer.
        return not check.statement.startswith("const")

    def commands(self, kernel: Kernel) -> list[list[str]]:
        return [[CLANG, "-O0", *FLAGS, "-cl-std=CL1.2", "-c", "kernel.cl"],
                [CLANG, "-fsanitize=undefined", "-fuse-ld=lld", "-Wl,--gc-sections",
                 str(Path(__file__).with_name("host.c")), "kernel.o",
                 str(self.build.root / "test/lib/builtins-host.a"), "-lm",
                 "-o", "program"],
                ["./program", str(kernel.items), str(kernel.output_bytes)]]

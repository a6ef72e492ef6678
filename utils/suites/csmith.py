"""Compares Csmith's programs, by way of SPIR-V, with what GCC makes of them.

Each goes through clover-spirv and spirv-val, and runs both as it is and after
spirv-opt -O. The options of clover-spirv take turns. Exits with 1 if any fails.
"""

import argparse
import itertools
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from host.layout import Build, add_build_option
from random_kernels import csmith

OPTIONS = [["-O2"], ["-O0"], ["-O2", "-m64"], ["-O1"], ["-O3"]]
TIME_LIMIT = 300


def check(build: Build, seed: int) -> str | None:
    """Returns what went wrong, or None if the host has no result."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        program = csmith.generate(seed, folder)
        wanted = csmith.checksum_on_host(program, folder)
        if wanted is None:
            return None
        (folder / "k.cl").write_text(csmith.as_kernel(program))
        options = OPTIONS[seed % len(OPTIONS)]
        for command in (
                [build.tool("clover-spirv"), "-w", *options, f"-I{csmith.HEADERS}",
                 f"-I{csmith.SAFE_MATH}", "k.cl", "-o", "plain.spv"],
                ["spirv-val", "plain.spv"],
                ["spirv-opt", "-O", "plain.spv", "-o", "optimized.spv"],
                *([build.tool("clover-run"), f"{name}.spv", "k", "zeros:1"]
                  for name in ("plain", "optimized"))):
            label = (f"seed {seed}, {' '.join(options)}: "
                     f"{Path(command[0]).name} {command[1]}")
            try:
                done = subprocess.run(
                    command, cwd=folder, capture_output=True, text=True,
                    env=build.environment(), timeout=TIME_LIMIT)
            except subprocess.TimeoutExpired:
                return f"{label} hangs"
            if done.returncode:
                return f"{label} failed: {done.stderr[:400]}"
            if "zeros:1" in command and int(done.stdout.split()[-1]) % 2**64 != wanted:
                return f"{label} gives {done.stdout.strip()}, not {wanted}"
    return ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_build_option(parser)
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--print", action="store_true",
                        help="only print the first kernel")
    arguments = parser.parse_args()
    os.environ["R600_CLOVER_VERIFY"] = "1"
    if arguments.print:
        with tempfile.TemporaryDirectory() as scratch:
            print(csmith.as_kernel(csmith.generate(arguments.first, Path(scratch))))
        return

    seeds = itertools.count(arguments.first)
    checked = failures = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        while checked < arguments.count:
            batch = itertools.islice(seeds, arguments.count - checked)
            for problem in pool.map(partial(check, arguments.build), batch):
                checked += problem is not None
                if problem:
                    failures += 1
                    print(problem, flush=True)
    print(f"{checked} Csmith kernels: {failures} failures")
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()

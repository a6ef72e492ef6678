#!/usr/bin/env python3
"""Shows that the quick build and the full one write the same files.

It compiles the execution tests and piglit's kernels with both. The full build
also runs the machine verifier. Exits with 1 if they differ.
"""

import argparse
import collections
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from host.corpus import Source, piglit_sources
from host.layout import PROJECT, Build

CHIPS = ["cypress", "cayman", "cedar"]


def compile_with(build: Build, *arguments: str) -> bytes | None:
    """Returns no bytes for a refusal, and None for a crash."""
    done = subprocess.run(
        build.clang("-w", "-fno-ident", "-fno-crash-diagnostics", "-o-",
                    *arguments), capture_output=True)
    has_crashed = done.returncode not in (0, 1) or b"Stack dump" in done.stderr
    return None if has_crashed else done.stdout


def compare(quick: Build, full: Build, source: Source, chip: str) -> str:
    arguments = [f"-mcpu={chip}", *source.arguments()]
    first = compile_with(quick, *arguments)
    second = compile_with(full, "-mllvm", "-verify-machineinstrs", *arguments)
    if first is None or first != second:
        print(f"{'crash' if None in (first, second) else 'different'}:",
              *arguments, flush=True)
        return "different"
    return "same" if first else "refused"


def with_standard(path: Path) -> Source:
    """Takes the version of OpenCL C that a test's commands name."""
    text = path.read_text(errors="replace")
    return Source(path, re.findall(r"RUN:.*(-cl-std=[\w.]+)", text)[:1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", type=Path, default=PROJECT / "build")
    parser.add_argument("--full", type=Path, default=PROJECT / "build-full")
    parser.add_argument("files", type=Path, nargs="*",
                        help="compile these instead")
    arguments = parser.parse_args()
    builds = Build(arguments.quick), Build(arguments.full)
    for build in builds:
        if not Path(build.tool("clang")).exists():
            parser.error(f"{build.root} has no clang; build it first")

    ours = arguments.files or [*PROJECT.glob("test/Execution/*.cl"),
                               *PROJECT.glob("test/Inputs/golden/*.cl")]
    jobs = [(with_standard(path), chip) for path in ours for chip in CHIPS]
    if not arguments.files:
        jobs += [(source, CHIPS[n % 2])
                 for n, source in enumerate(piglit_sources())]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        counts = collections.Counter(
            pool.map(lambda job: compare(*builds, *job), jobs))
    print(f"{counts['same']} the same, {counts['different']} different, "
          f"{counts['refused']} refused by both")
    sys.exit(counts["different"] > 0 or counts["same"] == 0)


if __name__ == "__main__":
    main()

"""Compiles the kernels of other programs, and holds them to all static rules.

Exits with 1 if a kernel breaks one, or the compiler crashes.
"""

import argparse
import collections
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.outside import clblast_kernels
from host.corpus import Source, piglit_sources
from host.layout import Build, add_build_option
from suites.real_kernels import darktable, hashcat

CHIPS = ["cypress", "cayman", "barts", "cedar"]


def clblast_sources(folder: Path) -> list[Source]:
    sources = []
    for kernel in clblast_kernels():
        path = folder / f"{kernel.label()}.cl"
        path.write_bytes(kernel.source())
        sources.append(Source(path, list(kernel.options)))
    return sources


def validate(build: Build, chip: str, source: Source) -> str:
    compiled = subprocess.run(
        build.clang(f"-mcpu={chip}", "-w", "-o-", *source.arguments()),
        capture_output=True)
    # Some of piglit's programs must not compile, or need what the chip lacks.
    if compiled.returncode == 1 and b"Stack dump" not in compiled.stderr:
        return "refused"
    last = compiled if compiled.returncode else subprocess.run(
        [build.tool("clover-objdump"), "--verify", "--strict", "-"],
        input=compiled.stdout, capture_output=True)
    if last.returncode == 0:
        return "passed"
    print(f"{source.path}, {chip}:", last.stderr.decode(errors="replace"), flush=True)
    return "failed"


def main() -> None:
    folder = tempfile.TemporaryDirectory()
    suites: dict[str, Callable[[], list[Source]]] = {
        "clblast": lambda: clblast_sources(Path(folder.name)),
        "darktable": darktable.sources,
        "hashcat": hashcat.sources,
        "piglit": piglit_sources}

    parser = argparse.ArgumentParser(description=__doc__)
    add_build_option(parser)
    parser.add_argument("--suite", action="append", choices=suites)
    parser.add_argument("--chip", action="append",
                        help=f"default: {', '.join(CHIPS)}")
    parser.add_argument("--every", type=int, default=1, metavar="N",
                        help="take every N-th file")
    parser.add_argument("pattern", nargs="?", default="",
                        help="take the files whose paths match")
    arguments = parser.parse_args()

    passed = True
    with folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        for suite in arguments.suite or suites:
            sources = [source for source in suites[suite]()
                       if re.search(arguments.pattern, str(source.path))]
            for chip in arguments.chip or CHIPS:
                counts = collections.Counter(pool.map(
                    lambda source: validate(arguments.build, chip, source),
                    sources[::arguments.every]))
                print(f"{suite} on {chip}: {counts['passed']} files pass, "
                      f"{counts['failed']} fail, "
                      f"{counts['refused']} do not compile", flush=True)
                passed &= counts["failed"] == 0 and counts["passed"] != 0
    sys.exit(not passed)


if __name__ == "__main__":
    main()

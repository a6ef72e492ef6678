"""Puts other programs' kernel files through one check, on several chips."""

import argparse
import collections
import enum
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

# Takes the compiler's arguments and its output, and returns what is wrong.
Check = Callable[[Build, list[str], bytes], str]


class Outcome(enum.Enum):
    PASSED = "pass"
    FAILED = "fail"
    REFUSED = "do not compile"


def clblast_sources(folder: Path) -> list[Source]:
    sources = []
    for kernel in clblast_kernels():
        path = folder / f"{kernel.label()}.cl"
        path.write_bytes(kernel.source())
        sources.append(Source(path, list(kernel.options)))
    return sources


def compile_and_check(build: Build, arguments: list[str], check: Check) -> Outcome:
    compiled = subprocess.run(build.clang(*arguments), capture_output=True)
    # Some of piglit's programs must not compile, or need what the chip lacks.
    if compiled.returncode == 1 and b"Stack dump" not in compiled.stderr:
        return Outcome.REFUSED
    try:
        compiled.check_returncode()
        problem = check(build, arguments, compiled.stdout)
    except subprocess.CalledProcessError as error:
        problem = f"{error}\n{error.stderr.decode(errors='replace')}"
    if not problem:
        return Outcome.PASSED
    print(*arguments, problem, flush=True)
    return Outcome.FAILED


def survey(description: str, check: Check, suites: list[str], chips: list[str]) -> None:
    """Is a script's main function. The suites and chips are its defaults."""
    folder = tempfile.TemporaryDirectory()
    finders: dict[str, Callable[[], list[Source]]] = {
        "clblast": lambda: clblast_sources(Path(folder.name)),
        "darktable": darktable.sources,
        "hashcat": hashcat.sources,
        "piglit": piglit_sources}

    parser = argparse.ArgumentParser(description=description)
    add_build_option(parser)
    parser.add_argument("--suite", action="append", choices=finders,
                        help=f"default: {', '.join(suites)}")
    parser.add_argument("--chip", action="append", help=f"default: {', '.join(chips)}")
    parser.add_argument("--every", type=int, default=1, metavar="N",
                        help="take every N-th file")
    parser.add_argument("--flag", action="append", default=[],
                        help="pass this to the compiler too")
    parser.add_argument("pattern", nargs="?", default="",
                        help="take the files whose paths match")
    options = parser.parse_args()

    passed = True
    with folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        for suite in options.suite or suites:
            sources = [source for source in finders[suite]()
                       if re.search(options.pattern, str(source.path))]
            for chip in options.chip or chips:
                flags = [f"-mcpu={chip}", "-w", "-o-", *options.flag]
                counts = collections.Counter(pool.map(
                    lambda source: compile_and_check(
                        options.build, flags + source.arguments(), check),
                    sources[::options.every]))
                tally = ", ".join(f"{counts[each]} {each.value}" for each in Outcome)
                print(f"{suite} on {chip}: {tally}", flush=True)
                passed &= counts[Outcome.FAILED] == 0 and counts[Outcome.PASSED] != 0
    sys.exit(not passed)

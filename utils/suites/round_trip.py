"""Takes piglit's and darktable's kernels through -S and the assembler.

The result must be the bytes of a direct compile. Exits with 1 if one is not.
"""

import argparse
import collections
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from host.corpus import Source, piglit_sources
from host.layout import Build, add_build_option
from suites.real_kernels import darktable

SUITES = {"piglit": piglit_sources, "darktable": darktable.sources}


def round_trip(build: Build, source: Source, options: list[str]) -> str:
    def clang(*arguments: str, text: bytes = b"") -> bytes:
        return subprocess.run(build.clang("-w", "-o-", *arguments), input=text,
                              capture_output=True, check=True).stdout

    arguments = [*options, *source.arguments()]
    direct = None
    try:
        direct = clang(*arguments)
        if clang("-x", "assembler", "-", text=clang("-S", *arguments)) == direct:
            return "same"
        problem = "the bytes differ"
    except subprocess.CalledProcessError as error:
        problem = error.stderr.decode(errors="replace")
        # Some of piglit's programs must not compile, or need what we lack.
        if direct is None and error.returncode == 1 and "Stack dump" not in problem:
            return "refused"
    print(*arguments, problem, flush=True)
    return "different"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_build_option(parser)
    parser.add_argument("--suite", action="append", choices=SUITES)
    parser.add_argument("--chip", action="append",
                        help="default: cypress and cayman")
    parser.add_argument("--every", type=int, default=1, metavar="N",
                        help="take every N-th file")
    parser.add_argument("--flag", action="append", default=[],
                        help="pass this to the compiler too")
    parser.add_argument("pattern", nargs="?", default="",
                        help="take the files whose paths match")
    arguments = parser.parse_args()

    passed = True
    for suite in arguments.suite or SUITES:
        sources = [source for source in SUITES[suite]()
                   if re.search(arguments.pattern, str(source.path))]
        for chip in arguments.chip or ["cypress", "cayman"]:
            options = [f"-mcpu={chip}", *arguments.flag]
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                counts = collections.Counter(pool.map(
                    lambda source: round_trip(arguments.build, source, options),
                    sources[::arguments.every]))
            print(f"{suite} on {chip}: {counts['same']} the same, "
                  f"{counts['different']} different, "
                  f"{counts['refused']} do not compile", flush=True)
            passed &= counts["different"] == 0 and counts["same"] != 0
    sys.exit(not passed)


if __name__ == "__main__":
    main()

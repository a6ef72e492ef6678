"""Runs piglit's OpenCL tests through our ICD. Exits with 1 if any fails."""

import argparse
import collections
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from host.corpus import piglit_folder, piglit_tests
from host.layout import CHIPS_WITH_DOUBLE, add_build_option

RESULT = re.compile(r'PIGLIT: \{"result": "(\w+)"')
TIME_LIMIT = 300
# docs/results.md explains each. It is a failure if one of them passes.
KNOWN = {"cl-api-get-command-queue-info", "cl-api-get-device-info",
         "cl-api-get-extension-function-address-for-platform",
         "cl-custom-use-sub-buffer-in-kernel"}
KNOWN_WITHOUT_DOUBLE = {"tests/cl/program/build/vector-data-types.cl"}


def program_tests() -> dict[str, list[Path]]:
    root = piglit_folder()
    return {str(path.relative_to(root)): [root / "bin/cl-program-tester", path]
            for path in piglit_tests()}


def api_tests() -> dict[str, list[Path]]:
    return {path.name: [path]
            for path in sorted((piglit_folder() / "bin").glob("cl-*"))
            if path.name.startswith(("cl-api-", "cl-custom-", "cl-program-"))
            and path.name != "cl-program-tester"}


def run(command: list[Path], environment: dict[str, str]) -> tuple[str, str]:
    try:
        with tempfile.TemporaryDirectory() as scratch:
            # Debian's package lacks the header of include-directories.cl.
            Path(scratch, "include_test.h").write_text("#define BUILD_OPT 1\n")
            done = subprocess.run(
                command, env=environment, timeout=TIME_LIMIT, errors="replace",
                stdout=subprocess.PIPE, stderr=subprocess.STDOUT, cwd=scratch)
    except subprocess.TimeoutExpired:
        return "timeout", ""
    return (RESULT.findall(done.stdout) or ["crash"])[-1], done.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_build_option(parser)
    parser.add_argument("--chip", default="cypress")
    parser.add_argument("--api", action="store_true",
                        help="run the API tests, and not the program tests")
    parser.add_argument("--every", type=int, default=1, metavar="N",
                        help="run every N-th test")
    parser.add_argument("--list-skipped", action="store_true")
    parser.add_argument("--verbose", action="store_true",
                        help="show the output of the tests that fail")
    parser.add_argument("pattern", nargs="?", default="",
                        help="run the tests whose names match")
    arguments = parser.parse_args()
    os.environ["R600_CLOVER_VERIFY"] = "1"

    tests = api_tests() if arguments.api else program_tests()
    names = [name for name in tests
             if re.search(arguments.pattern, name)][::arguments.every]
    environment = arguments.build.environment(arguments.chip) | {
        "PIGLIT_SOURCE_DIR": str(piglit_folder())}
    # The card of clover-vgpu is a cypress, unless it is told otherwise.
    has_double = arguments.chip in (*CHIPS_WITH_DOUBLE, "drm")
    known = KNOWN if has_double else KNOWN | KNOWN_WITHOUT_DOUBLE
    counts: collections.Counter[str] = collections.Counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = pool.map(lambda name: run(tests[name], environment), names)
        for name, (result, output) in zip(names, results):
            if name in known:
                result = ("known" if result in ("fail", "warn")
                          else f"unexpected {result}")
            failed = result not in ("pass", "skip", "known")
            counts["fail" if failed else result] += 1
            if failed or (result == "skip" and arguments.list_skipped):
                print(f"{result}: {name}", flush=True)
            if failed and arguments.verbose:
                print(output)
    print(f"piglit on {arguments.chip}: {counts['pass']} passed, "
          f"{counts['fail']} failed, {counts['known']} failed as known, "
          f"{counts['skip']} skipped")
    sys.exit(counts["fail"] > 0 or counts["pass"] == 0)


if __name__ == "__main__":
    main()

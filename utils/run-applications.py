#!/usr/bin/python3
"""Runs Debian's OpenCL programs on our runtime, and checks their results.

Each case runs on inputs that are made here: on the software card, which must
count launches, and by the program's CPU path or on PoCL. Exits with 1 if any
fails.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache, partial
from itertools import product
from pathlib import Path

import numpy as np

from suites.applications import APPLICATIONS
from suites.applications.trial import Case, Failure, Trial, Values
from host.layout import add_build_option


def require_packages(packages: list[str]) -> None:
    missing = [name for name in packages if subprocess.run(
        ["dpkg-query", "-W", "-f", "${db:Status-Status}", name],
        capture_output=True).stdout != b"installed"]
    if missing:
        sys.exit("install these first: apt-get install " + " ".join(missing))


def check(case: Case, device: Trial, find_wanted: Callable[[], Values]) -> str:
    found = case.run(device)
    launches = device.count_launches()
    if launches == 0:
        raise Failure("no kernel ran on the card")
    wanted = find_wanted()
    if found.shape != wanted.shape or not np.any(wanted):
        raise Failure(f"there are {found.size} values, against {wanted.size} "
                      f"of which {np.count_nonzero(wanted)} are not zero")
    errors = np.abs(found - wanted) / np.abs(wanted).max()
    summary = (f"{launches} launches; {found.size} values differ by "
               f"{errors.mean():.1e} on average and {errors.max():.1e} at most")
    if not errors.max() <= case.tolerance:
        raise Failure(f"{summary}, not {case.tolerance:.1e}")
    return summary


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_build_option(parser)
    parser.add_argument("--chip", action="append",
                        help="default: cypress and cayman")
    parser.add_argument("--path", action="append", choices=["direct", "vgpu"],
                        help="how to reach the card; default: both")
    parser.add_argument("pattern", nargs="?", default="",
                        help="take the cases whose PROGRAM/CASE matches")
    arguments = parser.parse_args()
    chosen = [(program, case) for program in APPLICATIONS for case in program.cases
              if re.search(arguments.pattern, f"{program.name}/{case.name}")]
    if not chosen:
        sys.exit(f"no case matches '{arguments.pattern}'")
    require_packages(sorted({name for program, _ in chosen
                             for name in program.packages}))

    failed = set()
    with tempfile.TemporaryDirectory() as scratch:
        for program, case in chosen:
            folder = Path(scratch, program.name)
            reference = Trial.on_host(folder / "host", case.needs_pocl)
            find_wanted = cache(partial(case.run, reference))
            for chip, path in product(arguments.chip or ["cypress", "cayman"],
                                      arguments.path or ["direct", "vgpu"]):
                device = Trial.on_card(folder / f"{chip}-{path}", arguments.build,
                                       chip, path == "vgpu")
                try:
                    verdict = check(case, device, find_wanted)
                except Failure as failure:
                    verdict = f"FAILED: {failure}"
                    failed.add(program.name)
                print(f"{program.name}/{case.name}, {chip}, {path}: {verdict}",
                      flush=True)
    passed = {program.name for program, _ in chosen} - failed
    print(f"{len(passed)} programs passed, {len(failed)} failed")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Measures us against our peers in one run, checks results and prints ratios.

A time is the shortest of several. Run it on an idle machine.
"""

import argparse
from pathlib import Path

from benchmarks import builds, card, code, compiler, division, growth, model
from host.layout import Build, add_build_option

PARTS = {"compile": compiler.small_kernel, "piglit": compiler.piglit,
         "build": compiler.build_program, "start": compiler.start,
         "load": compiler.load, "code": code.against_stock,
         "pocl": card.against_pocl, "oclgrind": card.against_oclgrind,
         "launch": card.launch, "growth": growth.measure_growth,
         "checking": card.checking, "model": model.against_published,
         "division": division.exact_quotients}
BUILD_PARTS = {"compile": builds.small_kernel, "code": code.against_build,
               "real": builds.real_files}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_build_option(parser)
    parser.add_argument("--only", action="append", choices=[*PARTS | BUILD_PARTS])
    parser.add_argument("--against", metavar="DIR",
                        type=lambda path: Build(Path(path).resolve()),
                        help="compare with any other build instead")
    arguments = parser.parse_args()
    offered = list(BUILD_PARTS) if arguments.against else list(PARTS)
    for name in arguments.only or offered:
        if name not in offered:
            parser.error(f"'{name}' " + ("does not take" if arguments.against
                                         else "needs") + " --against")
        if arguments.against:
            print(f"== {name}: {BUILD_PARTS[name].__doc__}", flush=True)
            BUILD_PARTS[name](arguments.build, arguments.against)
        else:
            print(f"== {name}: {PARTS[name].__doc__}", flush=True)
            PARTS[name](arguments.build)


if __name__ == "__main__":
    main()

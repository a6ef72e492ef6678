#!/usr/bin/env python3
"""Measures us against our peers in one run, checks results and prints ratios.

A time is the shortest of several. Run it on an idle machine.
"""

import argparse

from benchmarks import card, compiler
from host.layout import add_build_option

PARTS = {"compile": compiler.small_kernel, "piglit": compiler.piglit,
         "build": compiler.build_program, "start": compiler.start,
         "load": compiler.load, "code": compiler.code, "pocl": card.against_pocl,
         "oclgrind": card.against_oclgrind, "launch": card.launch}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_build_option(parser)
    parser.add_argument("--only", action="append", choices=PARTS)
    arguments = parser.parse_args()
    for name in arguments.only or PARTS:
        print(f"== {name}: {PARTS[name].__doc__}", flush=True)
        PARTS[name](arguments.build)


if __name__ == "__main__":
    main()

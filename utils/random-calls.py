#!/usr/bin/env python3
"""Compares random sequences of OpenCL calls with a plain model of the bytes.

They use all devices of the first platform that the ICD loader has, so run this
under clover-vgpu for several cards. Exits with 1 at the first wrong byte or failed
call, after printing the sequence.
"""

import argparse
import sys

from host.opencl import OpenCLError
from random_calls.machine import Machine
from random_calls.model import Mismatch
from random_calls.sequence import Sequence


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0,
                        help="that of the first sequence (default: 0)")
    parser.add_argument("--count", type=int, default=100,
                        help="how many sequences (default: 100)")
    parser.add_argument("--steps", type=int, default=100,
                        help="how long each is (default: 100)")
    arguments = parser.parse_args()
    machine = Machine()
    for seed in range(arguments.seed, arguments.seed + arguments.count):
        try:
            Sequence(machine, seed).run(arguments.steps)
        except (Mismatch, OpenCLError) as error:
            for number, line in enumerate(machine.log, 1):
                print(f"{number:4} {line}")
            sys.exit(f"seed {seed}: {error}")
    print(f"{arguments.count} sequences of {arguments.steps} steps are right")


if __name__ == "__main__":
    main()

"""Builds a program on the platform that the environment selects.

It prints the kernels' names, and saves CL_PROGRAM_BINARIES on request.
"""

import argparse
import sys
from pathlib import Path

from host import opencl

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("program", type=Path)
parser.add_argument("--options", default="")
parser.add_argument("--kernel", help="create this one by name too")
parser.add_argument("--save", type=Path)
arguments = parser.parse_args()
try:
    program = opencl.Device().build(arguments.program.read_bytes(),
                                    arguments.options)
    print("kernels:", *program.kernel_names(), flush=True)
    if arguments.kernel:
        opencl.create("clCreateKernel", program.handle,
                      arguments.kernel.encode())
    if arguments.save:
        arguments.save.write_bytes(program.binary())
except opencl.OpenCLError as error:
    sys.exit(str(error))

"""Sets the two constants of specialization.spvasm through the API."""

import struct
import sys
from ctypes import c_size_t
from pathlib import Path

from host import opencl

module = Path(sys.argv[1]).read_bytes()
device = opencl.Device()
program = opencl.create("clCreateProgramWithIL", device.context, module,
                        c_size_t(len(module)))
for number, value in ((1, struct.pack("i", 11)), (2, struct.pack("f", -2.5))):
    opencl.call("clSetProgramSpecializationConstant", program, number,
                c_size_t(4), value)
opencl.call("clBuildProgram", program, 0, None, None, None, None)
launch = opencl.Launch(opencl.Program(device, program), "k",
                       [opencl.Buffer.of(code, [0]) for code in "if"], [1])
launch.run()
print(*launch.read(0).values(), *launch.read(1).values())

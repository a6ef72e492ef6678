"""What is timed on a platform. Each function runs in a process of its own."""

import ctypes
import time
from collections.abc import Callable
from ctypes import byref, c_float, c_size_t
from pathlib import Path

from host import opencl

from .workloads import KERNELS, reals, setup, zeros

# The shortest time of one launch, and the first launch's result.
Timing = tuple[float, opencl.Buffer]


def shortest(action: Callable[[], object], budget: float = 0.3) -> float:
    times: list[float] = []
    while not times or sum(times) < budget:
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return min(times)


def sgemm(side: int) -> Timing:
    device = opencl.Device()
    given, result = reals(side * side), zeros(side * side)
    a, b, c = map(device.upload, (given, given, result))
    size, start = c_size_t(side), c_size_t(0)
    row_major, as_it_is = 101, 111

    def multiply() -> None:
        if code := ctypes.CDLL("libclblast.so.1").CLBlastSgemm(
                row_major, as_it_is, as_it_is, size, size, size, c_float(1),
                a, start, size, b, start, size, c_float(0), c, start, size,
                byref(device.queue), None):
            raise opencl.OpenCLError("CLBlastSgemm", code)
        opencl.call("clFinish", device.queue)

    multiply()
    return shortest(multiply), device.download(c, result)


def kernel(name: str, small: bool = False, binary: bytes = b"",
           budget: float = 0.3) -> Timing:
    if name == "CLBlast SGEMM":
        return sgemm(32 if small else 384)
    program = opencl.Device().build(
        binary or (KERNELS / f"{name}.cl").read_bytes())
    launch = opencl.Launch(program, "k", *setup(name, small))
    launch.run()
    result = launch.read(0)
    return shortest(launch.run, budget), result


def empty_launch() -> float:
    program = opencl.Device().build(b"kernel void k() {}")
    launch = opencl.Launch(program, "k", [], [1])
    launch.run()

    def hundred() -> None:
        for _ in range(100):
            launch.run()

    return shortest(hundred) / 100


def load(binary: bytes) -> tuple[float, int]:
    """Returns the time until all kernels exist, and the KiB that they take."""
    def resident() -> int:
        return int(Path("/proc/self/statm").read_text().split()[1]) * 4

    device = opencl.Device()
    before = resident()
    device.build(binary).kernel_names()
    memory = resident() - before
    return shortest(lambda: device.build(binary).kernel_names()), memory


def build(source: bytes) -> float:
    device = opencl.Device()
    device.build(source)
    return shortest(lambda: device.build(source), 1)

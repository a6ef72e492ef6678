"""A context of all devices, whose commands wait only for what they must."""

import ctypes
import random
from collections.abc import Callable, Sequence
from ctypes import byref, c_size_t, c_uint32, c_uint64, c_void_p
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from host.opencl import DEVICE_TYPE_ALL, call, create, sizes

from .model import Object

OUT_OF_ORDER = 1
MAX_DEVICES = 8


def encode(argument: Any) -> Any:
    """A plain number is a size_t."""
    if isinstance(argument, Object):
        return argument.handle
    if isinstance(argument, tuple):
        return sizes(argument)
    return c_size_t(argument) if isinstance(argument, int) else argument


def describe(argument: Any) -> str:
    if isinstance(argument, Object):
        return argument.name
    return str(argument) if isinstance(argument, int | tuple) else "_"


@dataclass
class Use:
    target: Object
    writes: bool
    event: c_void_p


class Machine:
    def __init__(self) -> None:
        platform, count = c_void_p(), c_uint32()
        devices = (c_void_p * MAX_DEVICES)()
        call("clGetPlatformIDs", 1, byref(platform), None)
        call("clGetDeviceIDs", platform, c_uint64(DEVICE_TYPE_ALL), MAX_DEVICES,
             devices, byref(count))
        self.context = create("clCreateContext", None, count, devices, None, None)
        self.queues = [
            create("clCreateCommandQueue", self.context, c_void_p(device),
                   c_uint64(order))
            for device in devices[:count.value] for order in (0, OUT_OF_ORDER)]
        source = ctypes.c_char_p(Path(__file__).with_name("kernels.cl").read_bytes())
        self.program = create("clCreateProgramWithSource", self.context, 1,
                              byref(source), None)
        call("clBuildProgram", self.program, 0, None, b"", None, None)
        self.random = random.Random()
        self.log: list[str] = []
        self.uses: list[Use] = []
        self.events: list[c_void_p] = []
        # Commands gather behind it, so that they reach a card together.
        self.gate: c_void_p | None = None
        # What is to be done, or kept alive, until all commands have ended.
        self.checks: list[Callable[[], None]] = []
        self.borrowed: list[Any] = []

    def close_gate(self) -> None:
        self.log.append("close the gate")
        self.gate = self.gate or create("clCreateUserEvent", self.context)

    def open_gate(self) -> None:
        if self.gate:
            call("clSetUserEventStatus", self.gate, 0)
            self.events.append(self.gate)
            self.gate = None

    def choose_blocking(self) -> bool:
        blocks = self.random.random() < 0.3
        if blocks:
            self.open_gate()
        return blocks

    def enqueue(self, name: str, *arguments: Any, reads: Sequence[Object] = (),
                writes: Sequence[Object] = ()) -> Any:
        """Takes any queue. Returns the address for a map."""
        accesses = [(o, False) for o in reads] + [(o, True) for o in writes]
        waits = [use.event for use in self.uses
                 if any((changes or use.writes) and target.overlaps(use.target)
                        for target, changes in accesses)]
        waits += [self.gate] if self.gate else []
        number = self.random.randrange(len(self.queues))
        self.log.append(f"queue {number}: {name} "
                        + " ".join(map(describe, arguments)))
        event = c_void_p()
        invoke = create if name.startswith("Map") else call
        result = invoke(
            f"clEnqueue{name}", self.queues[number], *map(encode, arguments),
            len(waits), (c_void_p * len(waits))(*waits) if waits else None,
            byref(event))
        self.events.append(event)
        self.uses += [Use(target, changes, event) for target, changes in accesses]
        return result

    def launch(self, name: str, arguments: Sequence[Object | int],
               offset: tuple[int, ...], items: tuple[int, ...],
               reads: Sequence[Object], writes: Sequence[Object]) -> None:
        self.log.append(f"kernel {name} " + " ".join(map(describe, arguments)))
        kernel = create("clCreateKernel", self.program, name.encode())
        for index, argument in enumerate(arguments):
            value: c_void_p | c_uint32 = (
                argument.handle if isinstance(argument, Object) else c_uint32(argument))
            call("clSetKernelArg", kernel, index, c_size_t(ctypes.sizeof(value)),
                 byref(value))
        self.enqueue("NDRangeKernel", kernel, len(items), offset, items, None,
                     reads=reads, writes=writes)
        call("clReleaseKernel", kernel)

    def wait_for_last(self) -> None:
        last = self.events[-1]
        self.open_gate()
        for queue in self.queues:
            call("clFlush", queue)
        call("clWaitForEvents", 1, byref(last))

    def finish(self) -> None:
        self.log.append("finish")
        self.open_gate()
        for name in "clFlush", "clFinish":
            for queue in self.queues:
                call(name, queue)
        for event in self.events:
            call("clWaitForEvents", 1, byref(event))
            call("clReleaseEvent", event)
        checks = self.checks
        self.uses, self.events, self.checks = [], [], []
        for check in checks:
            check()

"""A small OpenCL host, over the standard ICD loader."""

import ctypes
import struct
from collections.abc import Iterable, Sequence
from ctypes import byref, c_int32, c_size_t, c_uint64, c_void_p
from dataclasses import dataclass
from typing import Any

LOADER = ctypes.CDLL("libOpenCL.so.1")

DEVICE_TYPE_ALL = 0xFFFFFFFF
DEVICE_NAME = 0x102B
MEM_COPY_HOST_PTR = 1 << 5
PROGRAM_BINARY_SIZES = 0x1165
PROGRAM_BINARIES = 0x1166
PROGRAM_BUILD_LOG = 0x1183
KERNEL_FUNCTION_NAME = 0x1190
RGBA = 0x10B5
CHANNEL_TYPES = {"B": 0x10D2, "H": 0x10D3, "i": 0x10D9, "I": 0x10DC,
                 "e": 0x10DD, "f": 0x10DE}
IMAGE_TYPES = {"2d": 0x10F1, "3d": 0x10F2, "2d_array": 0x10F3, "1d": 0x10F4,
               "1d_array": 0x10F5, "1d_buffer": 0x10F6}
ADDRESSING = {"none": 0x1130, "edge": 0x1131, "clamp": 0x1132,
              "repeat": 0x1133, "mirror": 0x1134}


class OpenCLError(Exception):
    def __init__(self, function: str, code: int, detail: str = "") -> None:
        super().__init__(f"{function} gave error {code}\n{detail}".strip())
        self.code = code


def call(name: str, *arguments: Any) -> None:
    code = getattr(LOADER, name)(*arguments)
    if code:
        raise OpenCLError(name, code)


def create(name: str, *arguments: Any) -> c_void_p:
    function = getattr(LOADER, name)
    function.restype = c_void_p
    code = c_int32()
    handle = function(*arguments, byref(code))
    if code.value:
        raise OpenCLError(name, code.value)
    return c_void_p(handle)


def query(name: str, *arguments: Any) -> bytes:
    size = c_size_t()
    call(name, *arguments, c_size_t(0), None, byref(size))
    value = ctypes.create_string_buffer(size.value)
    call(name, *arguments, size, value, None)
    return value.raw


def text(name: str, *arguments: Any) -> str:
    return query(name, *arguments).rstrip(b"\0").decode(errors="replace")


def sizes(values: Sequence[int] | None) -> Any:
    return (c_size_t * len(values))(*values) if values else None


@dataclass
class Buffer:
    """Its code is that of the struct module."""

    code: str
    data: bytes

    @staticmethod
    def of(code: str, values: Iterable[float]) -> "Buffer":
        items = list(values)
        return Buffer(code, struct.pack(f"{len(items)}{code}", *items))

    def values(self) -> list[Any]:
        return [item for item, in struct.iter_unpack(self.code, self.data)]


@dataclass
class Image:
    """RGBA. Its shape is a key of IMAGE_TYPES."""

    shape: str
    size: tuple[int, int, int]
    pixels: Buffer


@dataclass
class Sampler:
    addressing: str = "edge"
    linear: bool = False
    normalized: bool = False


@dataclass
class Local:
    size: int


# Bytes are passed by value, and None is a null pointer.
Argument = Buffer | Image | Sampler | Local | bytes | None


class Device:
    """The first device of the first platform; OCL_ICD_VENDORS chooses it."""

    def __init__(self) -> None:
        platform = c_void_p()
        self.id = c_void_p()
        call("clGetPlatformIDs", 1, byref(platform), None)
        call("clGetDeviceIDs", platform, c_uint64(DEVICE_TYPE_ALL), 1,
             byref(self.id), None)
        self.name = text("clGetDeviceInfo", self.id, DEVICE_NAME)
        self.context = create("clCreateContext", None, 1, byref(self.id),
                              None, None)
        self.queue = create("clCreateCommandQueue", self.context, self.id,
                            c_uint64(0))

    def build(self, program: bytes, options: str = "") -> "Program":
        """Takes source, SPIR-V or a binary."""
        length = c_size_t(len(program))
        pointer = byref(ctypes.c_char_p(program))
        if program.startswith(b"\x03\x02\x23\x07"):
            handle = create("clCreateProgramWithIL", self.context, program,
                            length)
        elif b"\0" in program:
            handle = create("clCreateProgramWithBinary", self.context, 1,
                            byref(self.id), byref(length), pointer, None)
        else:
            handle = create("clCreateProgramWithSource", self.context, 1,
                            pointer, byref(length))
        code = LOADER.clBuildProgram(handle, 0, None, options.encode(), None,
                                     None)
        if code:
            raise OpenCLError("clBuildProgram", code, text(
                "clGetProgramBuildInfo", handle, self.id, PROGRAM_BUILD_LOG))
        return Program(self, handle)

    def upload(self, value: Buffer | Image) -> c_void_p:
        flags = c_uint64(MEM_COPY_HOST_PTR)
        if isinstance(value, Buffer):
            return create("clCreateBuffer", self.context, flags,
                          c_size_t(len(value.data)), value.data)
        is_view = value.shape == "1d_buffer"
        width, height, depth = value.size
        description = struct.pack(
            "I6NIIP", IMAGE_TYPES[value.shape], width, height, depth,
            height if value.shape == "1d_array" else depth, 0, 0, 0, 0,
            self.upload(value.pixels).value if is_view else 0)
        return create("clCreateImage", self.context,
                      c_uint64(0) if is_view else flags,
                      struct.pack("II", RGBA,
                                  CHANNEL_TYPES[value.pixels.code]),
                      description, None if is_view else value.pixels.data)

    def download(self, handle: c_void_p, value: Buffer | Image) -> Buffer:
        like = value if isinstance(value, Buffer) else value.pixels
        data = ctypes.create_string_buffer(len(like.data))
        zero = c_size_t(0)
        if isinstance(value, Buffer):
            call("clEnqueueReadBuffer", self.queue, handle, 1, zero,
                 c_size_t(len(like.data)), data, 0, None, None)
        else:
            call("clEnqueueReadImage", self.queue, handle, 1, sizes([0] * 3),
                 sizes(value.size), zero, zero, data, 0, None, None)
        return Buffer(like.code, data.raw)


@dataclass
class Program:
    device: Device
    handle: c_void_p

    def binary(self) -> bytes:
        size, = struct.unpack(
            "N", query("clGetProgramInfo", self.handle, PROGRAM_BINARY_SIZES))
        data = ctypes.create_string_buffer(size)
        pointer = c_void_p(ctypes.addressof(data))
        call("clGetProgramInfo", self.handle, PROGRAM_BINARIES,
             c_size_t(ctypes.sizeof(pointer)), byref(pointer), None)
        return data.raw

    def kernel_names(self) -> list[str]:
        count = ctypes.c_uint32()
        call("clCreateKernelsInProgram", self.handle, 0, None, byref(count))
        kernels = (c_void_p * count.value)()
        if count.value:
            call("clCreateKernelsInProgram", self.handle, count, kernels, None)
        return [text("clGetKernelInfo", c_void_p(kernel), KERNEL_FUNCTION_NAME)
                for kernel in kernels]


class Launch:
    """A kernel with its arguments on the device."""

    def __init__(self, program: Program, name: str,
                 arguments: Sequence[Argument], items: Sequence[int],
                 group: Sequence[int] | None = None,
                 offset: Sequence[int] | None = None) -> None:
        self.device = program.device
        self.kernel = create("clCreateKernel", program.handle, name.encode())
        self.objects: dict[int, tuple[c_void_p, Buffer | Image]] = {}
        self.range = (len(items), sizes(offset), sizes(items), sizes(group))
        for index, argument in enumerate(arguments):
            data = self.encode(index, argument)
            size = argument.size if isinstance(argument, Local) else len(data)
            call("clSetKernelArg", self.kernel, index, c_size_t(size),
                 data or None)

    def encode(self, index: int, argument: Argument) -> bytes:
        if isinstance(argument, Buffer | Image):
            self.objects[index] = self.device.upload(argument), argument
            return bytes(self.objects[index][0])
        if isinstance(argument, Sampler):
            return bytes(create(
                "clCreateSampler", self.device.context, argument.normalized,
                ADDRESSING[argument.addressing], 0x1140 + argument.linear))
        if isinstance(argument, Local):
            return b""
        return argument or bytes(c_void_p())

    def run(self) -> None:
        call("clEnqueueNDRangeKernel", self.device.queue, self.kernel,
             *self.range, 0, None, None)
        call("clFinish", self.device.queue)

    def read(self, index: int) -> Buffer:
        return self.device.download(*self.objects[index])

    def release(self) -> None:
        call("clReleaseKernel", self.kernel)
        for handle, _ in self.objects.values():
            call("clReleaseMemObject", handle)

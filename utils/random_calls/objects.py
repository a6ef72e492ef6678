"""Makes memory objects of every kind, with every origin of their memory."""

import math
import struct
from ctypes import c_size_t, c_uint64, c_void_p

import numpy as np

from host.opencl import IMAGE_TYPES, MEM_COPY_HOST_PTR, create, sizes

from .machine import Machine
from .model import CELL, UNDEFINED, Bytes, Cells, Object, Triple, cut

USE_HOST_PTR, ALLOC_HOST_PTR = 1 << 3, 1 << 4
ORIGINS = [0, 0, MEM_COPY_HOST_PTR, USE_HOST_PTR, ALLOC_HOST_PTR,
           ALLOC_HOST_PTR | MEM_COPY_HOST_PTR]
REGION = 0x1220
SUB_BUFFER_ALIGNMENT = 256
# R, RG and RGBA, of unsigned integers.
ORDERS = {1: 0x10B0, 2: 0x10B2, 4: 0x10B5}
TYPES = {1: 0x10DA, 2: 0x10DB, 4: 0x10DC}


def address(array: Bytes) -> c_void_p:
    return c_void_p(array.ctypes.data)


def make_cells(count: int) -> Cells:
    cells = np.zeros(count, CELL)
    cells["value"] = UNDEFINED
    return cells


class Maker:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.random = machine.random
        self.count = 0

    def length(self, most: int) -> int:
        """Is as often near 1 as near the greatest, and often that itself."""
        if self.random.random() < 0.25:
            return most
        return round(math.exp(self.random.uniform(0, math.log(most))))

    def noise(self, count: int) -> Bytes:
        """It lives as long as a command or an object may use it."""
        array = np.frombuffer(bytearray(self.random.randbytes(count)), np.uint8)
        self.machine.borrowed.append(array)
        return array

    def name(self, description: str) -> str:
        self.count += 1
        self.machine.log.append(f"m{self.count} = {description}")
        return f"m{self.count}"

    def buffer(self) -> Object:
        # A few are larger than the staging buffer, or make the pool grow.
        is_large = self.random.random() < 0.01
        count = (self.random.randrange(4 << 20, 20 << 20) if is_large
                 else self.random.randint(1, self.random.choice([300, 5000, 70000])))
        flags = self.random.choice(ORIGINS)
        cells, host = make_cells(count), None
        if flags & (USE_HOST_PTR | MEM_COPY_HOST_PTR):
            cells["value"] = contents = self.noise(count)
            host = address(contents)
        return Object(self.name(f"buffer of {count}, flags {flags:#x}"),
                      create("clCreateBuffer", self.machine.context, c_uint64(flags),
                             c_size_t(count), host), cells, (count, 1, 1))

    def sub_buffer(self, parent: Object) -> Object:
        start = self.random.randrange(0, len(parent.cells), SUB_BUFFER_ALIGNMENT)
        count = self.length(len(parent.cells) - start)
        return Object(self.name(f"{count} bytes of {parent.name} from {start}"),
                      create("clCreateSubBuffer", parent.handle, c_uint64(0), REGION,
                             sizes([start, count])),
                      parent.cells[start:start + count], (count, 1, 1), parent=parent)

    def create_image(self, image: Object, flags: int = 0,
                     pitches: tuple[int, int] = (0, 0),
                     host: c_void_p | None = None) -> Object:
        width, height, depth = image.size
        buffer = image.parent.handle.value if image.parent else 0
        image.name = self.name(
            f"{image.shape} image of {image.size} by {image.channels} by "
            f"{image.channel_bytes}, flags {flags:#x}, pitches {pitches}"
            + (f", of {image.parent.name}" if image.parent else ""))
        image.handle = create(
            "clCreateImage", self.machine.context, c_uint64(flags),
            struct.pack("II", ORDERS[image.channels], TYPES[image.channel_bytes]),
            struct.pack("I6NIIP", IMAGE_TYPES[image.shape], width, height, depth,
                        depth, *pitches, 0, 0, buffer), host)
        return image

    def choose_format(self) -> tuple[int, int]:
        # Two formats are common, so that images can be copied to each other.
        any_format = self.random.choice(list(ORDERS)), self.random.choice(list(TYPES))
        return self.random.choice([(1, 4), (4, 1), any_format])

    def buffer_image(self, parent: Object) -> Object | None:
        channels, channel_bytes = self.choose_format()
        element = channels * channel_bytes
        if len(parent.cells) < element:
            return None
        width = self.length(min(len(parent.cells) // element, 1 << 16))
        return self.create_image(Object(
            "", c_void_p(), parent.cells[:width * element], (width, 1, 1),
            "1d_buffer", channels, channel_bytes, parent))

    def image(self) -> Object:
        shape = self.random.choice(["1d", "1d_array", "2d", "2d", "2d_array", "3d"])
        has_slices = shape not in ("1d", "2d")
        # A few have more rows than one submission reads.
        tallest = 1500 if shape == "2d" and self.random.random() < 0.05 else 20
        size: Triple = (self.random.choice([self.length(200), 64, 128]),
                        1 if shape.startswith("1d") else self.length(tallest),
                        self.length(5) if has_slices else 1)
        channels, channel_bytes = self.choose_format()
        image = Object("", c_void_p(),
                       make_cells(math.prod(size) * channels * channel_bytes), size,
                       shape, channels, channel_bytes)
        flags = self.random.choice(ORIGINS)
        if not flags & (USE_HOST_PTR | MEM_COPY_HOST_PTR):
            return self.create_image(image, flags)
        row_pitch = (size[0] + self.random.choice([0, 1, 28])) * image.element
        slice_pitch = row_pitch * (size[1] + self.random.choice([0, 2]))
        contents = self.noise(slice_pitch * size[2])
        image.box((0, 0, 0), size)["value"] = cut(
            contents, 0, image.in_bytes(size), row_pitch, slice_pitch)
        return self.create_image(image, flags, (row_pitch, slice_pitch * has_slices),
                                 address(contents))

"""One sequence of calls. Each step makes a call, and does the same to the model."""

import math
import struct
from collections.abc import Callable
from ctypes import byref, c_size_t, c_void_p
from dataclasses import dataclass
from functools import partial

import numpy as np

from host.opencl import call

from .machine import Machine
from .model import (UNDEFINED, Bytes, Cells, Object, Triple, compare, count_span, cut,
                    view_host)
from .objects import Maker, address

MAP_READ, MAP_WRITE, MAP_INVALIDATE = 1, 2, 4
MIGRATE_TO_HOST, MIGRATE_UNDEFINED = 1, 2
MAX_OBJECTS = 6
MAX_WORK_ITEMS = 1 << 16
ZERO = 0, 0, 0


class Unsuitable(Exception):
    """The objects do not allow the step that was drawn."""


@dataclass
class Rectangle:
    """A box in a row of bytes."""

    origin: Triple
    size: Triple
    row_pitch: int
    slice_pitch: int

    @property
    def start(self) -> int:
        x, y, z = self.origin
        return x + y * self.row_pitch + z * self.slice_pitch

    @property
    def end(self) -> int:
        return self.start + count_span(self.size, self.row_pitch, self.slice_pitch)

    def of(self, row: Cells) -> Cells:
        if self.end > len(row):
            raise Unsuitable
        return cut(row, self.start, self.size, self.row_pitch, self.slice_pitch)


@dataclass(eq=False)
class Mapping:
    target: Object
    cells: Cells
    host: Bytes
    writes: bool


def pack(buffer: Object, start: int, size: Triple) -> Cells:
    """A box with no gaps."""
    return Rectangle((start, 0, 0), size, size[0], size[0] * size[1]).of(buffer.cells)


def move(to: Cells, source: Cells, amount: int = 0) -> None:
    if np.may_share_memory(to, source):
        raise Unsuitable
    values = source["value"].reshape(to.shape)
    to["value"] = np.where(values == UNDEFINED, UNDEFINED, (values + amount) % 256)


class Sequence:
    def __init__(self, machine: Machine, seed: int) -> None:
        machine.random.seed(seed)
        machine.log.clear()
        self.machine = machine
        self.random = machine.random
        self.make = Maker(machine)
        self.objects: list[Object] = []
        self.mappings: list[Mapping] = []

    # Choices.

    def pick(self, suits: Callable[[Object], bool]) -> Object:
        found = list(filter(suits, self.objects))
        if not found:
            raise Unsuitable
        return self.random.choice(found)

    def is_free(self, target: Object, writes: bool) -> bool:
        """What is mapped allows no write, and no read if the host may write."""
        return not any(m.target.root is target.root and (writes or m.writes)
                       for m in self.mappings)

    def buffer(self, writes: bool) -> Object:
        return self.pick(lambda o: o.shape == "buffer" and self.is_free(o, writes))

    def image(self, writes: bool) -> Object:
        return self.pick(lambda o: o.shape != "buffer" and self.is_free(o, writes))

    def extent(self, *limits: Triple) -> Triple:
        x, y, z = (self.make.length(min(sides)) for sides in zip(*limits))
        return x, y, z

    def place(self, target: Object, size: Triple) -> Triple:
        if any(part > side for part, side in zip(size, target.size)):
            raise Unsuitable
        x, y, z = (self.random.randint(0, side - part)
                   for part, side in zip(size, target.size))
        return x, y, z

    def part(self, target: Object) -> tuple[Triple, Triple]:
        size = self.extent(target.size)
        return self.place(target, size), size

    def rectangle(self, size: Triple, element: int = 1) -> Rectangle:
        row_pitch = size[0] + element * self.random.choice([0, 0, 1, 7, 300])
        slice_pitch = row_pitch * (size[1] + self.random.choice([0, 0, 1]))
        origin = self.random.randrange(300), self.random.randrange(3), 0
        return Rectangle(origin, size, row_pitch, slice_pitch)

    # Objects.

    def keep(self, made: Object) -> None:
        self.objects.append(made)
        if len(self.objects) > MAX_OBJECTS:
            self.release()

    def create(self) -> None:
        self.keep(self.random.choice([self.make.buffer, self.make.image])())

    def create_view(self) -> None:
        parent = self.pick(lambda o: o.shape == "buffer")
        view = (self.make.sub_buffer(parent)
                if not parent.parent and self.random.random() < 0.7
                else self.make.buffer_image(parent))
        if not view:
            raise Unsuitable
        self.keep(view)

    def release(self) -> None:
        """Commands may still be using it."""
        target = self.pick(lambda o: self.is_free(o, writes=True))
        self.read_whole(target)
        self.machine.log.append(f"release {target.name}")
        self.objects.remove(target)
        call("clReleaseMemObject", target.handle)

    # Transfers to and from the host.

    def transfer(self, kind: str, target: Object, cells: Cells, layout: Rectangle,
                 *arguments: int | Triple, reads: bool) -> None:
        host = self.make.noise(layout.end)
        if reads:
            # The gaps must keep what they have.
            wanted = host.astype(np.int16)
            layout.of(wanted)[...] = cells["value"]
        else:
            cells["value"] = layout.of(host)
        blocks = self.machine.choose_blocking()
        self.machine.enqueue(("Read" if reads else "Write") + kind, target, blocks,
                             *arguments, address(host),
                             reads=[target], writes=[] if reads else [target])
        if reads:
            check = partial(compare, f"line {len(self.machine.log)}", host, wanted)
            if blocks:
                check()
            self.machine.checks.append(check)

    def transfer_part(self, target: Object, origin: Triple, size: Triple,
                      reads: bool) -> None:
        cells = target.box(origin, size)
        layout = self.rectangle(target.in_bytes(size), target.element)
        layout.origin = ZERO
        if target.shape == "buffer":
            self.transfer("Buffer", target, cells, layout, origin[0], size[0],
                          reads=reads)
            return
        has_slices = target.shape in ("1d_array", "2d_array", "3d")
        self.transfer("Image", target, cells, layout, target.for_api(origin),
                      target.for_api(size), layout.row_pitch,
                      layout.slice_pitch * has_slices, reads=reads)

    def read_whole(self, target: Object) -> None:
        self.transfer_part(target, ZERO, target.size, reads=True)

    def read_or_write(self) -> None:
        reads = self.random.random() < 0.5
        target = self.pick(lambda o: self.is_free(o, writes=not reads))
        self.transfer_part(target, *self.part(target), reads)

    def read_or_write_rectangle(self) -> None:
        reads = self.random.random() < 0.5
        target = self.buffer(writes=not reads)
        size = self.extent((100, 10, 3))
        device, host = self.rectangle(size), self.rectangle(size)
        self.transfer("BufferRect", target, device.of(target.cells), host,
                      device.origin, host.origin, size, device.row_pitch,
                      device.slice_pitch, host.row_pitch, host.slice_pitch,
                      reads=reads)

    # Copies and fills.

    def copy_buffer(self) -> None:
        source, to = self.buffer(writes=False), self.buffer(writes=True)
        size = self.extent(source.size, to.size)
        start, target = self.place(source, size), self.place(to, size)
        move(to.box(target, size), source.box(start, size))
        self.machine.enqueue("CopyBuffer", source, to, start[0], target[0], size[0],
                             reads=[source], writes=[to])

    def copy_rectangle(self) -> None:
        source, to = self.buffer(writes=False), self.buffer(writes=True)
        size = self.extent((100, 10, 3))
        start, target = self.rectangle(size), self.rectangle(size)
        if source is to:
            target.row_pitch, target.slice_pitch = start.row_pitch, start.slice_pitch
            target.origin = *target.origin[:2], size[2] + 3
        move(target.of(to.cells), start.of(source.cells))
        self.machine.enqueue("CopyBufferRect", source, to, start.origin, target.origin,
                             size, start.row_pitch, start.slice_pitch,
                             target.row_pitch, target.slice_pitch,
                             reads=[source], writes=[to])

    def copy_image(self) -> None:
        source = self.image(writes=False)
        to = self.pick(lambda o: o.shape != "buffer" and self.is_free(o, writes=True)
                       and (o.channels, o.channel_bytes)
                       == (source.channels, source.channel_bytes))
        size = self.extent(source.for_api(source.size), to.for_api(to.size))
        start = self.place(source, source.for_api(size))
        target = self.place(to, to.for_api(size))
        move(to.box(target, to.for_api(size)), source.box(start, source.for_api(size)))
        self.machine.enqueue("CopyImage", source, to, source.for_api(start),
                             to.for_api(target), size, reads=[source], writes=[to])

    def copy_between_image_and_buffer(self) -> None:
        to_image = self.random.random() < 0.5
        image, buffer = self.image(to_image), self.buffer(not to_image)
        origin, size = self.part(image)
        start = self.place(buffer, (math.prod(size) * image.element, 1, 1))[0]
        pixels = image.box(origin, size)
        packed = pack(buffer, start, image.in_bytes(size))
        where = image.for_api(origin), image.for_api(size)
        if to_image:
            move(pixels, packed)
            self.machine.enqueue("CopyBufferToImage", buffer, image, start, *where,
                                 reads=[buffer], writes=[image])
        else:
            move(packed, pixels)
            self.machine.enqueue("CopyImageToBuffer", image, buffer, *where, start,
                                 reads=[image], writes=[buffer])

    def fill_buffer(self) -> None:
        target = self.buffer(writes=True)
        pattern = self.make.noise(1 << self.random.randrange(8))
        room = len(target.cells) // len(pattern)
        if not room:
            raise Unsuitable
        count = self.make.length(room)
        start = self.random.randint(0, room - count) * len(pattern)
        total = count * len(pattern)
        target.cells["value"][start:start + total] = np.tile(pattern, count)
        self.machine.enqueue("FillBuffer", target, address(pattern), len(pattern),
                             start, total, writes=[target])

    def fill_image(self) -> None:
        target = self.image(writes=True)
        origin, size = self.part(target)
        colour = [self.random.getrandbits(8 * target.channel_bytes) for _ in range(4)]
        pixel = b"".join(value.to_bytes(target.channel_bytes, "little")
                         for value in colour[:target.channels])
        target.box(origin, size)["value"] = list(pixel * size[0])
        self.machine.enqueue("FillImage", target, struct.pack("4I", *colour),
                             target.for_api(origin), target.for_api(size),
                             writes=[target])

    def migrate(self) -> None:
        flags = self.random.choice([0, 0, 0, MIGRATE_TO_HOST, MIGRATE_TO_HOST,
                                    MIGRATE_TO_HOST, MIGRATE_UNDEFINED,
                                    MIGRATE_TO_HOST | MIGRATE_UNDEFINED])
        discards = bool(flags & MIGRATE_UNDEFINED)
        target = self.pick(lambda o: not discards or self.is_free(o, writes=True))
        if discards:
            target.cells["value"] = UNDEFINED
        self.machine.log.append(f"migrate {target.name}")
        self.machine.enqueue("MigrateMemObjects", 1, byref(target.handle), flags,
                             writes=[target])

    # Kernels.

    def add_bytes(self) -> None:
        source, to = self.buffer(writes=False), self.buffer(writes=True)
        size = self.extent(source.size, to.size, (MAX_WORK_ITEMS, 1, 1))
        start, target = self.place(source, size), self.place(to, size)
        # Two arguments may overlap only if they are the same object.
        if source is not to and source.overlaps(to):
            raise Unsuitable
        amount = self.random.randrange(256)
        move(to.box(target, size), source.box(start, size), amount)
        self.machine.launch("add_bytes", [to, target[0], source, start[0], amount],
                            (0,), size[:1], reads=[source], writes=[to])

    def flip_dwords(self) -> None:
        target = self.buffer(writes=True)
        room = len(target.cells) // 4
        if not room:
            raise Unsuitable
        count = self.make.length(min(room, MAX_WORK_ITEMS))
        first = self.random.randint(0, room - count)
        values = target.cells["value"][4 * first:4 * (first + count)]
        values[values != UNDEFINED] ^= 0xFF
        self.machine.launch("flip_dwords", [target], (first,), (count,), reads=[],
                            writes=[target])

    def run_on_image(self) -> None:
        to_image = self.random.random() < 0.5
        image, buffer = self.image(to_image), self.buffer(not to_image)
        if image.overlaps(buffer):
            raise Unsuitable
        origin, size = self.part(image)
        sides = [(buffer, pack(buffer, 0, image.in_bytes(size))),
                 (image, image.box(origin, size))]
        (source, read), (to, written) = sides if to_image else sides[::-1]
        move(written, read)
        self.machine.launch(("write_" if to_image else "read_") + image.shape,
                            [image, buffer, image.channels, image.channel_bytes],
                            origin, size, reads=[source], writes=[to])

    # Maps.

    def map(self) -> None:
        flags = self.random.choice([MAP_READ, MAP_WRITE, MAP_READ | MAP_WRITE,
                                    MAP_INVALIDATE])
        writes = flags != MAP_READ
        target = self.pick(lambda _: True)
        origin, size = self.part(target)
        cells = target.box(origin, size)
        # Only mappings for reading may overlap.
        if (cells["maps"] != 0 if writes else cells["maps"] < 0).any():
            raise Unsuitable
        cells["maps"] += -1 if writes else 1

        row_pitch, slice_pitch = c_size_t(), c_size_t()
        is_buffer = target.shape == "buffer"
        where = ((origin[0], size[0]) if is_buffer else
                 (target.for_api(origin), target.for_api(size), byref(row_pitch),
                  byref(slice_pitch)))
        blocks = self.machine.choose_blocking()
        pointer: c_void_p = self.machine.enqueue(
            "MapBuffer" if is_buffer else "MapImage", target, blocks, flags, *where,
            reads=[target], writes=[target] * writes)
        if not blocks:
            self.machine.wait_for_last()
        host = view_host(pointer.value or 0, target.in_bytes(size), row_pitch.value,
                         slice_pitch.value)
        if flags == MAP_INVALIDATE:
            cells["value"] = UNDEFINED
        self.mappings.append(Mapping(target, cells, host, writes))
        self.use_mapping(self.mappings[-1])

    def use_mapping(self, mapping: Mapping) -> None:
        compare(f"a mapping of {mapping.target.name}", mapping.host,
                mapping.cells["value"])
        if mapping.writes:
            rows = slice(None, None, self.random.choice([1, 1, 2]))
            shape = mapping.host[:, rows].shape
            contents = self.make.noise(math.prod(shape)).reshape(shape)
            mapping.host[:, rows] = mapping.cells["value"][:, rows] = contents

    def unmap(self) -> None:
        if not self.mappings:
            raise Unsuitable
        mapping = self.mappings.pop(self.random.randrange(len(self.mappings)))
        self.use_mapping(mapping)
        mapping.cells["maps"] -= -1 if mapping.writes else 1
        self.machine.enqueue("UnmapMemObject", mapping.target, address(mapping.host),
                             reads=[mapping.target],
                             writes=[mapping.target] * mapping.writes)

    def run(self, steps: int) -> None:
        weights: dict[Callable[[], None], int] = {
            self.create: 3, self.create_view: 2, self.read_or_write: 8,
            self.read_or_write_rectangle: 4, self.copy_buffer: 3,
            self.copy_rectangle: 4, self.copy_image: 4,
            self.copy_between_image_and_buffer: 4, self.fill_buffer: 2,
            self.fill_image: 2, self.migrate: 3, self.add_bytes: 3,
            self.flip_dwords: 2, self.run_on_image: 5, self.map: 7, self.unmap: 9,
            self.machine.close_gate: 2, self.machine.finish: 1}
        while steps:
            step, = self.random.choices(list(weights), list(weights.values()))
            try:
                step()
                steps -= 1
            except Unsuitable:
                continue
        while self.mappings:
            self.unmap()
        while self.objects:
            self.release()
        self.machine.finish()
        self.machine.borrowed.clear()

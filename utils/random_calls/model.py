"""What each memory object should hold. Nothing here calls OpenCL."""

import ctypes
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

# As OpenCL gives them: bytes or pixels, rows, and slices.
Triple = tuple[int, int, int]
Bytes = NDArray[np.uint8]
# A byte's value or UNDEFINED, and how many mappings read it, or -1 if one writes.
CELL = np.dtype([("value", np.int16), ("maps", np.int16)])
Cells = NDArray[Any]
UNDEFINED = -1


class Mismatch(Exception):
    pass


def cut(row: NDArray[Any], start: int, size: Triple, row_pitch: int,
        slice_pitch: int) -> NDArray[Any]:
    """Returns a view of a box, by slice, row and byte."""
    step = row.itemsize
    return np.ndarray(size[::-1], row.dtype, row.data, start * step,
                      (slice_pitch * step, row_pitch * step, step))


def count_span(size: Triple, row_pitch: int, slice_pitch: int) -> int:
    """From a box's first byte to its last."""
    return size[0] + (size[1] - 1) * row_pitch + (size[2] - 1) * slice_pitch


def view_host(address: int, size: Triple, row_pitch: int, slice_pitch: int) -> Bytes:
    span = ctypes.c_uint8 * count_span(size, row_pitch, slice_pitch)
    return cut(np.ctypeslib.as_array(span.from_address(address)), 0, size,
               row_pitch, slice_pitch)


def compare(what: str, found: Bytes, wanted: NDArray[Any]) -> None:
    wrong = np.argwhere((found != wanted) & (wanted != UNDEFINED))
    if len(wrong):
        first = tuple(wrong[0])
        raise Mismatch(f"{what}: {len(wrong)} bytes are wrong; the one at "
                       f"{list(map(int, first[::-1]))} is {found[first]}, "
                       f"not {wanted[first]}")


@dataclass(eq=False)
class Object:
    """A buffer or an image. A sub-buffer's cells are a view of its parent's."""

    name: str
    handle: ctypes.c_void_p
    # With no gaps between an image's rows.
    cells: Cells
    size: Triple
    # An image's is a key of IMAGE_TYPES.
    shape: str = "buffer"
    channels: int = 1
    channel_bytes: int = 1
    parent: "Object | None" = None

    @property
    def root(self) -> "Object":
        return self.parent.root if self.parent else self

    @property
    def element(self) -> int:
        return self.channels * self.channel_bytes

    def overlaps(self, other: "Object") -> bool:
        return bool(np.may_share_memory(self.cells, other.cells))

    def in_bytes(self, size: Triple) -> Triple:
        return size[0] * self.element, size[1], size[2]

    def box(self, origin: Triple, size: Triple) -> Cells:
        width, height, _ = self.in_bytes(self.size)
        start = origin[0] * self.element + (origin[1] + origin[2] * height) * width
        return cut(self.cells, start, self.in_bytes(size), width, width * height)

    def for_api(self, triple: Triple) -> Triple:
        """OpenCL has the layers of a one-dimensional array on the second axis."""
        x, y, z = triple
        return (x, z, y) if self.shape == "1d_array" else triple

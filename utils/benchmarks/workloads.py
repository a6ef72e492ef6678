"""The kernels' inputs. The first argument of each kernel is its result."""

import math
import random
import struct
from collections.abc import Callable
from pathlib import Path

from host.opencl import Argument, Buffer, Image

KERNELS = Path(__file__).resolve().parent / "kernels"
# The arguments, the number of work-items and the size of a group.
Setup = tuple[list[Argument], list[int], list[int]]


def reals(count: int, code: str = "f") -> Buffer:
    noise = random.Random(count)
    some = Buffer.of(code, (noise.random() for _ in range(4099))).data
    size = count * struct.calcsize(code)
    return Buffer(code, (some * (size // len(some) + 1))[:size])


def words(count: int) -> Buffer:
    return Buffer("I", random.Random(count).randbytes(4 * count))


def zeros(count: int, code: str = "f") -> Buffer:
    return Buffer(code, bytes(count * struct.calcsize(code)))


def line(count: int, *arguments: Argument) -> Setup:
    return list(arguments), [count], [256]


def square(side: int, *arguments: Argument) -> Setup:
    return list(arguments), [side, side], [16, 16]


def picture(side: int, pixels: Buffer) -> Image:
    return Image("2d", (side, side, 1), pixels)


# Each has a size for the comparison with PoCL, one that Oclgrind can bear, and
# a function of the size.
WORKLOADS: dict[str, tuple[int, int, Callable[[int], Setup]]] = {
    "stream": (1 << 22, 1 << 16,
               lambda n: line(n, zeros(n), reals(n), reals(n))),
    "stencil": (1024, 128, lambda n: square(n, zeros(n * n), reals(n * n))),
    "matrix": (384, 48,
               lambda n: square(n, zeros(n * n), reals(n * n), reals(n * n))),
    "reduction": (1 << 21, 1 << 14,
                  lambda n: line(n, zeros(n // 256, "I"), words(n))),
    "scan": (1 << 20, 1 << 13, lambda n: line(n, zeros(n, "I"), words(n))),
    "n-body": (4096, 256, lambda n: line(n, zeros(4 * n), reals(4 * n))),
    "hash": (1 << 18, 1 << 11, lambda n: line(n, zeros(n, "I"), words(16))),
    "mandelbrot": (512, 64, lambda n: square(n, zeros(n * n, "i"),
                                             struct.pack("f", 3 / n))),
    "gather": (1 << 18, 1 << 13, lambda n: line(n, zeros(n), words(8 * n),
                                                reals(8 * n), reals(n))),
    "atomics": (1 << 20, 1 << 14,
                lambda n: line(n, zeros(256, "I"), words(n))),
    "transcendental": (1 << 20, 1 << 15,
                       lambda n: line(n, zeros(n), reals(n))),
    "image": (512, 64, lambda n: square(n, picture(n, zeros(4 * n * n)),
                                        picture(n, reals(4 * n * n)))),
    "double": (1 << 19, 1 << 12,
               lambda n: line(n, zeros(n, "d"), reals(n, "d"))),
}


def setup(name: str, small: bool) -> Setup:
    large_size, small_size, of_size = WORKLOADS[name]
    return of_size(small_size if small else large_size)


def agree(found: Buffer, wanted: Buffer) -> bool:
    if found.code not in "fd" or found == wanted:
        return found == wanted
    ours, theirs = found.values(), wanted.values()
    largest = max(abs(value) for value in theirs)
    limit = largest * (1e-4 if found.code == "f" else 1e-12)
    return all(math.isclose(x, y, abs_tol=limit) for x, y in zip(ours, theirs))

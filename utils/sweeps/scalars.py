"""The scalar types of OpenCL C, and the values at which their faults show."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# Where a shift count, a narrower type or a significand ends.
INTEGER_POWERS = (1, 5, 6, 7, 8, 15, 16, 24, 31, 32, 53, 63)
FLOAT_POWERS = (-1, 0, 1, 8, 16, 31, 32, 63, 64)


@dataclass(frozen=True)
class Scalar:
    name: str
    code: str

    def __str__(self) -> str:
        return self.name

    @cached_property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype(self.code)

    @property
    def bits(self) -> int:
        return 8 * self.dtype.itemsize

    @property
    def is_float(self) -> bool:
        return self.dtype.kind == "f"

    @property
    def is_signed(self) -> bool:
        return self.dtype.kind != "u"

    @cached_property
    def least(self) -> int:
        return int(np.iinfo(self.dtype).min)

    @cached_property
    def greatest(self) -> int:
        return int(np.iinfo(self.dtype).max)

    @cached_property
    def limits(self) -> Any:
        """Of a floating type."""
        return np.finfo(self.dtype)

    def integer(self, *, signed: bool, bits: int = 0) -> "Scalar":
        """Returns an integer type, by default one of the same size."""
        return next(other for other in INTEGERS
                    if (other.is_signed, other.bits) == (signed, bits or self.bits))

    def vector(self, width: int) -> str:
        return self.name if width == 1 else f"{self.name}{width}"

    def wrap(self, value: int) -> int:
        return (value - self.least) % (1 << self.bits) + self.least

    def literal(self, value: Any) -> str:
        if not self.is_float:
            return f"({self}){value}{'ul' * (self.bits == 64)}"
        if math.isfinite(value):
            return f"({self.dtype.type(value)!s}{'f' * (self is FLOAT)})"
        if math.isnan(value):
            return f"({self})NAN"
        return f"({self}){'-' * (float(value) < 0)}INFINITY"

    def with_negations(self, values: Iterable[Any]) -> Array:
        if self.is_float:
            magnitudes = np.unique(np.array(list(values), self.dtype))
            return np.array([*magnitudes, *-magnitudes, math.nan], self.dtype)
        both = {self.wrap(sign * value) for value in values for sign in (1, -1)}
        return np.array(sorted(both), self.dtype)

    @cached_property
    def extremes(self) -> Array:
        """A part of the edges, for where all would be too many."""
        if self.is_float:
            return self.with_negations(
                [0, self.limits.tiny, 0.5, 1, 2, 3, self.limits.max, math.inf])
        half, top = 1 << self.bits // 2, 1 << self.bits - 1
        return self.with_negations([0, 1, 2, 3, half - 1, half, top - 1, top])

    @cached_property
    def edges(self) -> Array:
        if not self.is_float:
            powers = [1 << n for n in INTEGER_POWERS if n < self.bits]
            return self.with_negations(
                [*self.extremes.tolist(),
                 *(power + step for power in powers for step in (-1, 0, 1))])
        digits = self.limits.nmant
        exact = np.exp2([*FLOAT_POWERS, digits, digits + 1]).astype(self.dtype)
        zero, infinity = self.dtype.type(0), self.dtype.type(math.inf)
        # A float denormal may or may not count as zero, so it has no right result.
        denormals = [np.nextafter(zero, infinity),
                     np.nextafter(self.limits.tiny, zero)] if self is DOUBLE else []
        return self.with_negations(
            [*self.extremes[self.extremes >= 0], 1.5, 2.5, 255, self.limits.eps,
             *exact, *np.nextafter(exact, zero), *np.nextafter(exact, infinity),
             *denormals])


INTEGERS = [Scalar(name, code) for name, code in (
    ("char", "i1"), ("uchar", "u1"), ("short", "i2"), ("ushort", "u2"),
    ("int", "i4"), ("uint", "u4"), ("long", "i8"), ("ulong", "u8"))]
INT, UINT = INTEGERS[4:6]
HALF = Scalar("half", "f2")
FLOAT = Scalar("float", "f4")
DOUBLE = Scalar("double", "f8")
FLOATS = [FLOAT, DOUBLE]
SCALARS = INTEGERS + FLOATS


def combinations(tables: Iterable[Array]) -> list[Array]:
    """Returns a column for each table, which together have every combination."""
    return [column.ravel() for column in np.meshgrid(*tables, indexing="ij")]

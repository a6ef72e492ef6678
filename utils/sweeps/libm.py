"""The host's mathematical functions, and OpenCL's others in terms of them."""

import ctypes
import ctypes.util
import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from .scalars import DOUBLE, FLOAT, Scalar

Reference = Callable[..., Any]
Long = np.longdouble

LIBRARY = ctypes.CDLL(ctypes.util.find_library("m"))
PI = np.arccos(Long(-1))


class UnroundedResult(ctypes.c_longdouble):
    """ctypes would turn its base class into a double."""


def extended(name: str) -> Reference:
    """Returns the function of long doubles."""
    function = LIBRARY[f"{name}l"]
    function.restype = UnroundedResult
    return lambda *values: np.frombuffer(
        function(*map(ctypes.c_longdouble, values)), Long)[0]


def correctly_rounded(name: str, of: Scalar) -> Reference:
    suffix, c_type = {FLOAT: ("f", ctypes.c_float), DOUBLE: ("", ctypes.c_double)}[of]
    function = LIBRARY[name + suffix]
    function.restype = c_type
    return lambda *values: function(*(
        c_type(value) if isinstance(value, float) else value for value in values))


EXTENDED_POW, REMAINDER = extended("pow"), extended("remainder")


def power(x: float, y: float) -> Any:
    # glibc's powl(-inf, -2^63) is inf, where C says 0.
    return np.power(x, y) if math.isinf(x) else EXTENDED_POW(x, y)


# The special cases are those of the OpenCL C specification's section 7.5.1.


def sinpi(x: float) -> Any:
    turn = REMAINDER(x, 2)
    if turn == np.rint(turn):
        return math.copysign(0, x)
    return np.sin(PI * (turn if abs(turn) <= 0.5 else np.sign(turn) - turn))


def cospi(x: float) -> Any:
    return np.sin(PI * (0.5 - abs(REMAINDER(x, 2))))


def tanpi(x: float) -> Any:
    return np.divide(sinpi(x), cospi(x))


def powr(x: float, y: float) -> Any:
    is_indeterminate = (x in (0, math.inf) and y == 0) or (x == 1 and math.isinf(y))
    if x < 0 or math.isnan(x) or math.isnan(y) or is_indeterminate:
        return math.nan
    return power(abs(x), y)


def rootn(x: float, n: int) -> Any:
    if n == 0 or (x < 0 and n % 2 == 0):
        return math.nan
    root = np.power(Long(abs(x)), 1 / Long(n))
    return np.copysign(root, x) if n % 2 else root


def remquo_quotient(x: float, y: float) -> int | None:
    """Returns its sign and its low seven bits."""
    if not math.isfinite(x) or math.isnan(y) or y == 0:
        return None
    if math.isinf(y):
        return 0
    quotient = round(Fraction(x) / Fraction(y))
    return quotient % 128 if quotient >= 0 else -(-quotient % 128)

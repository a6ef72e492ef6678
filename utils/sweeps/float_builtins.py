"""The mathematical, common and geometric built-ins, with the specification's bounds."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from . import libm
from .builtin import Builtin, Near
from .libm import PI, Long, Reference
from .scalars import FLOAT, FLOATS, INT, Scalar

# By the bound in ulps, and by the number of arguments.
C_FUNCTIONS = {
    (0, 1): "ceil fabs floor logb rint round trunc",
    (0, 2): "copysign fdim fmod remainder",
    (2, 1): "cbrt log1p", (3, 1): "exp exp2 exp10 expm1 log log2 log10",
    (4, 1): "acos acosh asin asinh cos cosh sin sinh", (4, 2): "hypot",
    (5, 1): "atan atanh tan tanh", (6, 2): "atan2",
    (16, 1): "erf erfc tgamma"}
HALF_ULPS = 8192
# An error that allows for the other zero, and for no other double.
ALMOST_NOTHING = math.ulp(0) / Long(2)


def over_pi(function: Reference, *values: float) -> Any:
    return function(*values) / PI


def unless_opposite_zeros(function: Reference, x: float, y: float) -> Any:
    return Near(0, ALMOST_NOTHING) if x == y == 0 else function(x, y)


def by_magnitude(function: Reference, x: float, y: float) -> Any:
    if abs(x) < abs(y) or abs(y) < abs(x):
        return x if function(abs(x), abs(y)) == abs(x) else y
    return unless_opposite_zeros(function, x, y)


def unless_flushed(function: Reference, *values: float) -> Any:
    """The least normal float may have been a denormal before it was rounded."""
    result = function(*values)
    if abs(result) == FLOAT.limits.tiny:
        return Near(result, FLOAT.limits.smallest_subnormal / Long(2))
    return result


def rsqrt(x: float) -> Any:
    return 1 / np.sqrt(Long(x))


def math_functions(of: Scalar) -> Iterator[Builtin]:
    for (ulps, count), names in C_FUNCTIONS.items():
        for name in names.split():
            reference = (libm.extended(name) if ulps else
                         libm.correctly_rounded(name, of))
            yield Builtin(name, of, [of] * count, reference, ulps)
    for name in "acos", "asin", "atan":
        yield Builtin(f"{name}pi", of, [of], partial(over_pi, libm.extended(name)), 5)
    yield Builtin("atan2pi", of, [of, of], partial(over_pi, libm.extended("atan2")), 6)
    for name, extremum in ("max", np.fmax), ("min", np.fmin):
        yield Builtin(f"f{name}", of, [of, of],
                      partial(unless_opposite_zeros, extremum))
        yield Builtin(f"{name}mag", of, [of, of], partial(by_magnitude, extremum))
    if of is FLOAT:
        yield Builtin("sqrt", of, [of], libm.extended("sqrt"), 3)
    else:
        yield Builtin("sqrt", of, [of], libm.correctly_rounded("sqrt", of))
    yield Builtin("rsqrt", of, [of], rsqrt, 2)
    yield Builtin("sinpi", of, [of], libm.sinpi, 4)
    yield Builtin("cospi", of, [of], libm.cospi, 4)
    yield Builtin("tanpi", of, [of], libm.tanpi, 6)
    yield Builtin("pow", of, [of, of], libm.power, 16)
    yield Builtin("powr", of, [of, of], libm.powr, 16)
    yield Builtin("pown", of, [of, INT], libm.power, 16)
    yield Builtin("rootn", of, [of, INT], libm.rootn, 16)
    for name, parameters in ("fma", [of] * 3), ("ldexp", [of, INT]):
        yield Builtin(name, of, parameters,
                      partial(unless_flushed, libm.correctly_rounded(name, of)))
    yield Builtin("nextafter", of, [of, of], libm.correctly_rounded("nextafter", of))
    yield Builtin("ilogb", INT, [of], lambda x: (
        INT.least if x == 0 else
        math.frexp(x)[1] - 1 if math.isfinite(x) else INT.greatest))


def functions_with_two_results(of: Scalar) -> Iterator[Builtin]:
    def both(name: str, first: Reference, second: Reference, second_type: Scalar = of,
             count: int = 1, ulps: int = 0) -> Iterator[Builtin]:
        arguments = "x, y" if count == 2 else "x"
        yield Builtin(name, of, [of] * count, first, ulps,
                      f"{second_type}# other; result = {name}({arguments}, &other);")
        yield Builtin(name, second_type, [of] * count, second, ulps,
                      f"{name}({arguments}, &result);")

    def fract(x: float) -> Any:
        if x == 0 or math.isinf(x):
            return math.copysign(0, x)
        number = of.dtype.type(x)
        return np.minimum(number - np.floor(number), 1 - of.limits.epsneg)

    def lgamma(x: float) -> Near:
        # OpenCL gives no bound. Near its roots only the absolute error is small.
        value = extended_lgamma(x)
        return Near(value, 16 * of.limits.eps * max(abs(value), 1))

    def gamma_sign(x: float) -> int | None:
        if not math.isfinite(x) or (x <= 0 and x == math.floor(x)):
            return None
        return -1 if x < 0 and math.floor(x) % 2 else 1

    extended_lgamma = libm.extended("lgamma")
    yield Builtin("lgamma", of, [of], lgamma)
    yield from both("lgamma_r", lgamma, gamma_sign, INT)
    yield from both("fract", fract, np.floor)
    yield from both("modf", lambda x: math.modf(x)[0], np.trunc)
    yield from both("frexp", lambda x: math.frexp(x)[0], lambda x: math.frexp(x)[1],
                    INT)
    yield from both("sincos", libm.extended("sin"), libm.extended("cos"), ulps=4)
    yield from both("remquo", libm.correctly_rounded("remainder", of),
                    libm.remquo_quotient, INT, count=2)


def rough_functions() -> Iterator[Builtin]:
    """The half_ functions, and the native_ ones, which OpenCL does not bound."""
    def half(name: str, function: Reference, *values: float) -> Any:
        limit = {"cos": 2.0**16, "sin": 2.0**16, "tan": 2.0**16, "divide": 2.0**62,
                 "recip": 2.0**62}.get(name)
        is_outside = limit and any(limit < abs(value) < math.inf for value in values)
        return None if is_outside else function(*values)

    def native(function: Reference, *values: float) -> Near | None:
        if not all(0.25 <= value <= 3 for value in values):
            return None
        return Near(function(*values), 2.0**-16)

    functions: dict[str, Reference] = {
        name: libm.extended(name)
        for name in "cos exp exp2 exp10 log log2 log10 sin sqrt tan".split()}
    functions |= {"divide": lambda x, y: Long(x) / Long(y), "powr": libm.powr,
                  "recip": lambda x: 1 / Long(x), "rsqrt": rsqrt}
    for name, function in functions.items():
        parameters = [FLOAT] * (2 if name in ("divide", "powr") else 1)
        yield Builtin(f"half_{name}", FLOAT, parameters, partial(half, name, function),
                      HALF_ULPS)
        yield Builtin(f"native_{name}", FLOAT, parameters, partial(native, function),
                      HALF_ULPS)


def sum_of_products(of: Scalar, *terms: Any) -> Near | None:
    """It may round each term. No bound holds once one of them overflows."""
    size = sum(map(abs, terms))
    if not size <= of.limits.max:
        return None
    return Near(sum(terms), 4 * (of.limits.eps * size + of.limits.tiny))


def common_functions(of: Scalar) -> Iterator[Builtin]:
    def clamp(x: float, low: float, high: float) -> Any:
        if low > high:
            return None
        value = np.fmin(np.fmax(x, low), high)
        return unless_opposite_zeros(max, value, value)

    def extremum(function: Reference, x: float, y: float) -> Any:
        are_finite = math.isfinite(x) and math.isfinite(y)
        return unless_opposite_zeros(function, x, y) if are_finite else None

    def mix(x: float, y: float, share: float) -> Near | None:
        if not (0 <= share <= 1 and abs(Long(y) - x) <= of.limits.max):
            return None
        return sum_of_products(of, Long(x), Long(y) * share, Long(-x) * share)

    def smoothstep(low: float, high: float, x: float) -> Near | None:
        distances = [Long(high) - low, abs(Long(x) - low)]
        if not all(of.limits.tiny <= d <= of.limits.max for d in distances):
            return None
        share = min(max(float((Long(x) - low) / distances[0]), 0), 1)
        return Near(share * share * (3 - 2 * share), 1e-5)

    yield Builtin("clamp", of, [of] * 3, clamp)
    yield Builtin("mix", of, [of] * 3, mix)
    yield Builtin("smoothstep", of, [of] * 3, smoothstep)
    yield Builtin("mad", of, [of] * 3,
                  lambda x, y, z: sum_of_products(of, Long(x) * y, Long(z)))
    yield Builtin("max", of, [of, of], partial(extremum, max))
    yield Builtin("min", of, [of, of], partial(extremum, min))
    yield Builtin("step", of, [of, of], lambda edge, x: 0 if x < edge else 1)
    yield Builtin("degrees", of, [of], lambda x: x / PI * 180, 2)
    yield Builtin("radians", of, [of], lambda x: x * PI / 180, 2)
    yield Builtin("sign", of, [of], lambda x: (
        0 if math.isnan(x) else x and math.copysign(1, x)))


def geometric_functions(of: Scalar) -> Iterator[Builtin]:
    def length(x: Any, y: Any) -> Any:
        return np.sqrt(Long(x) ** 2 + Long(y) ** 2)

    def distance(x: float, y: float) -> Any:
        difference = Long(x) - y
        is_flushed = of is FLOAT and 0 < abs(difference) < of.limits.tiny
        return None if is_flushed else length(difference, y)

    def normalize(x: float, y: float) -> Any:
        if math.isnan(x) or math.isnan(y):
            return math.nan
        if math.isinf(x) or math.isinf(y):
            x, y = (math.copysign(math.isinf(value), value) for value in (x, y))
        return x if x == y == 0 else x / length(x, y)

    def fast(function: Reference, x: float, y: float) -> Any:
        is_moderate = all(v == 0 or 2.0**-60 < abs(v) < 2.0**60 for v in (x, y))
        return function(x, y) if is_moderate else None

    def of_two(name: str, arguments: str, reference: Reference, ulps: float = 0,
               component: str = "") -> Builtin:
        return Builtin(name, of, [of, of], reference, ulps,
                       f"result = {name}({arguments}){component};", widths=[1])

    vector = f"({of}2)(x, y)"
    for name, arguments, reference, ulps, component in (
            ("length", vector, length, 4, ""),
            ("distance", f"{vector}, ({of}2)(y, 0)", distance, 7, ""),
            ("normalize", vector, normalize, 5, ".x")):
        yield of_two(name, arguments, reference, ulps, component)
        if of is FLOAT:
            yield of_two(f"fast_{name}", arguments, partial(fast, reference), HALF_ULPS,
                         component)
    yield of_two("dot", f"{vector}, ({of}2)(y, 3)",
                 lambda x, y: sum_of_products(of, Long(x) * y, Long(y) * 3))
    yield of_two("cross", f"({of}3)(x, y, 1), ({of}3)(3, y, 1)",
                 lambda x, y: sum_of_products(of, Long(x) * y, Long(y) * -3),
                 component=".z")


def float_builtins() -> Iterator[Builtin]:
    for of in FLOATS:
        yield from math_functions(of)
        yield from functions_with_two_results(of)
        yield from common_functions(of)
        yield from geometric_functions(of)
    yield from rough_functions()

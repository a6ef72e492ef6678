"""The built-ins that exact arithmetic defines: integers, tests and conversions."""

import math
import operator
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

from .builtin import Builtin
from .scalars import FLOAT, FLOATS, HALF, INT, INTEGERS, SCALARS, UINT, Scalar

Reference = Callable[..., Any]

ROUNDINGS: dict[str, Callable[[Any], int]] = {
    "_rte": round, "_rtz": math.trunc, "_rtp": math.ceil, "_rtn": math.floor}


def saturate(value: Any, to: Scalar) -> Any:
    return min(max(value, to.least), to.greatest)


def integer_functions(of: Scalar) -> Iterator[Builtin]:
    unsigned = of.integer(signed=False)
    bits = unsigned.wrap

    def rotate(x: int, count: int) -> int:
        count %= of.bits
        return bits(x) << count | bits(x) >> of.bits - count

    def mad24(x: int, y: int, z: int = 0) -> int | None:
        least = of.least >> 8
        fit = all(least <= factor < least + (1 << 24) for factor in (x, y))
        return x * y + z if fit else None

    references: dict[int, dict[str, Reference]] = {
        1: {"clz": lambda x: of.bits - bits(x).bit_length(),
            "popcount": lambda x: bits(x).bit_count()},
        2: {"add_sat": lambda x, y: saturate(x + y, of),
            "sub_sat": lambda x, y: saturate(x - y, of),
            "hadd": lambda x, y: x + y >> 1, "rhadd": lambda x, y: x + y + 1 >> 1,
            "mul_hi": lambda x, y: x * y >> of.bits,
            "max": max, "min": min, "rotate": rotate},
        3: {"clamp": lambda x, y, z: min(max(x, y), z) if y <= z else None,
            "mad_hi": lambda x, y, z: (x * y >> of.bits) + z,
            "mad_sat": lambda x, y, z: saturate(x * y + z, of),
            "bitselect": lambda x, y, z: x & ~z | y & z}}
    if of.bits == 32:
        references[2]["mul24"] = references[3]["mad24"] = mad24
    for count, functions in references.items():
        for name, reference in functions.items():
            yield Builtin(name, of, [of] * count, reference)
    yield Builtin("abs", unsigned, [of], abs)
    yield Builtin("abs_diff", unsigned, [of, of], lambda x, y: abs(x - y))
    if of.bits < 64:
        yield Builtin("upsample", of.integer(signed=of.is_signed, bits=2 * of.bits),
                      [of, unsigned], lambda high, low: high << of.bits | low)
    if of.is_signed:
        for name, reference in ("any", any), ("all", all):
            yield Builtin(name, INT, [of, of], partial(have_top_bit, reference),
                          statement=f"result = {name}(({of}2)(x, y));", widths=[1])


def have_top_bit(quantifier: Reference, *values: int) -> Any:
    return quantifier(value < 0 for value in values)


def selects(of: Scalar) -> Iterator[Builtin]:
    parameters = [of, of, of.integer(signed=True)]
    yield Builtin("select", of, parameters, lambda x, y, z: y if z else x, widths=[1])
    yield Builtin("select", of, parameters, lambda x, y, z: y if z < 0 else x,
                  widths=[2])


def as_mask(test: Reference, *values: float) -> int:
    return -int(test(*values))


def relations(of: Scalar) -> Iterator[Builtin]:
    tests: dict[int, dict[str, Reference]] = {
        1: {"isfinite": math.isfinite, "isinf": math.isinf, "isnan": math.isnan,
            "isnormal": lambda x: of.limits.tiny <= abs(x) < math.inf,
            "signbit": lambda x: math.copysign(1, x) < 0},
        2: {"isequal": operator.eq, "isnotequal": operator.ne,
            "isgreater": operator.gt, "isgreaterequal": operator.ge,
            "isless": operator.lt, "islessequal": operator.le,
            "islessgreater": lambda x, y: x < y or x > y,
            "isordered": lambda x, y: x == x and y == y,
            "isunordered": lambda x, y: x != x or y != y}}
    for count, functions in tests.items():
        for name, test in functions.items():
            yield Builtin(name, INT, [of] * count, test, widths=[1])
            yield Builtin(name, of.integer(signed=True), [of] * count,
                          partial(as_mask, test), widths=[2])


def to_float(to: Scalar, rounding: str, value: float) -> float:
    if value == 0 or not math.isfinite(value):
        return value
    exact = Fraction(value)
    # The denominator is a power of two.
    exponent = exact.numerator.bit_length() - exact.denominator.bit_length()
    ulp = Fraction(2) ** (max(exponent, to.limits.minexp) - to.limits.nmant)
    rounded = ROUNDINGS[rounding or "_rte"](exact / ulp) * ulp
    if abs(rounded) <= float(to.limits.max):
        return math.copysign(rounded, value)
    stays_finite = rounding in ("_rtz", "_rtn" if value > 0 else "_rtp")
    return math.copysign(to.limits.max if stays_finite else math.inf, value)


def to_integer(to: Scalar, saturates: bool, rounding: str, value: float) -> int | None:
    if isinstance(value, int):
        return int(saturate(value, to)) if saturates else value
    if math.isnan(value):
        return 0 if saturates else None
    whole = ROUNDINGS[rounding or "_rtz"](value) if math.isfinite(value) else value
    if saturates or to.least <= whole <= to.greatest:
        return int(saturate(whole, to))
    return None


def conversions() -> Iterator[Builtin]:
    for to, rounding, saturation in product(SCALARS, ["", *ROUNDINGS], ["", "_sat"]):
        if to.is_float and saturation:
            continue
        reference: Reference = partial(to_integer, to, bool(saturation), rounding)
        if to.is_float:
            reference = partial(to_float, to, rounding)
        for of in SCALARS:
            yield Builtin(f"convert_{to}{saturation}{rounding}", to, [of], reference,
                          statement=f"result = convert_{to}#{saturation}{rounding}(x);")
    for rounding, of in product(["", *ROUNDINGS], FLOATS):
        yield Builtin(
            f"vstore_half{rounding}", FLOAT, [of], partial(to_float, HALF, rounding),
            statement=f"ushort# bits; vstore_half#{rounding}(x, 0, (half *)&bits); "
                      "result = vload_half#(0, (half *)&bits);")
    for of in FLOATS:
        yield Builtin("nan", of, [of.integer(signed=False)], lambda _: math.nan)


def media_operations() -> Iterator[Builtin]:
    """Those of cl_amd_media_ops and cl_amd_media_ops2 that take dwords."""
    def pairs(x: int, y: int, bits: int) -> list[tuple[int, int]]:
        return [((x >> shift) % (1 << bits), (y >> shift) % (1 << bits))
                for shift in range(0, 32, bits)]

    def differences(x: int, y: int, bits: int) -> int:
        return sum(abs(a - b) for a, b in pairs(x, y, bits))

    def lerp(x: int, y: int, z: int) -> int:
        return sum(a + b + (z >> 8 * n & 1) >> 1 << 8 * n
                   for n, (a, b) in enumerate(pairs(x, y, 8)))

    def extract(x: int, offset: int, width: int, signed: bool) -> int:
        field = (x >> offset % 32) % (1 << width % 32)
        is_negative = signed and 2 * field >= 1 << width % 32
        return field - (is_negative << width % 32)

    references: dict[str, Reference] = {
        "amd_bitalign": lambda x, y, z: (x << 32 | y) >> z % 32,
        "amd_bytealign": lambda x, y, z: (x << 32 | y) >> z % 4 * 8,
        "amd_lerp": lerp,
        "amd_sad": lambda x, y, z: z + differences(x, y, 8),
        "amd_sadhi": lambda x, y, z: z + (differences(x, y, 8) << 16),
        "amd_sadw": lambda x, y, z: z + differences(x, y, 16),
        "amd_sadd": lambda x, y, z: z + abs(x - y),
        "amd_msad": lambda x, y, z: z + sum(abs(a - b) for a, b in pairs(x, y, 8) if b)}
    for name, reference in references.items():
        yield Builtin(name, UINT, [UINT] * 3, reference)
    yield Builtin("amd_bfm", UINT, [UINT] * 2, lambda x, y: (1 << x % 32) - 1 << y % 32)
    for n in range(4):
        yield Builtin(f"amd_unpack{n}", FLOAT, [UINT],
                      partial(extract, offset=8 * n, width=8, signed=False))
    for of in INT, UINT:
        yield Builtin("amd_bfe", of, [of, UINT, UINT],
                      partial(extract, signed=of.is_signed))
        yield Builtin("amd_min3", of, [of] * 3, min)
        yield Builtin("amd_max3", of, [of] * 3, max)
        yield Builtin("amd_median3", of, [of] * 3, lambda *three: sorted(three)[1])


def exact_builtins() -> Iterator[Builtin]:
    for of in INTEGERS:
        yield from integer_functions(of)
    for of in SCALARS:
        yield from selects(of)
    for of in FLOATS:
        yield from relations(of)
    yield from conversions()
    yield from media_operations()

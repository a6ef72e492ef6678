"""Runs each ALU instruction on a table of edge values, against the host.

The expected values follow the Evergreen manual, section 9.2.
"""

import itertools
import math
import random
import subprocess
import sys
from fractions import Fraction

import numpy as np
from host.opencl import Buffer, Device, Launch

F32 = np.float32
ONES = 2**32 - 1
TINY = 2.0**-126


def bits(value):
    return int(F32(value).view(np.uint32))


def flush(value):
    return math.copysign(0, value) if abs(value) < TINY else value


def real(word):
    return flush(float(np.uint32(word).view(F32)))


def signed(word, width=32):
    word %= 2**width
    return word - (word >> width - 1 << width)


def single(value):
    """Rounds as the card does after each step."""
    return flush(float(F32(value)))


def product(a, b):
    return single(np.float64(a) * b)


def legacy_product(a, b):
    return 0.0 if a == 0 or b == 0 else product(a, b)


def fused(a, b, c):
    if not math.isfinite(a * b + c) or a * b + c == 0:
        return a * b + c
    exact = Fraction(a) * Fraction(b) + Fraction(c)
    near = float(exact)
    # Rounded to odd, the double can be rounded again.
    if near != exact and not np.float64(near).view(np.uint64) & np.uint64(1):
        return math.nextafter(near, math.inf if exact > near else -math.inf)
    return near


def sine(turns, phase):
    if abs(turns) > 256:
        turns = 0.0
    if turns == 0 and phase == 0 or math.isnan(turns):
        return turns
    if (Fraction(turns) + Fraction(phase)) * 2 % 1 == 0:
        return 0.0
    angle = np.longdouble(turns) * 8 * np.arctan(np.longdouble(1))
    return np.cos(angle) if phase else np.sin(angle)


def unless_infinite(value, size):
    value = single(value)
    return math.copysign(size, value) if math.isinf(value) else value


def saturate(value, rounding):
    if abs(value) < 2**31:
        return rounding(Fraction(value))
    return 2**31 if math.copysign(1, value) < 0 else 2**31 - 1


def to_int(value, rounding):
    if math.isfinite(value):
        return rounding(value)
    return 0 if math.isnan(value) else saturate(value, rounding)


def each_byte(*words):
    return zip(*(word.to_bytes(4, "little") for word in words))


def differences(a, b):
    return sum(abs(x - y) for x, y in each_byte(a, b))


def first_high(word):
    return 32 - word.bit_length() if word else -1


LARGEST = float(np.finfo(F32).max)
# From floats to a float.
ARITHMETIC = {
    "ADD": lambda a, b: a + b,
    "MUL": legacy_product,
    "MUL_IEEE": product,
    "MULADD": lambda a, b, c: legacy_product(a, b) + c,
    "MULADD_IEEE": lambda a, b, c: product(a, b) + c,
    "FMA": fused,
    "SETE": lambda a, b: a == b,
    "SETNE": lambda a, b: a != b,
    "SETGT": lambda a, b: a > b,
    "SETGE": lambda a, b: a >= b,
    "FRACT": lambda a: a - np.floor(a),
    "TRUNC": lambda a: np.trunc(a),
    "CEIL": lambda a: np.ceil(a),
    "FLOOR": lambda a: np.floor(a),
    "RNDNE": lambda a: np.rint(a),
}
APPROXIMATE = {
    "EXP_IEEE": lambda a: np.exp2(a),
    "LOG_IEEE": lambda a: np.log2(a),
    "LOG_CLAMPED": lambda a: unless_infinite(np.log2(a), LARGEST),
    "RECIP_IEEE": lambda a: 1 / np.float64(a),
    "RECIP_CLAMPED": lambda a: unless_infinite(1 / np.float64(a), LARGEST),
    "RECIP_FF": lambda a: unless_infinite(1 / np.float64(a), 0),
    "RECIPSQRT_IEEE": lambda a: 1 / np.sqrt(a),
    "RECIPSQRT_CLAMPED": lambda a: unless_infinite(1 / np.sqrt(a), LARGEST),
    "RECIPSQRT_FF": lambda a: unless_infinite(1 / np.sqrt(a), 0),
    "SQRT_IEEE": lambda a: np.sqrt(a),
    "SIN": lambda a: sine(a, 0),
    "COS": lambda a: sine(a, 0.25),
}
# From bits to bits.
EXACT = {
    "MAX": lambda a, b: a if real(a) >= real(b) else b,
    "MIN": lambda a, b: a if real(a) < real(b) else b,
    "MAX_DX10": lambda a, b: a if real(a) >= real(b) or math.isnan(real(b)) else b,
    "MIN_DX10": lambda a, b: a if real(a) < real(b) or math.isnan(real(b)) else b,
    "CNDE": lambda a, b, c: b if real(a) == 0 else c,
    "CNDGT": lambda a, b, c: b if real(a) > 0 else c,
    "CNDGE": lambda a, b, c: b if real(a) >= 0 else c,
    "SETE_DX10": lambda a, b: -(real(a) == real(b)),
    "SETNE_DX10": lambda a, b: -(real(a) != real(b)),
    "SETGT_DX10": lambda a, b: -(real(a) > real(b)),
    "SETGE_DX10": lambda a, b: -(real(a) >= real(b)),
    "FLT_TO_INT": lambda a: to_int(real(a), round),
    "FLT_TO_INT_FLOOR": lambda a: saturate(real(a), math.floor),
    "FLT_TO_INT_RPI": lambda a: saturate(real(a), lambda x: (2 * x + 1) // 2),
    "FLT_TO_UINT": lambda a: int(min(real(a), ONES)) if real(a) > 0 else 0,
    "INT_TO_FLT": lambda a: bits(float(signed(a))),
    "UINT_TO_FLT": lambda a: bits(float(a)),
    "UBYTE2_FLT": lambda a: bits(a >> 16 & 255),
    "ADD_INT": lambda a, b: a + b,
    "SUB_INT": lambda a, b: a - b,
    "ADDC_UINT": lambda a, b: a + b >> 32,
    "SUBB_UINT": lambda a, b: a < b,
    "LSHL_INT": lambda a, b: a << b % 32,
    "LSHR_INT": lambda a, b: a >> b % 32,
    "ASHR_INT": lambda a, b: signed(a) >> b % 32,
    "MAX_INT": lambda a, b: max(signed(a), signed(b)),
    "MIN_INT": lambda a, b: min(signed(a), signed(b)),
    "MAX_UINT": lambda a, b: max(a, b),
    "MIN_UINT": lambda a, b: min(a, b),
    "SETGT_INT": lambda a, b: -(signed(a) > signed(b)),
    "SETGE_INT": lambda a, b: -(signed(a) >= signed(b)),
    "SETGT_UINT": lambda a, b: -(a > b),
    "SETGE_UINT": lambda a, b: -(a >= b),
    "CNDGT_INT": lambda a, b, c: b if signed(a) > 0 else c,
    "CNDGE_INT": lambda a, b, c: b if signed(a) >= 0 else c,
    "MULLO_INT": lambda a, b: a * b,
    "MULHI_INT": lambda a, b: signed(a) * signed(b) >> 32,
    "MULHI_UINT": lambda a, b: a * b >> 32,
    "MUL_UINT24": lambda a, b: (a % 2**24) * (b % 2**24),
    "MULHI_UINT24": lambda a, b: (a % 2**24) * (b % 2**24) >> 32,
    "MULADD_UINT24": lambda a, b, c: (a % 2**24) * (b % 2**24) + c,
    "BFM_INT": lambda a, b: 2**(a % 32) - 1 << b % 32,
    "BFE_UINT": lambda a, b, c: (a >> b % 32) % 2**(c % 32),
    "BFE_INT": lambda a, b, c: c % 32 and signed(signed(a) >> b % 32, c % 32),
    "BFI_INT": lambda a, b, c: a & b | ~a & c,
    "BIT_ALIGN_INT": lambda a, b, c: (a << 32 | b) >> c % 32,
    "BYTE_ALIGN_INT": lambda a, b, c: (a << 32 | b) >> c % 4 * 8,
    "BFREV_INT": lambda a: int(f"{a:032b}"[::-1], 2),
    "BCNT_INT": lambda a: a.bit_count(),
    "FFBH_UINT": first_high,
    "FFBH_INT": lambda a: first_high(a ^ ONES if a >> 31 else a),
    "FFBL_INT": lambda a: (a & -a).bit_length() - 1,
    "LERP_UINT": lambda a, b, c: int.from_bytes(
        [(x + y + z % 2) // 2 for x, y, z in each_byte(a, b, c)], "little"),
    "SAD_ACCUM_UINT": lambda a, b, c: differences(a, b) + c,
    "SAD_ACCUM_HI_UINT": lambda a, b, c: (differences(a, b) << 16) + c,
}
IN_TRANS_SLOT = [*APPROXIMATE, "FLT_TO_UINT", "INT_TO_FLT", "UINT_TO_FLT",
                 "MULLO_INT", "MULHI_INT", "MULHI_UINT"]

KERNEL = """
.kernel {name}_test
.gprs 3
.arg global
ALU
  x: MULADD_UINT24 R0.x, R1.x, 64, R0.x
  x: MULADD_UINT24 R0.x, PV.x, 16, CB0[2].y
TC
  VFETCH R1.xyz_, R0.x RESOURCE:1 FORMAT:32_32_32
ALU
  {slot}: {name} R2.x, {sources}
  x: LSHR_INT R0.x, R0.x, 2
MEM_RAT_CACHELESS STORE_RAW RAT0[R0], R2.x___ END
.end_kernel
"""


def make_operands(count):
    sizes = [0, 1e-45, TINY, 0.25, 0.49999997, 0.5, 1, 1.5, 2.5, 3, 255.25,
             300.25, 2**23 - 0.5, 2**23 + 1, 2**31, 2**32 + 512, 3 * 2**31, 1e30,
             LARGEST, math.inf, math.nan]
    edges = [bits(size) | sign for size in sizes for sign in (0, 2**31)]
    edges += [31, 32, 33, 2**23 - 1, 2**24 + 1, 2**31 - 1, ONES]
    draw = random.Random(count)
    if count == 1:
        edges += [bits(draw.uniform(-1, 1) * 2**draw.randint(-8, 8))
                  for _ in range(2000)]
    rows = list(itertools.product(edges, repeat=count))
    if count == 3:
        rows = draw.sample(rows, 2000)
    return rows + rows[:-len(rows) % 64]


def is_right(name, function, operands, found):
    if name in EXACT:
        return found == function(*operands) % 2**32
    expected = single(function(*map(real, operands)))
    return found == bits(expected) or math.isnan(expected) and math.isnan(real(found))


def main():
    np.seterr(all="ignore")
    functions = ARITHMETIC | APPROXIMATE | EXACT
    counts = {name: f.__code__.co_argcount for name, f in functions.items()}
    text = "".join(
        KERNEL.format(name=name, slot="t" if name in IN_TRANS_SLOT else "x",
                      sources=", ".join(["R1.x", "R1.y", "R1.z"][:count]))
        for name, count in counts.items())
    program = Device().build(subprocess.check_output(
        ["clang", "-target", "r600-clover", "-mcpu=cypress", "-x", "assembler",
         "-", "-o", "-"], input=text.encode()))

    tables = {count: make_operands(count) for count in (1, 2, 3)}
    wrong = 0
    for name, function in functions.items():
        rows = tables[counts[name]]
        data = Buffer.of("I", (word for row in rows for word in (*row, 0, 0, 0)[:4]))
        launch = Launch(program, f"{name}_test", [data], [len(rows)], [64])
        launch.run()
        for row, found in zip(rows, launch.read(0).values()[::4]):
            if not is_right(name, function, row, found):
                print(name, *map(hex, row), "gives", hex(found))
                wrong += 1
                break
    print(f"{wrong} of {len(functions)} instructions are wrong")
    sys.exit(wrong > 0)


if __name__ == "__main__":
    main()

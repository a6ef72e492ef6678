// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// What -cl-fp32-correctly-rounded-divide-sqrt asks for. Each finds one bit
/// more than a float has, by exact remainders, so it does not matter how the
/// card rounds an estimate. Neither result can be a tie.

static int exponent_of(float x) { return as_uint(x) >> 23 & 0xFF; }
static uint significand_of(float x) {
  return (as_uint(x) & 0x7FFFFF) | 1 << 23;
}
/// Denormals count as zeros.
static bool is_ordinary(float x) { return exponent_of(x) - 1u < 254; }

/// Takes 25 bits, and a biased exponent of any size.
static uint round_and_pack(uint bits, int exponent) {
  uint packed = ((uint)(exponent - 1) << 23) + ((bits + 1) >> 1);
  return exponent < 1 ? 0 : exponent > 254 ? as_uint(INFINITY) : packed;
}

float __clover_divide_f32(float x, float y) {
  uint a = significand_of(x), b = significand_of(y);
  int exponent = exponent_of(x) - exponent_of(y) + 127 - (a < b);
  a <<= a < b;

  // The remainders are small, so their low bits are all of them.
  float inverse = native_recip((float)b);
  uint q = (float)a * inverse * 0x1p24f;
  q += (int)floor((float)as_int((a << 24) - q * b) * inverse);
  int rest = as_int((a << 24) - q * b);
  q += (rest >= (int)b) - (rest < 0);

  uint sign = (as_uint(x) ^ as_uint(y)) & 1u << 31;
  float special = (is_ordinary(x) ? copysign(1.0f, x) : x) *
                  native_recip(is_ordinary(y) ? copysign(1.0f, y) : y);
  return is_ordinary(x) && is_ordinary(y)
             ? as_float(sign | round_and_pack(q, exponent))
             : special;
}

float __clover_sqrt_f32(float x) {
  int exponent = exponent_of(x) + 127;
  uint a = significand_of(x) << (exponent & 1);

  float estimate = native_sqrt((float)a * 0x1p25f);
  uint q = estimate;
  q += (int)floor((float)as_int((a << 25) - q * q) *
                  native_recip(estimate + estimate));
  int rest = as_int((a << 25) - q * q);
  q += (rest > (int)(2 * q)) - (rest < 0);

  return is_ordinary(x) && as_int(x) > 0
             ? as_float(round_and_pack(q, exponent >> 1))
             : native_sqrt(x);
}

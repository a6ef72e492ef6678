// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The operations that clover-lower-float turns into calls. None of them may
/// use the operation that it stands for.

#ifdef cl_khr_fp64

#define MANTISSA 0xFFFFFFFFFFFFFul

static int exponent_of(double x) {
  return (int)(as_ulong(x) >> 52 & 0x7FF) - 1023;
}
static double power_of_two(int n) { return as_double((ulong)(n + 1023) << 52); }
static bool is_ordinary(double x) { return x != 0 && exponent_of(x) != 1024; }

/// The exponent that frexp gives.
int __clover_frexp_f64(double x) { return is_ordinary(x) ? ilogb(x) + 1 : 0; }

// Added to 2^52, an integer is the low bits of the sum.

double __clover_u32_to_f64(uint x) {
  return as_double(as_ulong(0x1p52) | x) - 0x1p52;
}
double __clover_i32_to_f64(int x) {
  return __clover_u32_to_f64(x ^ 0x80000000u) - 0x1p31;
}
double __clover_u64_to_f64(ulong x) {
  return fma(__clover_u32_to_f64(x >> 32), 0x1p32, __clover_u32_to_f64(x));
}
double __clover_i64_to_f64(long x) {
  return fma(__clover_i32_to_f64(x >> 32), 0x1p32, __clover_u32_to_f64(x));
}

ulong __clover_f64_to_u64(double x) {
  int exponent = exponent_of(x);
  return exponent < 0 ? 0 : (as_ulong(x) << 11 | 1ul << 63) >> (63 - exponent);
}
long __clover_f64_to_i64(double x) {
  ulong magnitude = __clover_f64_to_u64(x);
  return as_long(x) < 0 ? -magnitude : magnitude;
}
uint __clover_f64_to_u32(double x) {
  int exponent = exponent_of(x);
  return exponent < 0
             ? 0
             : ((uint)(as_ulong(x) >> 21) | 1u << 31) >> (31 - exponent);
}
/// It saturates, as other cards do.
int __clover_f64_to_i32(double x) {
  uint magnitude = exponent_of(x) > 30 ? (uint)INT_MAX + (as_long(x) < 0)
                                       : __clover_f64_to_u32(x);
  return as_long(x) < 0 ? -magnitude : magnitude;
}

/// An inexact result is made odd, so that it can be rounded once more.
float __clover_f64_to_odd_f32(double x) {
  float nearest = x;
  uint bits = as_uint(nearest);
  bool is_settled = nearest == x || x != x || (bits & 1);
  return as_float(is_settled                        ? bits
                  : fabs((double)nearest) > fabs(x) ? bits - 1
                                                    : bits + 1);
}

double __clover_rint_f64(double x) {
  return exponent_of(x) >= 52 ? x : copysign(fabs(x) + 0x1p52 - 0x1p52, x);
}
double __clover_floor_f64(double x) {
  double nearest = __clover_rint_f64(x);
  return nearest > x ? nearest - 1 : nearest;
}
double __clover_ceil_f64(double x) {
  return copysign(__clover_floor_f64(-x), x);
}
double __clover_trunc_f64(double x) {
  return copysign(__clover_floor_f64(fabs(x)), x);
}
double __clover_round_f64(double x) {
  double whole = __clover_floor_f64(fabs(x));
  return copysign(fabs(x) - whole >= 0.5 ? whole + 1 : whole, x);
}

double __clover_maxnum_f64(double x, double y) {
  return as_ulong(y) << 1 > 0xFFEul << 52 || x > y ? x : y;
}
double __clover_minnum_f64(double x, double y) {
  return as_ulong(y) << 1 > 0xFFEul << 52 || x < y ? x : y;
}

/// Returns the magnitude of an ordinary number, scaled into [1, 2).
static double split(double x, int *exponent) {
  bool is_denormal = exponent_of(x) == -1023;
  x = is_denormal ? x * 0x1p54 : x;
  *exponent = exponent_of(x) - (is_denormal ? 54 : 0);
  return as_double((as_ulong(x) & MANTISSA) | as_ulong(1.0));
}

/// Newton's method on an estimate in single precision, then one exact step.
double __clover_divide_f64(double x, double y) {
  if (!is_ordinary(x) || !is_ordinary(y)) {
    float sign_x = as_long(x) < 0 ? -1.0f : 1.0f,
          sign_y = as_long(y) < 0 ? -1.0f : 1.0f;
    return (is_ordinary(x) ? sign_x : (float)x) *
           native_recip(is_ordinary(y) ? sign_y : (float)y);
  }
  int exponent_x, exponent_y;
  double a = split(x, &exponent_x), b = split(y, &exponent_y);
  double r = native_recip((float)b);
  r = fma(fma(-b, r, 1), r, r);
  r = fma(fma(-b, r, 1), r, r);
  r = fma(fma(-b, r, 1), r, r);
  double q = a * r;
  q = fma(fma(-b, q, a), r, q);
  // That is the nearest double unless the divisor's bits are all ones.
  double above = as_double(as_long(q) + 1);
  q = fabs(fma(-b, above, a)) < fabs(fma(-b, q, a)) ? above : q;

  int exponent = clamp(exponent_x - exponent_y, -1100, 1100);
  int lost_bits = -1022 - exponent - exponent_of(q);
  if (lost_bits > 0 && lost_bits <= 53) {
    // A denormal is rounded again, and must not take a near miss for a tie.
    double rest = fma(-b, q, a);
    if ((as_ulong(q) | 1ul << 52) << (64 - lost_bits) == 1ul << 63 && rest != 0)
      q = as_double(as_long(q) + (rest > 0 ? 1 : -1));
  }
  q = q * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2);
  return (as_long(x) ^ as_long(y)) < 0 ? -q : q;
}

double __clover_sqrt_f64(double x) {
  if (!is_ordinary(x) || x < 0)
    return x < 0 ? NAN : x;
  int exponent;
  double a = split(x, &exponent);
  a = exponent & 1 ? a + a : a;
  double estimate = native_rsqrt((float)a);
  // These converge to the root and to half of its reciprocal.
  double root = a * estimate, half_inverse = 0.5 * estimate;
  for (int i = 0; i != 2; ++i) {
    double error = fma(-half_inverse, root, 0.5);
    root = fma(root, error, root);
    half_inverse = fma(half_inverse, error, half_inverse);
  }
  root = fma(fma(-root, root, a), half_inverse, root);
  root = fma(fma(-root, root, a), half_inverse, root);
  return root * power_of_two(exponent >> 1);
}

#endif

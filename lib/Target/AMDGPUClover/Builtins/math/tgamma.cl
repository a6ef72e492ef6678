// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The gamma function. libclc's exp(lgamma(x)) is far over the limit of 16 ulp.

#include "../Builtins.h"

/// The Taylor series of 1 / gamma(1 + t).
#define TAYLOR(f)                                                              \
  1.0000000000000000e+00##f, 5.7721566490153287e-01##f,                        \
      -6.5587807152025390e-01##f, -4.2002635034095237e-02##f,                  \
      1.6653861138229148e-01##f, -4.2197734555544333e-02##f,                   \
      -9.6219715278769730e-03##f, 7.2189432466630999e-03##f,                   \
      -1.1651675918590652e-03##f, -2.1524167411495098e-04##f,                  \
      1.2805028238811620e-04##f, -2.0134854780788239e-05##f,                   \
      -1.2504934821426706e-06##f, 1.1330272319816959e-06##f,                   \
      -2.0563384169776071e-07##f, 6.1160951044814161e-09##f,                   \
      5.0020076444692229e-09##f, -1.1812745704870200e-09##f,                   \
      1.0434267116911005e-10##f, 7.7822634399050708e-12##f

/// The remainder of Stirling's formula, in odd powers of 1 / x.
#define STIRLING(f)                                                            \
  1 / 12.0##f, -1 / 360.0##f, 1 / 1260.0##f, -1 / 1680.0##f, 1 / 1188.0##f,    \
      -691 / 360360.0##f, 1 / 156.0##f

/// Beyond \p limit the result overflows or underflows in any case.
#define TGAMMA(T, f, terms, limit)                                             \
  static constant T taylor_##T[] = {TAYLOR(f)},                                \
                    stirling_##T[] = {STIRLING(f)};                            \
  static BUILTIN T series(constant T *coefficients, int count, T x) {          \
    T sum = 0;                                                                 \
    _Pragma("unroll") for (int i = count - 1; i >= 0; --i) sum =               \
        sum * x + coefficients[i];                                             \
    return sum;                                                                \
  }                                                                            \
  /* Each factor of the recurrence is exact. */                                \
  static BUILTIN T by_recurrence(T x) {                                        \
    T whole = rint(x), t = x - whole, product = whole < 1 ? x : 1;             \
    for (int k = 1; k < (whole < 1 ? 1 - whole : whole); ++k)                  \
      product *= whole < 1 ? x + k : x - k;                                    \
    T reciprocal = series(taylor_##T, terms, t);                               \
    return whole < 1 ? 1 / (product * reciprocal) : product / reciprocal;      \
  }                                                                            \
  /* The power is taken in two halves, so that it does not overflow early. */  \
  static BUILTIN T by_stirling(T x) {                                          \
    T a = fmin(fabs(x), limit), root = pow(a, a / 2 - 0.25##f);                \
    T rest = root * exp(-a) * 2.5066282746310005##f *                          \
             exp(series(stirling_##T, 7, 1 / (a * a)) / a);                    \
    return x > 0 ? root * rest                                                 \
                 : 3.1415926535897932##f / (sinpi(x) * a * rest) / root;       \
  }                                                                            \
  BUILTIN T tgamma(T x) {                                                      \
    if (isnan(x) || (x < 0 && x == rint(x)))                                   \
      return NAN;                                                              \
    return fabs(x) < 12 ? by_recurrence(x) : by_stirling(x);                   \
  }                                                                            \
  BY_PARTS(T, 2, x.lo, x.hi)                                                   \
  BY_PARTS(T, 3, x.xy, x.z)                                                    \
  BY_PARTS(T, 4, x.lo, x.hi)                                                   \
  BY_PARTS(T, 8, x.lo, x.hi) BY_PARTS(T, 16, x.lo, x.hi)

#define BY_PARTS(T, n, first, second)                                          \
  BUILTIN T##n tgamma(T##n x) { return (T##n)(tgamma(first), tgamma(second)); }

TGAMMA(float, f, 11, 45)
#ifdef cl_khr_fp64
TGAMMA(double, , 20, 190)
#endif

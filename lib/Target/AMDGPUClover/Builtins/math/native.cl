// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The functions of libclc's inner layer that one instruction nearly is.

#include "../Builtins.h"

// clang-format takes a list of macros for one expression.
// clang-format off
#define HALF(T, name)                                                          \
  BUILTIN T __clc_half_##name(T x) { return native_##name(x); }

#define FAST(T)                                                                \
  BUILTIN T __clc_native_exp(T x) { return native_exp2(x * M_LOG2E_F); }       \
  BUILTIN T __clc_native_log(T x) { return native_log2(x) * M_LN2_F; }         \
  BUILTIN T __clc_native_log10(T x) {                                          \
    return native_log2(x) * (M_LN2_F / M_LN10_F);                              \
  }                                                                            \
  BUILTIN T __clc_native_rsqrt(T x) { return rsqrt(x); }                       \
  HALF(T, exp)                                                                 \
  HALF(T, exp2)                                                                \
  HALF(T, exp10)                                                               \
  HALF(T, log) HALF(T, log2) HALF(T, log10) HALF(T, recip) HALF(T, rsqrt)      \
      HALF(T, sqrt)

FOR_EACH_WIDTH(FAST, float)

#define BY_PARTS(T, low, high)                                                 \
  BUILTIN T __clc_rsqrt(T x) {                                                 \
    return (T)(__clc_rsqrt(x.low), __clc_rsqrt(x.high));                       \
  }

#define RSQRT(T, instruction)                                                  \
  BUILTIN T __clc_rsqrt(T x) { return instruction(x); }                        \
  BY_PARTS(T##2, s0, s1)                                                       \
  BY_PARTS(T##3, s01, s2)                                                      \
  BY_PARTS(T##4, lo, hi) BY_PARTS(T##8, lo, hi) BY_PARTS(T##16, lo, hi)
// clang-format on

RSQRT(float, __builtin_r600_recipsqrt_ieeef)
#ifdef cl_khr_fp64
RSQRT(double, __builtin_r600_recipsqrt_ieee)
#endif

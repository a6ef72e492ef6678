// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The fast functions that one of the card's instructions nearly is.

#include "../Builtins.h"

#define HALF(T, name)                                                          \
  BUILTIN T half_##name(T x) { return native_##name(x); }

#define FAST(T)                                                                \
  BUILTIN T native_exp(T x) { return native_exp2(x * M_LOG2E_F); }             \
  BUILTIN T native_log(T x) { return native_log2(x) * M_LN2_F; }               \
  BUILTIN T native_log10(T x) {                                                \
    return native_log2(x) * (M_LN2_F / M_LN10_F);                              \
  }                                                                            \
  HALF(T, exp)                                                                 \
  HALF(T, exp2) HALF(T, exp10) HALF(T, log) HALF(T, log2) HALF(T, log10)       \
      HALF(T, recip) HALF(T, rsqrt) HALF(T, sqrt)

FOR_EACH_WIDTH(FAST, float)

BUILTIN float native_rsqrt(float x) {
  return __builtin_r600_recipsqrt_ieeef(x);
}

#define RSQRT(T, low, high)                                                    \
  BUILTIN T native_rsqrt(T x) {                                                \
    return (T)(native_rsqrt(x.low), native_rsqrt(x.high));                     \
  }

RSQRT(float2, x, y)
RSQRT(float3, xy, z)
RSQRT(float4, lo, hi)
RSQRT(float8, lo, hi)
RSQRT(float16, lo, hi)

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Products of 24 bits. What larger factors give is ours to choose, so it is
/// whatever is quickest.

#include "../Builtins.h"

/// Only Cayman's short multiplier knows of signs.
#define SIGNED(T)                                                              \
  BUILTIN T mul24(T x, T y) {                                                  \
    if (__clover_is_cayman())                                                  \
      x = x << 8 >> 8, y = y << 8 >> 8;                                        \
    return as_##T(as_u##T(x) * as_u##T(y));                                    \
  }                                                                            \
  BUILTIN T mad24(T x, T y, T z) {                                             \
    return as_##T(as_u##T(mul24(x, y)) + as_u##T(z));                          \
  }

FOR_EACH_WIDTH(SIGNED, int)

// The optimizer would drop masks where it sees no use for them.
ALU_FUNCTION(mul_uint24)(uint, uint);
BUILTIN uint mul24(uint x, uint y) { return __clover_alu_mul_uint24(x, y); }
FOR_EACH_SPLIT(PARTS2, mul24, uint, uint)

#define UNSIGNED(T)                                                            \
  BUILTIN T mad24(T x, T y, T z) { return mul24(x, y) + z; }
FOR_EACH_WIDTH(UNSIGNED, uint)

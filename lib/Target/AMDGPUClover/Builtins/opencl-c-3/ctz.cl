// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Counts trailing zeros.

#include "../Builtins.h"

// Unsigned arithmetic, since the least signed number has no predecessor.
#define CTZ(T)                                                                 \
  BUILTIN u##T ctz(u##T x) { return popcount((u##T)(~x & (x - (u##T)1))); }    \
  BUILTIN T ctz(T x) { return as_##T(ctz(as_u##T(x))); }

FOR_EACH_WIDTH(CTZ, char)
FOR_EACH_WIDTH(CTZ, short)
FOR_EACH_WIDTH(CTZ, int)
FOR_EACH_WIDTH(CTZ, long)

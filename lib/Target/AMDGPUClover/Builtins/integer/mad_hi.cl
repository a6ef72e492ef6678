// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// libclc has this only as a macro in its own header.

#include "../Builtins.h"

#define MAD_HI(T)                                                              \
  BUILTIN T mad_hi(T a, T b, T c) { return mul_hi(a, b) + c; }
#define BOTH_SIGNS(T) FOR_EACH_WIDTH(MAD_HI, T) FOR_EACH_WIDTH(MAD_HI, u##T)

BOTH_SIGNS(char)
BOTH_SIGNS(short)
BOTH_SIGNS(int)
BOTH_SIGNS(long)

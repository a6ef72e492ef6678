// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// libclc's version for AMDGPU needs an instruction of GCN.

#include "../Builtins.h"

#define SQRT(T)                                                                \
  BUILTIN T sqrt(T x) { return __builtin_elementwise_sqrt(x); }

FOR_EACH_WIDTH(SQRT, float)
#ifdef cl_khr_fp64
FOR_EACH_WIDTH(SQRT, double)
#endif

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What our own built-ins share. The others are libclc's generic ones.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_BUILTINS_BUILTINS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_BUILTINS_BUILTINS_H

#define BUILTIN __attribute__((overloadable, always_inline))

/// The compiler defines this when it links the built-ins.
bool __clover_is_cayman(void);

/// Applies M to a type and to each of its vector types.
#define FOR_EACH_WIDTH(M, T) M(T) M(T##2) M(T##3) M(T##4) M(T##8) M(T##16)

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_BUILTINS_BUILTINS_H

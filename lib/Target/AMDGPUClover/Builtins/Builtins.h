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

/// clover-lower-alu-calls makes such a function one instruction.
#define ALU_FUNCTION(name) __attribute__((const)) uint __clover_alu_##name

// Each PARTS defines a function of vectors by the same function of their parts.
// clang-format off
#define FOR_EACH_SPLIT(M, ...)                                                 \
  M(2, s0, s1, __VA_ARGS__) M(3, s01, s2, __VA_ARGS__)                         \
  M(4, lo, hi, __VA_ARGS__) M(8, lo, hi, __VA_ARGS__) M(16, lo, hi, __VA_ARGS__)

#define PARTS1(n, l, h, name, R, A)                                            \
  BUILTIN R##n name(A##n a) { return (R##n)(name(a.l), name(a.h)); }
#define PARTS2(n, l, h, name, R, A)                                            \
  BUILTIN R##n name(A##n a, A##n b) {                                          \
    return (R##n)(name(a.l, b.l), name(a.h, b.h));                             \
  }
#define PARTS3(n, l, h, name, A, B, C)                                         \
  BUILTIN A##n name(A##n a, B##n b, C##n c) {                                  \
    return (A##n)(name(a.l, b.l, c.l), name(a.h, b.h, c.h));                   \
  }
// clang-format on

/// Applies M to a type and to each of its vector types.
#define FOR_EACH_WIDTH(M, T) M(T) M(T##2) M(T##3) M(T##4) M(T##8) M(T##16)

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_BUILTINS_BUILTINS_H

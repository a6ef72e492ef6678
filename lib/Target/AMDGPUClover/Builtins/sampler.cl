// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// A sampler is its CLK_ flags, in the type of a pointer.

constant void *__translate_sampler_initializer(int flags) {
  return (constant void *)flags;
}

uint __clover_sampler_flags(constant void *sampler) { return (uint)sampler; }

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The register allocator's last resort.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_PASSES_CLOVEREVICT_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_PASSES_CLOVEREVICT_H

#include "AMDGPUClover/CodeGen/IR/CloverKernel.h"

namespace llvm::clover {

/// Leaves the instructions in their order, each by itself.
void dissolveBundles(Kernel &K);

/// Moves the values that have no register to scratch memory. Each instruction
/// gets them through the kernel's last NumOperandGPRs, which must be free.
void evict(Kernel &K);

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_PASSES_CLOVEREVICT_H

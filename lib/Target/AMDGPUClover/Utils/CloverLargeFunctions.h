//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Prepares a large function for LLVM's passes whose time grows faster than it.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERLARGEFUNCTIONS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERLARGEFUNCTIONS_H

#include "llvm/IR/Function.h"

namespace llvm::clover {

/// The parts are joined again, by the code generator at the latest. Returns
/// whether any block was too long.
bool splitLongBlocks(Function &F, unsigned MaxLength);

/// Keeps the time of SROA in proportion to the function.
void prepareForSROA(Function &F);

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERLARGEFUNCTIONS_H

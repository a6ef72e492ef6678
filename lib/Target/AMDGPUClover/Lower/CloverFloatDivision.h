//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The division of floats.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_LOWER_CLOVERFLOATDIVISION_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_LOWER_CLOVERFLOATDIVISION_H

#include "llvm/IR/InstrTypes.h"

namespace llvm::clover {

/// Returns null if the selector's product with the reciprocal will do.
Value *expandFloatDivision(BinaryOperator &Division);

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_LOWER_CLOVERFLOATDIVISION_H

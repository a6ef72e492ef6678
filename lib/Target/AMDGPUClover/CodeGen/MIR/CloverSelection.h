//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The part of instruction selection that is particular to Clover.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_MIR_CLOVERSELECTION_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_MIR_CLOVERSELECTION_H

#include "llvm/CodeGen/TargetLowering.h"

namespace llvm::clover {

/// Selects a call that stands for an operation, and returns the
/// chain. Returns nothing for any other call.
SDValue lowerOperationCall(TargetLowering::CallLoweringInfo &CLI,
                           SmallVectorImpl<SDValue> &Results);

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_MIR_CLOVERSELECTION_H

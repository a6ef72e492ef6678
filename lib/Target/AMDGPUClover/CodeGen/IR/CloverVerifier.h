//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Checks that a kernel keeps the rules of its stage.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_IR_CLOVERVERIFIER_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_IR_CLOVERVERIFIER_H

#include "CloverKernel.h"
#include "llvm/Support/Error.h"

namespace llvm::clover {

/// The error names the first broken rule, and shows the instruction.
Error verifyKernel(const Kernel &K);

// Its parts. Each may rely on those before it.

Error verifyInstructions(const Kernel &K);
Error verifyControlFlow(const Kernel &K);
Error verifySchedule(const Kernel &K);
/// Follows what each register holds, without the liveness that the allocator
/// goes by.
Error verifyAllocation(const Kernel &K);

Error makeViolation(const Kernel &K, unsigned Block, const Inst *I,
                    const Twine &Rule);

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_IR_CLOVERVERIFIER_H

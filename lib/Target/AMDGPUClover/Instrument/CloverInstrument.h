//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The pass behind -fsanitize=.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_INSTRUMENT_CLOVERINSTRUMENT_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_INSTRUMENT_CLOVERINSTRUMENT_H

#include "AMDGPUClover/Utils/CloverPass.h"

namespace llvm::clover {

/// Adds the probes by which the software card finds a kernel's mistakes, if any
/// kernel asks for them. It takes the whole program before any optimization,
/// which would hide mistakes.
struct SanitizePass : RequiredPass<SanitizePass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_INSTRUMENT_CLOVERINSTRUMENT_H

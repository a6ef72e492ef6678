//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Derives Clover's argument records, and our additions, from a kernel.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERKERNELRECORDS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERKERNELRECORDS_H

#include "AMDGPUClover/Format/Metadata.h"
#include "llvm/IR/Function.h"

namespace llvm::clover {

/// Goes by the arguments, and by what the passes have annotated so far.
KernelMetadata describeKernel(const Function &F);

/// Where each implicit argument of one kind lies in the parameter buffer.
SmallVector<uint64_t, 1> findImplicitArguments(const KernelMetadata &Kernel,
                                               ArgSemantic Kind);

bool isImage(const Argument &Arg);
/// Goes by the source's type alone, whatever type \p Arg has in the IR.
bool isImageOrSampler(const Argument &Arg);

/// The work-items that reqd_work_group_size asks for, or 0.
uint64_t getRequiredItems(const Function &F);
/// The size of a work-group that must fit.
unsigned getGroupItems(const Function &F);

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERKERNELRECORDS_H

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The sections beside the code, which the compiler and the assembler write
/// alike.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_MC_CLOVERSECTIONS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_MC_CLOVERSECTIONS_H

#include "AMDGPUClover/Format/Executable.h"

namespace llvm {

class MCStreamer;

namespace clover {

/// Adds the block of the kernel that was emitted last.
void emitResources(MCStreamer &Out, const KernelResources &Resources);

/// Comes after all the code and the tables.
void emitMetadata(MCStreamer &Out, const Metadata &Program);

} // namespace clover
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_MC_CLOVERSECTIONS_H

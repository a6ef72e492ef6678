//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// A driver binds what a kernel's records ask for. These find the assembly that
/// no launch could satisfy.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERRECORDCHECKS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERRECORDCHECKS_H

#include "AMDGPUClover/Format/Executable.h"
#include "AMDGPUClover/ISA/Program.h"

namespace llvm::clover {

Error checkRecords(const KernelDescriptor &K);

/// Returns a fault for each instruction that uses what \p K does not declare.
std::vector<r600::Fault> findUnboundUses(const KernelDescriptor &K,
                                         const r600::isa::Program &P);

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERRECORDCHECKS_H

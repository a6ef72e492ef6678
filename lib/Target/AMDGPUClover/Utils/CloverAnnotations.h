//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What the lowering finds out about a kernel. It is kept in the IR, so that
/// each pass can run alone.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERANNOTATIONS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERANNOTATIONS_H

#include "AMDGPUClover/Format/Metadata.h"
#include "llvm/IR/Function.h"

namespace llvm::clover {

/// A set of DriverFeature.
uint32_t getNeeds(const Function &F);
void addNeeds(Function &F, uint32_t Needs);

std::vector<uint32_t> getSamplerLiterals(const Function &F);
void setSamplerLiterals(Function &F, ArrayRef<uint32_t> Flags);

/// Where the blocks of the local arguments start.
uint32_t getLocalArgBase(const Function &F);
void setLocalArgBase(Function &F, uint32_t Address);

/// A set of BufferUse.
uint32_t getBufferUse(const Argument &Arg);
void setBufferUse(Argument &Arg, uint32_t Use);

/// How a message names the buffer that gave the kernel NeedsUncachedReads.
StringRef getRereadArgument(const Function &F);
void setRereadArgument(Function &F, StringRef Name);

/// Whether the kernel can give right results with any size of work-group.
bool adaptsToGroupSize(const Function &F);
void setAdaptsToGroupSize(Function &F);

std::vector<PrintfRecord> getPrintfRecords(const Module &M);
/// Returns how many there are now.
unsigned addPrintfRecord(Module &M, const PrintfRecord &Record);

/// For a kernel that has lost the arguments from which its records derive.
void saveRecords(Function &F, const KernelMetadata &Records);
KernelMetadata loadRecords(const Function &F);

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERANNOTATIONS_H

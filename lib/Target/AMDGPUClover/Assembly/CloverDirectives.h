//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The directives that carry a program's records, printed and read.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERDIRECTIVES_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERDIRECTIVES_H

#include "AMDGPUClover/Format/Executable.h"
#include "AMDGPUClover/ISA/Support.h"

namespace llvm {

class MCStreamer;

namespace clover {

class Statement;

/// Prints .kernel, and what stands between it and the code.
void printKernelDirectives(MCStreamer &Text, const KernelDescriptor &K);
/// Returns false if \p Name is none of those that follow .kernel.
bool parseKernelDirective(StringRef Name, Statement &S, KernelDescriptor &K,
                          const Chip &Chip);

void printPrintfDirective(MCStreamer &Text, const PrintfRecord &Record);
PrintfRecord parsePrintfDirective(Statement &S);

} // namespace clover
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERDIRECTIVES_H

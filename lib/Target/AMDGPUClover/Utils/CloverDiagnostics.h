//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Reports problems with a program through its context.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERDIAGNOSTICS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERDIAGNOSTICS_H

#include "llvm/IR/DebugLoc.h"
#include "llvm/IR/Function.h"

namespace llvm::clover {

void reportError(const Function &F, const Twine &Message,
                 const DebugLoc &Loc = {});
bool hadError(const Module &M);

/// An error, unless -Wno-error=clover-limits lets the rest of the program go
/// on. Then the kernel is past its limits from here on, and gets no code.
void reportLimit(Function &F, const Twine &Message);
bool isPastLimits(const Function &F);

/// Says what keeps Mesa from running a finished kernel. \p Needs is a set of
/// DriverFeature, and \p MaxItems the largest work-group that fits.
void warnAboutMesa(const Function &F, uint32_t Needs, unsigned MaxItems);

/// Spells a symbol as OpenCL C would.
std::string getSourceName(StringRef Symbol);

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERDIAGNOSTICS_H

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The IR transformations of the Clover target. CloverPasses.cpp puts them in
/// order. Each reports bad input through the module's context.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CLOVERTRANSFORMS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CLOVERTRANSFORMS_H

#include "Format/Metadata.h"
#include "llvm/IR/DebugLoc.h"
#include "llvm/IR/Function.h"
#include "llvm/TargetParser/Triple.h"

namespace llvm::clover {

inline bool isKernel(const Function &F) {
  return !F.isDeclaration() &&
         (F.getCallingConv() == CallingConv::AMDGPU_KERNEL ||
          F.getCallingConv() == CallingConv::SPIR_KERNEL);
}

void reportError(const Function &F, const Twine &Message,
                 const DebugLoc &Loc = {});
bool hadError(const Module &M);

/// Hides all but the kernels, and marks every function for inlining: the
/// backend has no calls, and the driver takes any global symbol for a kernel.
void internalize(Module &M);

/// Defines each function that \p M declares and the archive has.
void linkBuiltins(Module &M, StringRef ArchivePath);

/// Checks an inlined module and removes all that its kernels do not use. After
/// an error, nothing is left for the backend to trip over.
void checkProgram(Module &M, const Triple &TT, StringRef Chip);

/// Derives Clover's argument records, and our additions, from a kernel.
KernelMetadata describeKernel(const Function &F);

/// Places local pointer arguments after the static local arrays, and emits the
/// metadata section.
void finalizeKernels(Module &M, StringRef Chip);

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CLOVERTRANSFORMS_H

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The IR transformations of the Clover target. Each reports bad input through
/// the module's context.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_TRANSFORMS_CLOVERTRANSFORMS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_TRANSFORMS_CLOVERTRANSFORMS_H

#include "AMDGPUClover/Format/Metadata.h"
#include "llvm/IR/DebugLoc.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/PassManager.h"
#include "llvm/TargetParser/Triple.h"

namespace llvm {

class TargetMachine;
class TargetTransformInfo;

namespace clover {

inline bool isKernelConvention(CallingConv::ID Convention) {
  return Convention == CallingConv::AMDGPU_KERNEL ||
         Convention == CallingConv::SPIR_KERNEL;
}

inline bool isKernel(const Function &F) {
  return !F.isDeclaration() && isKernelConvention(F.getCallingConv());
}

void reportError(const Function &F, const Twine &Message,
                 const DebugLoc &Loc = {});
bool hadError(const Module &M);

/// Leaves nothing for the later passes to do.
void discardProgram(Module &M, ModuleAnalysisManager &AM);

bool isImage(const Argument &Arg);

/// Reduces any module to kernels without arguments or calls, in which all that
/// is left for the backend is scalar arithmetic, LDS and CloverOperations.h.
/// After an error, nothing is left for it to trip over.
void lowerProgram(Module &M, TargetMachine &TM, bool Optimize);

/// Holds the set of DriverFeature that a lowered kernel needs.
constexpr StringLiteral NeedsAttribute = "clover-needs";

/// For a lowered kernel that needs more than Mesa's driver sets up.
void warnAboutMesa(const Function &F, bool UsesScratch);

// The steps of lowerProgram.

/// Checks a module in which all is inlined.
void checkProgram(Module &M, StringRef Chip);

/// Derives Clover's argument records, and our additions, from a kernel.
KernelMetadata describeKernel(const Function &F);

/// Splits the casts that change the number of a vector's elements.
void lowerVectorCasts(Function &F);

/// Takes scalar code. Returns whether it has added calls to the built-ins.
bool lowerArithmetic(Function &F, bool HasDoubles);

void expandBlockOperations(Function &F, const TargetTransformInfo &TTI);
void lowerImages(Function &F, KernelMetadata &Kernel);
void lowerPrintf(Function &F, KernelMetadata &Kernel,
                 std::vector<PrintfRecord> &Formats);

/// Gives the static local arrays their addresses, and the arguments theirs.
void layOutLocalMemory(Function &F, KernelMetadata &Kernel, StringRef Chip);

/// Sets the top bit of each constant table's address, which no buffer's has.
void tagConstantTables(Module &M);

void lowerMemory(Function &F, KernelMetadata &Kernel, bool IsCayman);

/// Returns a kernel that reads its arguments from the parameter buffer, in the
/// place of \p F.
Function &lowerArguments(Function &F, const KernelMetadata &Kernel);

/// Takes a kernel with no arguments, and no unreachable blocks. The aggregates
/// that it builds are dead afterwards.
void splitAggregates(Function &F);

} // namespace clover
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_TRANSFORMS_CLOVERTRANSFORMS_H

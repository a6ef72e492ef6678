//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The passes that make a module a whole program: its kernels, with the built-
/// ins and with every call inlined. They refuse what these chips cannot run.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_PREPARE_CLOVERPREPARE_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_PREPARE_CLOVERPREPARE_H

#include "AMDGPUClover/Utils/CloverPass.h"

namespace llvm::clover {

/// Keeps the optimizer from taking what OpenCL leaves unspecified for
/// impossible. It starts each pipeline, also that of a compiled object.
struct GuardUnspecifiedPass : RequiredPass<GuardUnspecifiedPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Afterwards, kernels take their structs as values, and nothing calls them.
struct NormalizeKernelsPass : RequiredPass<NormalizeKernelsPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);
};

/// Hides all but the kernels: the driver takes any global symbol for one.
struct InternalizeProgramPass : RequiredPass<InternalizeProgramPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);
};

/// Calls built-ins for the divisions and square roots that must be correctly
/// rounded.
struct RoundCorrectlyPass : RequiredPass<RoundCorrectlyPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Defines the built-ins that the module declares, and marks them.
struct LinkBuiltinsPass : ChipPass<LinkBuiltinsPass> {
  /// With no \p Archive, it takes the one that is installed with the tool.
  LinkBuiltinsPass(const Chip &Target, StringRef Archive)
      : ChipPass(Target), Archive(Archive) {}
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);

  std::string Archive;
};

/// Keeps the time of SROA in proportion to the function.
struct PrepareSROAPass : RequiredPass<PrepareSROAPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Inlines all that it can, from the leaves up: the backend has no calls. It
/// simplifies each function that has variables or has had calls.
struct InlineAllPass : RequiredPass<InlineAllPass> {
  explicit InlineAllPass(FunctionPassManager Simplify)
      : Simplify(std::move(Simplify)) {}
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);

  FunctionPassManager Simplify;
};

/// Gives generic pointers the address space that they come from.
struct ResolveGenericPointersPass : RequiredPass<ResolveGenericPointersPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Refuses a triple or a chip that is not Clover's.
struct CheckTargetPass : RequiredPass<CheckTargetPass> {
  explicit CheckTargetPass(StringRef ChipName) : ChipName(ChipName) {}
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);

  StringRef ChipName;
};

/// Refuses what is so large that any more work on it would take long.
struct CheckSizesPass : RequiredPass<CheckSizesPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);
};

/// Refuses the calls, variables and arguments that are left after inlining, and
/// that no executable can have.
struct CheckProgramPass : ChipPass<CheckProgramPass> {
  using ChipPass::ChipPass;
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);
};

/// Refuses loads, stores and atomics for which the chip has no instruction.
struct CheckAccessesPass : RequiredPass<CheckAccessesPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// After an error, leaves nothing for the later passes to trip over.
struct DiscardOnErrorPass : RequiredPass<DiscardOnErrorPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_PREPARE_CLOVERPREPARE_H

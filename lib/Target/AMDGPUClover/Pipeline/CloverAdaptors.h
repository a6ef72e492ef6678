//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The passes that decide when, how often and where other passes run.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_PIPELINE_CLOVERADAPTORS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_PIPELINE_CLOVERADAPTORS_H

#include "AMDGPUClover/Utils/CloverPass.h"
#include "llvm/Target/TargetMachine.h"

namespace llvm::clover {

/// Something that a function can be like.
struct Condition {
  /// Its place in the list of CloverConditions.cpp.
  unsigned Test;
  bool IsNegated;
};

/// Takes a list such as "loops;no-kernel".
Expected<SmallVector<Condition, 3>> parseConditionList(StringRef List);

/// Runs its passes on the functions for which all its conditions hold.
struct ConditionalPassAdaptor : RequiredPass<ConditionalPassAdaptor> {
  ConditionalPassAdaptor(const TargetMachine &TM,
                         ArrayRef<Condition> Conditions,
                         FunctionPassManager Passes)
      : TM(TM), Conditions(Conditions), Passes(std::move(Passes)) {}
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);

  const TargetMachine &TM;
  SmallVector<Condition, 3> Conditions;
  FunctionPassManager Passes;
};

/// Runs its passes again while they leave calls of undefined functions.
struct RepeatPassAdaptor : RequiredPass<RepeatPassAdaptor> {
  explicit RepeatPassAdaptor(ModulePassManager Passes)
      : Passes(std::move(Passes)) {}
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);

  ModulePassManager Passes;
};

/// Spreads the kernels of a large program over several modules, and runs its
/// passes on those in several threads. The passes may change only kernels and
/// what they call. What goes where depends on the program alone.
struct PartitionPassAdaptor : RequiredPass<PartitionPassAdaptor> {
  PartitionPassAdaptor(TargetMachine &TM, StringRef Text,
                       ModulePassManager Passes)
      : TM(TM), Text(Text), Passes(std::move(Passes)) {}
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);

  TargetMachine &TM;
  /// Each thread builds passes of its own from this.
  std::string Text;
  ModulePassManager Passes;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_PIPELINE_CLOVERADAPTORS_H

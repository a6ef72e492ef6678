//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Inlines every call. A callee is simplified once, before it is copied.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverInstructions.h"
#include "AMDGPUClover/Utils/CloverLargeFunctions.h"
#include "AMDGPUClover/Utils/CloverProgram.h"
#include "CloverPrepare.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::clover;

/// Also those that come with the inlined bodies. Returns whether there were
/// any.
static bool inlineInto(Function &F, const SmallPtrSetImpl<Function *> &Ready) {
  bool HasInlined = false;
  // From the end, so that splitting a block moves few instructions.
  for (SmallVector<CallBase *> Calls = collectDefinedCalls(F);
       !Calls.empty();) {
    CallBase &Call = *Calls.pop_back_val();
    InlineFunctionInfo Info;
    if (Ready.contains(Call.getCalledFunction()))
      HasInlined |=
          InlineFunction(Call, Info, /*MergeAttributes=*/true).isSuccess();
    append_range(Calls, Info.InlinedCallSites);
  }
  return HasInlined;
}

PreservedAnalyses InlineAllPass::run(Module &M, ModuleAnalysisManager &AM) {
  auto &FAM = AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  SmallPtrSet<Function *, 16> Ready;
  for (Function *F : orderCalleesFirst(getKernels(M))) {
    // The calls of a function that is used once can wait, which saves copying.
    bool HasInlined = !F->hasOneUse() && inlineInto(*F, Ready);
    if (HasInlined || any_of(instructions(*F), IsaPred<AllocaInst>)) {
      FAM.clear(*F, F->getName());
      Simplify.run(*F, FAM);
      FAM.clear(*F, F->getName());
    }
    if (isInlineViable(*F).isSuccess())
      Ready.insert(F);
  }
  return PreservedAnalyses::none();
}

PreservedAnalyses PrepareSROAPass::run(Function &F, FunctionAnalysisManager &) {
  prepareForSROA(F);
  return PreservedAnalyses::none();
}

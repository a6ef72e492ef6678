//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Inlines the program, with markers for what that would lose, and probes its
/// kernels.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverAnnotations.h"
#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "AMDGPUClover/Utils/CloverLargeFunctions.h"
#include "AMDGPUClover/Utils/CloverProgram.h"
#include "CloverInstrument.h"
#include "CloverMarkers.h"
#include "CloverProbeKernel.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::clover;

/// Any other built-in counts as one step, whose branches are not the user's.
static bool mustBeSeen(const Function &Builtin) {
  StringRef Name = Builtin.getName();
  if (Name.contains("image") || Name.contains("sampler"))
    return false;
  return Name.contains("select") || Name.contains("shuffle") ||
         any_of(Builtin.args(),
                [](const Argument &A) { return A.getType()->isPointerTy(); });
}

PreservedAnalyses SanitizePass::run(Module &M, ModuleAnalysisManager &AM) {
  if (!getProgramOption(M, option::Sanitize).isValid())
    return PreservedAnalyses::all();
  auto &FAM = AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  FAM.clear();
  SmallPtrSet<Function *, 16> Ready;
  SmallVector<Function *> Kernels = getKernels(M);
  for (Function *F : orderCalleesFirst(Kernels)) {
    if (isBuiltin(*F) && !mustBeSeen(*F))
      continue;
    if (!isBuiltin(*F))
      addMarkers(*F);
    SmallVector<CallInst *> Calls = collect<CallInst>(*F);
    for (CallInst *Call : reverse(Calls))
      if (InlineFunctionInfo Info; Ready.contains(Call->getCalledFunction()))
        InlineFunction(*Call, Info, /*MergeAttributes=*/true);
    removeUnreachableBlocks(*F);
    prepareForSROA(*F);
    SROAPass(SROAOptions::PreserveCFG).run(*F, FAM);
    FAM.clear(*F, F->getName());
    if (isInlineViable(*F).isSuccess())
      Ready.insert(F);
  }

  ProbeWriter Writer(M);
  for (Function *Kernel : Kernels) {
    expandBlockWrites(*Kernel);
    probeKernel(*Kernel, Writer);
    Kernel->removeFnAttr(Attribute::Memory);
    Kernel->removeFnAttr(option::Sanitize);
    addNeeds(*Kernel, NeedsProbes);
  }
  return PreservedAnalyses::none();
}

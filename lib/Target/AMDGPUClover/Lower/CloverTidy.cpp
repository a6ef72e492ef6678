//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Small steps that bring a kernel into the form which LLVM's passes need.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "AMDGPUClover/Utils/CloverLargeFunctions.h"
#include "CloverLower.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::clover;

static Value *splitCast(BitCastInst &Cast) {
  Type *From = Cast.getSrcTy();
  Type *To = Cast.getDestTy();
  if (From->isVectorTy() == To->isVectorTy() &&
      countElements(From) == countElements(To))
    return nullptr;
  Builder B(&Cast);
  return B.fromBits(B.toBits(Cast.getOperand(0)), To);
}

PreservedAnalyses SplitVectorCastsPass::run(Function &F,
                                            FunctionAnalysisManager &) {
  foldConstants(F);
  replaceEach<BitCastInst>(F, splitCast);
  return preserveCFG();
}

PreservedAnalyses SplitBlocksPass::run(Function &F, FunctionAnalysisManager &) {
  return preserveUnless(splitLongBlocks(F, MaxLength));
}

PreservedAnalyses TidyPass::run(Function &F, FunctionAnalysisManager &) {
  foldConstants(F);
  bool LostBlocks = removeUnreachableBlocks(F);
  // The lanes of a vector may have had phis of their own beside it.
  for (BasicBlock &Block : F)
    EliminateDuplicatePHINodes(&Block);
  return LostBlocks ? PreservedAnalyses::none() : preserveCFG();
}

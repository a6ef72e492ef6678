//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The lanes of one wavefront run in step, so they have nothing to wait for.
/// The fence that comes with a barrier stays.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverAnnotations.h"
#include "AMDGPUClover/Utils/CloverInstructions.h"
#include "AMDGPUClover/Utils/CloverKernelRecords.h"
#include "CloverOptimize.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsR600.h"

using namespace llvm;
using namespace llvm::clover;

PreservedAnalyses DropBarriersPass::run(Function &F,
                                        FunctionAnalysisManager &) {
  // Mesa may give the first kind a larger group. The checker counts barriers.
  if (adaptsToGroupSize(F) || (getNeeds(F) & NeedsProbes) ||
      getGroupItems(F) > Target.waveSize())
    return PreservedAnalyses::all();
  SmallVector<IntrinsicInst *> Barriers =
      collect<IntrinsicInst>(F, [](IntrinsicInst &Call) {
        return Call.getIntrinsicID() == Intrinsic::r600_group_barrier;
      });
  for (IntrinsicInst *Barrier : Barriers)
    Barrier->eraseFromParent();
  return preserveCFG(!Barriers.empty());
}

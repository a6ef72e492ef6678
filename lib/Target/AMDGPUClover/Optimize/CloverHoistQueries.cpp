//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Tells the optimizer what is known of the ids and of a group's size.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Format/Container.h"
#include "AMDGPUClover/Utils/CloverInstructions.h"
#include "AMDGPUClover/Utils/CloverQueries.h"
#include "CloverOptimize.h"
#include "llvm/IR/ConstantRange.h"

using namespace llvm;
using namespace llvm::clover;

/// A required size is no bound, since Mesa does not enforce it.
static void bound(IntrinsicInst &Call, Query Asked) {
  auto Restrict = [&](unsigned First, unsigned Last) {
    Call.addRangeRetAttr({APInt(32, First), APInt(32, Last + 1)});
  };
  if (Asked.Kind == Query::LocalID)
    Restrict(0, MaxWorkGroupSize - 1);
  else if (Asked.Kind == Query::LocalSize)
    Restrict(1, MaxWorkGroupSize);
}

/// The global offset is among the implicit arguments.
static bool asksAboutLaunch(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && (Call->getIntrinsicID() == Intrinsic::r600_implicitarg_ptr ||
                  getQuery(Call));
}

PreservedAnalyses HoistQueriesPass::run(Function &F,
                                        FunctionAnalysisManager &) {
  // At the start, each global id is worked out once for all branches.
  BasicBlock::iterator Start = F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
  SmallPtrSet<const Value *, 16> Hoisted;
  auto IsPartOfId = [&](Instruction &I) {
    if (isa<LoadInst, GetElementPtrInst>(I))
      return Hoisted.contains(I.getOperand(0)) &&
             all_of(drop_begin(I.operands()), IsaPred<Constant>);
    return is_contained({Instruction::Add, Instruction::Mul}, I.getOpcode()) &&
           !I.hasPoisonGeneratingFlags() &&
           all_of(I.operands(), [&](Value *V) { return Hoisted.contains(V); });
  };
  for (Instruction *I : collect<Instruction>(F)) {
    if (!asksAboutLaunch(*I) && !IsPartOfId(*I))
      continue;
    Hoisted.insert(I);
    if (I == &*Start)
      ++Start;
    else
      I->moveBefore(Start);
    if (std::optional<Query> Asked = getQuery(I))
      bound(cast<IntrinsicInst>(*I), *Asked);
  }
  return preserveCFG(!Hoisted.empty());
}

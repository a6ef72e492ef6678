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

#include "CloverBuilder.h"
#include "CloverTransforms.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsR600.h"

using namespace llvm;
using namespace llvm::clover;

/// A required size is no bound, since Mesa does not enforce it.
static void bound(IntrinsicInst &Query) {
  auto Restrict = [&](unsigned First, unsigned Last) {
    Query.addRangeRetAttr({APInt(32, First), APInt(32, Last + 1)});
  };
  StringRef Name = getCalleeName(Query);
  if (Name.starts_with("llvm.r600.read.tidig"))
    Restrict(0, MaxWorkGroupSize - 1);
  else if (Name.starts_with("llvm.r600.read.local.size"))
    Restrict(1, MaxWorkGroupSize);
}

static bool isQuery(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && (Call->getIntrinsicID() == Intrinsic::r600_implicitarg_ptr ||
                  getCalleeName(*Call).starts_with("llvm.r600.read."));
}

void clover::describeWorkItems(Function &Kernel) {
  // At the start, each global id is worked out once for all branches.
  BasicBlock::iterator Start =
      Kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
  SmallPtrSet<const Value *, 16> Hoisted;
  auto IsPartOfId = [&](Instruction &I) {
    if (isa<LoadInst, GetElementPtrInst>(I))
      return Hoisted.contains(I.getOperand(0)) &&
             all_of(drop_begin(I.operands()), IsaPred<Constant>);
    return is_contained({Instruction::Add, Instruction::Mul}, I.getOpcode()) &&
           !I.hasPoisonGeneratingFlags() &&
           all_of(I.operands(), [&](Value *V) { return Hoisted.contains(V); });
  };
  for (Instruction *I : collect<Instruction>(Kernel)) {
    if (!isQuery(*I) && !IsPartOfId(*I))
      continue;
    Hoisted.insert(I);
    if (I == &*Start)
      ++Start;
    else
      I->moveBefore(Start);
  }
  for (IntrinsicInst *Query : collect<IntrinsicInst>(Kernel, isQuery))
    bound(*Query);
}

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

#include "AMDGPUClover/Transforms/CloverBuilder.h"
#include "AMDGPUClover/Transforms/CloverTransforms.h"
#include "CloverOptimizer.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsR600.h"

using namespace llvm;
using namespace llvm::clover;

static void bound(IntrinsicInst &Query,
                  const std::array<uint64_t, 3> &Required) {
  using namespace Intrinsic;
  static constexpr ID Ids[] = {r600_read_tidig_x, r600_read_tidig_y,
                               r600_read_tidig_z};
  static constexpr ID Sizes[] = {r600_read_local_size_x, r600_read_local_size_y,
                                 r600_read_local_size_z};
  for (auto [Id, Size, Exact] : zip(Ids, Sizes, Required)) {
    bool IsKnown = Exact != 0 && Exact <= MaxWorkGroupSize;
    unsigned Most = IsKnown ? Exact : MaxWorkGroupSize;
    auto Restrict = [&](unsigned First, unsigned End) {
      if (First + 1 == End)
        Query.replaceAllUsesWith(ConstantInt::get(Query.getType(), First));
      else
        Query.addRangeRetAttr({APInt(32, First), APInt(32, End)});
    };
    if (Query.getIntrinsicID() == Id)
      Restrict(0, Most);
    else if (Query.getIntrinsicID() == Size)
      Restrict(IsKnown ? Most : 1, Most + 1);
  }
}

static bool isQuery(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && (Call->getIntrinsicID() == Intrinsic::r600_implicitarg_ptr ||
                  getCalleeName(*Call).starts_with("llvm.r600.read."));
}

void clover::describeWorkItems(Function &Kernel) {
  std::array<uint64_t, 3> Required = getRequiredGroupSize(Kernel);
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
    bound(*Query, Required);
}

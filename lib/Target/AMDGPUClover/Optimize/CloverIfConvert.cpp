//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Has all lanes run both sides of a short branch, and select between the
/// results. A branch costs three clauses, and a select one slot. A branch with
/// an access to memory stays: no source shows a predicated one.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "CloverOptimize.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::clover;

/// About four bundles.
constexpr unsigned MaxSlots = 16;

static unsigned countSlots(const Instruction &I) {
  if (isa<ExtractValueInst, BitCastInst, FreezeInst, BranchInst, IntToPtrInst,
          PtrToIntInst>(I))
    return 0;
  if (I.isIntDivRem() || I.getOpcode() == Instruction::Mul)
    return I.getType()->getScalarSizeInBits() > 32 ? MaxSlots + 1 : 4;
  if (std::optional<Operation> Op = getOperation(I))
    return Op->Op == Opcode::ReadParameter             ? 0
           : Op->getUnit() != Unit::ALU || Op->Touches ? MaxSlots + 1
           : Op->has(OpcodeInfo::Double)               ? 4
                                                       : 1;
  bool IsWide = any_of(I.operands(), [](const Use &U) {
    return U->getType()->getScalarSizeInBits() > 32;
  });
  return IsWide || I.getType()->getScalarSizeInBits() > 32 ? 4 : 1;
}

/// Returns where \p Side leads, if only \p From leads there and any lane may
/// run it. Otherwise that is \p Side itself.
static BasicBlock *lookPast(BasicBlock *Side, BasicBlock *From,
                            unsigned &Slots) {
  if (Side->getSinglePredecessor() != From || !Side->getSingleSuccessor() ||
      !isa<BranchInst>(Side->getTerminator()))
    return Side;
  unsigned Own = 0;
  for (Instruction &I : drop_end(*Side)) {
    Own += countSlots(I);
    if (Own > MaxSlots ||
        !(getOperation(I) || isSafeToSpeculativelyExecute(&I)))
      return Side;
  }
  Slots += Own;
  return Side->getSingleSuccessor();
}

/// Adds the blocks that it removes to \p Gone.
static bool flatten(BasicBlock &Head, SmallPtrSetImpl<BasicBlock *> &Gone) {
  auto *Branch = dyn_cast<BranchInst>(Head.getTerminator());
  if (!Branch || Branch->isUnconditional())
    return false;
  std::array Sides = {Branch->getSuccessor(0), Branch->getSuccessor(1)};
  unsigned Slots = 0;
  BasicBlock *Join = lookPast(Sides[0], &Head, Slots);
  if (Sides[0] == Sides[1] || Join != lookPast(Sides[1], &Head, Slots) ||
      Join == &Head)
    return false;
  replace(Sides, Join, &Head);
  for (PHINode &Phi : Join->phis()) {
    Slots += Phi.getIncomingValueForBlock(Sides[0]) !=
             Phi.getIncomingValueForBlock(Sides[1]);
    if (Slots > MaxSlots || Phi.getType()->isAggregateType())
      return false;
  }
  if (Slots > MaxSlots)
    return false;

  for (BasicBlock *Side : Sides)
    if (Side != &Head)
      for (Instruction &I : make_early_inc_range(drop_end(*Side))) {
        I.dropUBImplyingAttrsAndMetadata();
        I.moveBefore(Branch->getIterator());
      }
  Builder B(Branch);
  for (PHINode &Phi : Join->phis()) {
    Value *Chosen = B.CreateSelect(Branch->getCondition(),
                                   Phi.getIncomingValueForBlock(Sides[0]),
                                   Phi.getIncomingValueForBlock(Sides[1]));
    Phi.removeIncomingValueIf(
        [&](unsigned N) {
          return is_contained(Sides, Phi.getIncomingBlock(N));
        },
        /*DeletePHIIfEmpty=*/false);
    Phi.addIncoming(Chosen, &Head);
  }
  B.CreateBr(Join);
  Branch->eraseFromParent();
  for (BasicBlock *Side : Sides)
    if (Side != &Head) {
      Gone.insert(Side);
      Side->eraseFromParent();
    }
  // A branch around this one may be short too.
  if (Join->size() <= 2 * MaxSlots && MergeBlockIntoPredecessor(Join))
    Gone.insert(Join);
  return true;
}

PreservedAnalyses IfConvertPass::run(Function &F, FunctionAnalysisManager &) {
  SmallPtrSet<BasicBlock *, 16> Gone;
  bool Changed = false;
  for (BasicBlock *Block : to_vector(post_order(&F)))
    if (!Gone.contains(Block))
      Changed |= flatten(*Block, Gone);
  return preserveUnless(Changed);
}

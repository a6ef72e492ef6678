//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Finds, follows and replaces instructions.
//
//===----------------------------------------------------------------------===//

#include "CloverInstructions.h"
#include "CloverBuilder.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::clover;

void clover::replaceAndErase(Instruction &I, Value *With) {
  if (With)
    I.replaceAllUsesWith(With);
  I.eraseFromParent();
}

SmallVector<const Value *> clover::getObjects(const Value *Pointer) {
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Pointer, Objects, nullptr, /*MaxLookup=*/0);
  return Objects;
}

SmallVector<Value *, 2> clover::getAlternatives(Value *V) {
  SmallSetVector<Value *, 8> Seen;
  Seen.insert(V);
  SmallVector<Value *, 2> Found;
  for (size_t N = 0; N != Seen.size(); ++N) {
    auto *I = dyn_cast<Instruction>(Seen[N]);
    if (isa_and_present<SelectInst, PHINode, FreezeInst>(I))
      Seen.insert(I->op_begin() + isa<SelectInst>(I), I->op_end());
    else if (!isa<UndefValue>(Seen[N]))
      Found.push_back(Seen[N]);
  }
  return Found;
}

Instruction *clover::duplicateUnder(Instruction &I, Value *Condition) {
  Instruction *Then = nullptr;
  Instruction *Else = nullptr;
  SplitBlockAndInsertIfThenElse(Condition, &I, &Then, &Else);
  Instruction *Copy = I.clone();
  Copy->insertBefore(Then);
  if (!I.getType()->isVoidTy()) {
    PHINode *Either = PHINode::Create(I.getType(), 2, "", I.getIterator());
    I.replaceAllUsesWith(Either);
    Either->addIncoming(Copy, Then->getParent());
    Either->addIncoming(&I, Else->getParent());
  }
  I.moveBefore(Else);
  return Copy;
}

SmallVector<CallBase *, 1> clover::specializeArgument(CallBase &Call,
                                                      unsigned N) {
  Value *Chosen = Call.getArgOperand(N);
  SmallVector<Value *, 2> Alternatives = getAlternatives(Chosen);
  if (Alternatives.empty() || any_of(Alternatives, IsaPred<Instruction>))
    return {&Call};
  SmallVector<CallBase *, 1> Parts;
  for (Value *Alternative : Alternatives) {
    Instruction *Part =
        Alternative == Alternatives.back()
            ? &Call
            : duplicateUnder(Call,
                             Builder(&Call).CreateICmpEQ(Chosen, Alternative));
    Parts.push_back(cast<CallBase>(Part));
    Parts.back()->setArgOperand(N, Alternative);
  }
  return Parts;
}

void clover::foldConstants(Function &F) {
  for (Instruction &I : instructions(F))
    for (Use &Operand : I.operands())
      if (isa<ConstantExpr, ConstantVector>(Operand))
        Operand =
            ConstantFoldConstant(cast<Constant>(Operand), F.getDataLayout());
}

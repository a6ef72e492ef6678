//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Half of a division depends on the divisor alone. Where a loop does not
/// change that, this half goes before the loop.
//
//===----------------------------------------------------------------------===//

#include "CloverBuilder.h"
#include "CloverTransforms.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;
using namespace llvm::clover;

static Value *apply(Builder &B, Opcode Op, ArrayRef<Value *> Sources) {
  return B.createOperation({Op}, Sources, 1)[0];
}

/// Returns a little less than 2^32 / \p Y, as CloverReciprocal in
/// CloverInstructions.td and one step of Newton's method give it.
static Value *invert(Builder &B, Value *Y) {
  constexpr uint32_t AlmostTwoToThe32 = 0x4F7FFFF8;
  Value *Real = apply(B, Opcode::Recip, apply(B, Opcode::UIntToFloat, Y));
  Value *Rough =
      apply(B, Opcode::FloatToUInt,
            apply(B, Opcode::Mul, {Real, B.getInt32(AlmostTwoToThe32)}));
  Value *Error = B.CreateMul(B.CreateNeg(Y), Rough);
  return B.CreateAdd(Rough, apply(B, Opcode::MulHiUInt, {Rough, Error}));
}

static Value *changeSign(Builder &B, Value *X, Value *Sign) {
  return B.CreateSub(B.CreateXor(X, Sign), Sign);
}

static void expand(BinaryOperator &I, Instruction *BeforeLoop) {
  bool IsSigned =
      is_contained({Instruction::SDiv, Instruction::SRem}, I.getOpcode());
  auto GetSign = [&](Builder &B, Value *V) {
    return IsSigned ? B.CreateAShr(V, 31) : B.getInt32(0);
  };
  Builder Early(BeforeLoop);
  Value *SignY = GetSign(Early, I.getOperand(1));
  Value *Y = changeSign(Early, I.getOperand(1), SignY);
  Value *Inverse = invert(Early, Y);

  Builder B(&I);
  Value *SignX = GetSign(B, I.getOperand(0));
  Value *X = changeSign(B, I.getOperand(0), SignX);
  Value *Quotient = apply(B, Opcode::MulHiUInt, {X, Inverse});
  Value *Rest = B.CreateSub(X, B.CreateMul(Quotient, Y));
  // The quotient is at most two too small.
  for (unsigned Step = 0; Step != 2; ++Step) {
    Quotient = B.CreateSub(Quotient, apply(B, Opcode::SetGEUInt, {Rest, Y}));
    Rest = apply(B, Opcode::MinUInt, {Rest, B.CreateSub(Rest, Y)});
  }
  replaceAndErase(
      I, is_contained({Instruction::SDiv, Instruction::UDiv}, I.getOpcode())
             ? changeSign(B, Quotient, B.CreateXor(SignX, SignY))
             : changeSign(B, Rest, SignX));
}

void clover::hoistReciprocals(Function &F, FunctionAnalysisManager &FAM) {
  for (BinaryOperator *I : collect<BinaryOperator>(F, [](BinaryOperator &I) {
         return I.isIntDivRem() && I.getType()->isIntegerTy(32) &&
                !isa<Constant>(I.getOperand(1));
       })) {
    BasicBlock *Before = nullptr;
    for (Loop *L = FAM.getResult<LoopAnalysis>(F).getLoopFor(I->getParent());
         L && L->getLoopPreheader() && L->isLoopInvariant(I->getOperand(1));
         L = L->getParentLoop())
      Before = L->getLoopPreheader();
    if (Before)
      expand(*I, Before->getTerminator());
  }
}

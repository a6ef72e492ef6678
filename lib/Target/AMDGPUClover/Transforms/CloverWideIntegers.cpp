//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Lowers the operations on integers of over 64 bits that the selector would
/// leave to the stack or to a library. In OpenCL C, long long has 128.
//
//===----------------------------------------------------------------------===//

#include "CloverBuilder.h"
#include "CloverTransforms.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/IntegerDivision.h"

using namespace llvm;
using namespace llvm::clover;

static bool isWide(const Value *V) {
  return V->getType()->isIntegerTy() && V->getType()->getIntegerBitWidth() > 64;
}

/// One constant shift for each bit of \p Amount, which is below the width.
static Value *shiftInSteps(Builder &B, Instruction::BinaryOps Kind, Value *X,
                           Value *Amount) {
  Amount = B.CreateZExtOrTrunc(Amount, B.getInt32Ty());
  for (unsigned Step = 1; Step < X->getType()->getIntegerBitWidth(); Step *= 2)
    X = B.CreateSelect(
        B.CreateIsNotNull(B.CreateAnd(Amount, Step)),
        B.CreateBinOp(Kind, X, ConstantInt::get(X->getType(), Step)), X);
  return X;
}

static Value *lowerFunnelShift(Builder &B, IntrinsicInst &I) {
  unsigned Width = I.getType()->getIntegerBitWidth();
  Type *Both = B.getIntNTy(2 * Width);
  Value *Joined =
      B.CreateOr(B.CreateShl(B.CreateZExt(I.getOperand(0), Both), Width),
                 B.CreateZExt(I.getOperand(1), Both));
  Value *Amount = isPowerOf2_32(Width)
                      ? B.CreateAnd(I.getOperand(2), Width - 1)
                      : B.CreateURem(I.getOperand(2), B.getIntN(Width, Width));
  if (I.getIntrinsicID() == Intrinsic::fshl)
    Amount = B.CreateSub(B.getIntN(Width, Width), Amount);
  return B.CreateTrunc(shiftInSteps(B, Instruction::LShr, Joined, Amount),
                       I.getType());
}

static Value *negateIf(Builder &B, Value *Condition, Value *X) {
  return B.CreateSelect(Condition, B.CreateNeg(X), X);
}

/// Converts the leading 64 bits, with the last one set if any after it is. That
/// rounds as the whole would.
static Value *lowerToFloat(Builder &B, CastInst &I) {
  Value *X = I.getOperand(0);
  Value *IsNegative = isa<SIToFPInst>(I) ? B.CreateIsNeg(X) : B.getFalse();
  X = negateIf(B, IsNegative, X);
  Value *Zeros = B.CreateBinaryIntrinsic(Intrinsic::ctlz, X, B.getFalse());
  Value *Excess = B.CreateBinaryIntrinsic(
      Intrinsic::usub_sat, B.getInt32(X->getType()->getIntegerBitWidth() - 64),
      B.CreateTrunc(Zeros, B.getInt32Ty()));
  Value *Leading = shiftInSteps(B, Instruction::LShr, X, Excess);
  Value *IsInexact =
      B.CreateICmpNE(shiftInSteps(B, Instruction::Shl, Leading, Excess), X);
  Type *Float = I.getType()->isDoubleTy() ? I.getType() : B.getFloatTy();
  Value *Magnitude = B.CreateLdexp(
      B.CreateUIToFP(B.CreateOr(B.CreateTrunc(Leading, B.getInt64Ty()),
                                B.CreateZExt(IsInexact, B.getInt64Ty())),
                     Float),
      Excess);
  return B.CreateFPTrunc(
      B.CreateSelect(IsNegative, B.CreateFNeg(Magnitude), Magnitude),
      I.getType());
}

static Value *lowerFromFloat(Builder &B, CastInst &I) {
  const fltSemantics &Format = I.getSrcTy()->getFltSemantics();
  unsigned Fraction = APFloat::semanticsPrecision(Format) - 1;
  unsigned Size = APFloat::semanticsSizeInBits(Format);
  Value *Raw = B.CreateBitCast(I.getOperand(0), B.getIntNTy(Size));
  Value *Exponent = B.CreateSub(
      B.CreateZExtOrTrunc(B.CreateLShr(B.CreateShl(Raw, 1), Fraction + 1),
                          B.getInt32Ty()),
      B.getInt32(APFloat::semanticsMaxExponent(Format)));
  APInt One = APInt::getOneBitSet(Size, Fraction);
  Value *Digits =
      B.CreateZExt(B.CreateOr(B.CreateAnd(Raw, One - 1), One),
                   B.getIntNTy(I.getType()->getIntegerBitWidth() + 64));
  Value *Magnitude = B.CreateTrunc(
      B.CreateLShr(shiftInSteps(B, Instruction::Shl, Digits, Exponent),
                   Fraction),
      I.getType());
  return B.CreateSelect(B.CreateIsNeg(Exponent),
                        Constant::getNullValue(I.getType()),
                        negateIf(B, B.CreateIsNeg(Raw), Magnitude));
}

/// Returns null to keep \p I.
static Value *lower(Instruction &I) {
  Builder B(&I);
  if (I.isShift() && !isa<Constant>(I.getOperand(1)))
    return shiftInSteps(B, cast<BinaryOperator>(I).getOpcode(), I.getOperand(0),
                        I.getOperand(1));
  if (isa<SIToFPInst, UIToFPInst>(I))
    return lowerToFloat(B, cast<CastInst>(I));
  if (isa<FPToSIInst, FPToUIInst>(I))
    return lowerFromFloat(B, cast<CastInst>(I));
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && is_contained({Intrinsic::fshl, Intrinsic::fshr},
                              Call->getIntrinsicID())
             ? lowerFunnelShift(B, *Call)
             : nullptr;
}

void clover::lowerWideIntegers(Function &F) {
  auto CollectWide = [&] {
    return collect<Instruction>(F, [](Instruction &I) {
      return isWide(&I) || (isa<CastInst>(I) && isWide(I.getOperand(0)));
    });
  };
  // A division leaves shifts behind, and a funnel shift may leave a division.
  for (bool Changed = true; std::exchange(Changed, false);)
    for (Instruction *I : CollectWide()) {
      if (I->isIntDivRem()) {
        auto *Division = cast<BinaryOperator>(I);
        Changed |= is_contained({Instruction::SDiv, Instruction::UDiv},
                                Division->getOpcode())
                       ? expandDivision(Division)
                       : expandRemainder(Division);
      } else if (Value *Replacement = lower(*I)) {
        replaceAndErase(*I, Replacement);
        Changed = true;
      }
    }
}

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Divides by a constant as Granlund and Montgomery do: it takes the upper half
/// of a product with the scaled inverse, which LLVM's Support library finds.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "CloverDivision.h"
#include "CloverLower.h"
#include "llvm/Support/DivisionByConstantInfo.h"

using namespace llvm;
using namespace llvm::clover;

static Value *divideUnsigned(Builder &B, Value *X, const APInt &Divisor) {
  unsigned Zeros =
      computeKnownBits(X, B.getDataLayout()).countMinLeadingZeros();
  auto Inverse = UnsignedDivisionByConstantInfo::get(
      Divisor, std::min(Zeros, Divisor.countl_zero()));
  Value *Quotient =
      B.createMulHigh(B.CreateLShr(X, Inverse.PreShift),
                      B.getInt(Inverse.Magic), /*IsSigned=*/false);
  // The inverse has one more bit, so this is the mean with the dividend.
  if (Inverse.IsAdd)
    Quotient = B.CreateAdd(B.CreateLShr(B.CreateSub(X, Quotient), 1), Quotient);
  return B.CreateLShr(Quotient, Inverse.PostShift);
}

static Value *divideSigned(Builder &B, Value *X, const APInt &Divisor) {
  auto Inverse = SignedDivisionByConstantInfo::get(Divisor);
  Value *Quotient =
      B.createMulHigh(X, B.getInt(Inverse.Magic), /*IsSigned=*/true);
  // The inverse has overflowed into its sign.
  if (Divisor.isNegative() != Inverse.Magic.isNegative())
    Quotient = Divisor.isNegative() ? B.CreateSub(Quotient, X)
                                    : B.CreateAdd(Quotient, X);
  Quotient = B.CreateAShr(Quotient, Inverse.ShiftAmount);
  // That has rounded down, and not toward zero.
  return B.CreateAdd(Quotient,
                     B.CreateLShr(Quotient, Divisor.getBitWidth() - 1));
}

static Value *divideByPowerOfTwo(Builder &B, const Division &D,
                                 const APInt &Divisor) {
  Value *X = D.Dividend;
  unsigned Shift = Divisor.countr_zero();
  if (!D.IsSigned)
    return D.IsRemainder ? B.CreateAnd(X, Divisor - 1) : B.CreateLShr(X, Shift);

  // With all the dropped bits added, a negative number rounds toward zero.
  APInt Dropped = APInt::getLowBitsSet(Divisor.getBitWidth(), Shift);
  Value *Sign = B.CreateAShr(X, Divisor.getBitWidth() - 1);
  Value *Biased = B.CreateAdd(X, B.CreateAnd(Sign, Dropped));
  if (D.IsRemainder)
    return B.CreateSub(X, B.CreateAnd(Biased, ~Dropped));
  Value *Quotient = B.CreateAShr(Biased, Shift);
  return Divisor.isNegative() ? B.CreateNeg(Quotient) : Quotient;
}

static Value *lowerDivision(BinaryOperator &I) {
  auto *Known = dyn_cast<ConstantInt>(I.getOperand(1));
  if (!I.isIntDivRem() || !Known || Known->isZero() ||
      !I.getType()->isIntegerTy())
    return nullptr;
  Builder B(&I);
  Division D(I);
  APInt Divisor = Known->getValue();
  if ((D.IsSigned ? Divisor.abs() : Divisor).isPowerOf2())
    return divideByPowerOfTwo(B, D, Divisor);

  // The whole product of 16 bits is one dword.
  unsigned Width = D.Width <= 16 ? 16 : alignTo(D.Width, 32);
  Value *X = B.CreateIntCast(D.Dividend, B.getIntNTy(Width), D.IsSigned);
  Divisor =
      D.IsSigned ? Divisor.sextOrTrunc(Width) : Divisor.zextOrTrunc(Width);
  Value *Result =
      D.IsSigned ? divideSigned(B, X, Divisor) : divideUnsigned(B, X, Divisor);
  if (D.IsRemainder)
    Result = B.CreateSub(X, B.CreateMul(Result, B.getInt(Divisor)));
  return B.CreateIntCast(Result, I.getType(), D.IsSigned);
}

PreservedAnalyses LowerConstantDivisionsPass::run(Function &F,
                                                  FunctionAnalysisManager &) {
  return preserveCFG(replaceEach<BinaryOperator>(F, lowerDivision));
}

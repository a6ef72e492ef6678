//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Divides integers with the reciprocal of a float. The quotient is estimated
/// from below, and then corrected.
///
/// No source says how the chip rounds a reciprocal or a conversion, so each
/// bound here allows an error of one ulp, either way, in every step.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "CloverDivision.h"
#include "CloverLower.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Transforms/Utils/IntegerDivision.h"

using namespace llvm;
using namespace llvm::clover;

/// Up to here, a quotient of floats is less than one divisor's worth too large.
constexpr unsigned MaxFloatWidth = 22;

namespace {

struct SignAndMagnitude {
  /// All ones or zero.
  Value *Sign;
  Value *Magnitude;
};

struct Estimate {
  Value *Quotient;
  /// By how much it may be too small.
  unsigned MaxError;
};

} // namespace

static Constant *getFloat(Builder &B, double Number) {
  return ConstantFP::get(B.getFloatTy(), Number);
}

static Value *changeSign(Builder &B, Value *X, Value *Sign) {
  return B.CreateSub(B.CreateXor(X, Sign), Sign);
}

static SignAndMagnitude takeSign(Builder &B, Value *X, unsigned Width,
                                 bool IsSigned) {
  X = B.CreateIntCast(X, B.getIntNTy(Width), IsSigned);
  Value *Sign = IsSigned ? B.CreateAShr(X, Width - 1) : B.getIntN(Width, 0);
  return {Sign, changeSign(B, X, Sign)};
}

static Value *createReciprocal(Builder &B, Value *Dword) {
  return B.createALU(Opcode::Recip, B.createALU(Opcode::UIntToFloat, Dword));
}

/// Returns 2^32 / \p Y, less up to 2^-20 of it.
static Value *invertRoughly32(Builder &B, Value *Y) {
  Value *Reciprocal = createReciprocal(B, Y);
  return B.createALU(
      Opcode::FloatToUInt,
      B.createALU(Opcode::Mul, {Reciprocal, getFloat(B, 0x1p32 - 0x1p11)}));
}

/// Returns 2^64 / \p Y, less up to 2^-19 of it.
static Value *invertRoughly64(Builder &B, Value *Y) {
  Bits Dwords = B.toDwords(Y);
  Value *Low = B.createALU(Opcode::UIntToFloat, Dwords[0]);
  Value *High = B.createALU(Opcode::UIntToFloat, Dwords[1]);
  Value *Real = B.createALU(Opcode::MulAdd, {High, getFloat(B, 0x1p32), Low});
  Value *Inverse = B.createALU(Opcode::Mul, {B.createALU(Opcode::Recip, Real),
                                             getFloat(B, 0x1p64 - 0x1p44)});
  High = B.createALU(Opcode::Trunc,
                     B.createALU(Opcode::Mul, {Inverse, getFloat(B, 0x1p-32)}));
  Low = B.createALU(Opcode::MulAdd, {High, getFloat(B, -0x1p32), Inverse});
  Dwords = {B.createALU(Opcode::FloatToUInt, Low),
            B.createALU(Opcode::FloatToUInt, High)};
  return B.fromBits(Dwords, Y->getType());
}

/// Returns 2^N / \p Y, less under two. Each step of Newton's method squares the
/// relative error, and stays below the true value.
static Value *invert(Builder &B, Value *Y) {
  bool IsLong = Y->getType()->isIntegerTy(64);
  Value *Inverse = IsLong ? invertRoughly64(B, Y) : invertRoughly32(B, Y);
  Value *MinusY = B.CreateNeg(Y);
  for (unsigned Steps = IsLong ? 2 : 1; Steps != 0; --Steps) {
    Value *Error = B.CreateMul(MinusY, Inverse);
    Inverse = B.CreateAdd(Inverse,
                          B.createMulHigh(Inverse, Error, /*IsSigned=*/false));
  }
  return Inverse;
}

/// \p Early takes what depends on \p Y alone.
static Estimate estimate(Builder &Early, Builder &B, Value *X, Value *Y,
                         unsigned Width) {
  if (Width > MaxFloatWidth)
    return {B.createMulHigh(X, invert(Early, Y), /*IsSigned=*/false), 2};
  Value *Reciprocal = createReciprocal(Early, Y);
  Value *Real = B.createALU(Opcode::Mul,
                            {B.createALU(Opcode::UIntToFloat, X), Reciprocal});
  return {withRange(B.createALU(Opcode::FloatToUInt, Real),
                    getRangeUpTo(maxUIntN(Width))),
          1};
}

static void correct(Builder &B, Value *&Quotient, Value *&Rest, Value *Y) {
  Value *Less = B.CreateSub(Rest, Y);
  if (Y->getType()->isIntegerTy(32)) {
    Quotient = B.CreateSub(Quotient, B.createALU(Opcode::SetGEUInt, {Rest, Y}));
    Rest = B.createALU(Opcode::MinUInt, {Rest, Less});
    return;
  }
  Value *Fits = B.CreateICmpUGE(Rest, Y);
  Quotient = B.CreateAdd(Quotient, B.CreateZExt(Fits, Y->getType()));
  Rest = B.CreateSelect(Fits, Less, Rest);
}

/// Before the outermost loop that does not change the divisor.
static Instruction *findHoistingPoint(BinaryOperator &I,
                                      const LoopInfo &Loops) {
  Instruction *Before = &I;
  for (Loop *L = Loops.getLoopFor(I.getParent());
       L && L->getLoopPreheader() && L->isLoopInvariant(I.getOperand(1));
       L = L->getParentLoop())
    Before = L->getLoopPreheader()->getTerminator();
  return Before;
}

static Value *divide(BinaryOperator &I, const Division &D,
                     const LoopInfo &Loops) {
  unsigned Width = D.Width <= 32 ? 32 : 64;
  // A long inverse would hold registers for what clover-bypass-divisions skips.
  Builder Early(Width == 32 ? findHoistingPoint(I, Loops) : &I);
  auto [SignY, Y] = takeSign(Early, D.Divisor, Width, D.IsSigned);
  Builder B(&I);
  auto [SignX, X] = takeSign(B, D.Dividend, Width, D.IsSigned);

  auto [Quotient, MaxError] = estimate(Early, B, X, Y, D.Width);
  Value *Rest = B.CreateSub(X, B.CreateMul(Quotient, Y));
  for (; MaxError != 0; --MaxError)
    correct(B, Quotient, Rest, Y);

  // The least number over -1 fits only the original type.
  Value *Magnitude =
      B.CreateZExtOrTrunc(D.IsRemainder ? Rest : Quotient, I.getType());
  Value *Sign = D.IsRemainder ? SignX : B.CreateXor(SignX, SignY);
  return changeSign(B, Magnitude, B.CreateSExtOrTrunc(Sign, I.getType()));
}

PreservedAnalyses LowerDivisionsPass::run(Function &F,
                                          FunctionAnalysisManager &FAM) {
  SmallVector<BinaryOperator *> Found =
      collect<BinaryOperator>(F, [](BinaryOperator &I) {
        return I.isIntDivRem() && I.getType()->isIntegerTy();
      });
  // Less is known of a lowered result, so the later ones come first.
  SmallVector<std::pair<BinaryOperator *, bool>> TooWide;
  for (BinaryOperator *I : reverse(Found)) {
    Division D(*I);
    if (D.Width > 64)
      TooWide.emplace_back(I, D.IsRemainder);
    else
      replaceAndErase(*I, divide(*I, D, FAM.getResult<LoopAnalysis>(F)));
  }
  // These take a loop over the bits.
  for (auto [I, IsRemainder] : TooWide) {
    if (IsRemainder)
      expandRemainder(I);
    else
      expandDivision(I);
  }
  return TooWide.empty() ? preserveCFG(!Found.empty())
                         : PreservedAnalyses::none();
}

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Builds the division of floats from the chip's reciprocal, which is good to
/// one ulp.
//
//===----------------------------------------------------------------------===//

#include "CloverFloatDivision.h"
#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include <cmath>

using namespace llvm;
using namespace llvm::clover;

static Constant *getFloat(Builder &B, double Number) {
  return ConstantFP::get(B.getFloatTy(), Number);
}

static Value *createReciprocal(Builder &B, Value *Divisor) {
  return B.CreateFDiv(getFloat(B, 1), Divisor);
}

/// The reciprocal of a number over 2^126 is flushed to zero.
static bool hasNormalReciprocal(const APFloat &Divisor) {
  return Divisor.isNormal() && ilogb(Divisor) < 126;
}

/// Whether a product with the rounded reciprocal is off by under half an ulp
/// before it is rounded, so that it hits each quotient that a float can hold.
static bool hasCloseReciprocal(float Divisor) {
  float Reciprocal = 1 / Divisor;
  return std::abs((double(Reciprocal) * Divisor) - 1) <= 0x1p-25;
}

static Value *divideByAnyNumber(Builder &B, Value *Dividend, Value *Divisor) {
  Value *Magnitude = B.CreateUnaryIntrinsic(Intrinsic::fabs, Divisor);
  Value *IsHuge = B.CreateFCmpOGT(Magnitude, getFloat(B, 0x1p96));
  Value *Scale = B.CreateSelect(IsHuge, getFloat(B, 0x1p-32), getFloat(B, 1));
  Value *Reciprocal = createReciprocal(B, B.CreateFMul(Divisor, Scale));
  return B.CreateFMul(B.CreateFMul(Dividend, Reciprocal), Scale);
}

/// Programs take the floor of a quotient, so 3 / 3 must not be 0.99999994.
/// Below 2^21 the estimate is within a half of the true quotient, and so rounds
/// to it if that is whole. Any other number that gives the dividend back is
/// within one ulp.
static Value *snapToWhole(Builder &B, Value *Estimate, Value *Dividend,
                          Value *Divisor) {
  Value *Whole = B.CreateUnaryIntrinsic(Intrinsic::roundeven, Estimate);
  Value *Divides = B.CreateFCmpOEQ(B.CreateFMul(Whole, Divisor), Dividend);
  return B.CreateSelect(Divides, Whole, Estimate);
}

Value *clover::expandFloatDivision(BinaryOperator &Division) {
  using namespace PatternMatch;
  Value *Dividend = Division.getOperand(0);
  Value *Divisor = Division.getOperand(1);
  if (Division.hasAllowReciprocal() || Division.hasApproxFunc() ||
      match(Dividend, m_FPOne()))
    return nullptr;

  Builder B(&Division);
  const APFloat *Known = nullptr;
  if (!match(Divisor, m_APFloat(Known)) || !hasNormalReciprocal(*Known))
    return snapToWhole(B, divideByAnyNumber(B, Dividend, Divisor), Dividend,
                       Divisor);
  Value *Product = B.CreateFMul(Dividend, createReciprocal(B, Divisor));
  if (hasCloseReciprocal(Known->convertToFloat()))
    return Product;
  return snapToWhole(B, Product, Dividend, Divisor);
}

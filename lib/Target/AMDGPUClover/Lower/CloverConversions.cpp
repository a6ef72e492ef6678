//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The chip converts only between dwords and floats, and the built-ins between
/// doubles and 64 bits. In OpenCL C, long long has 128.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "CloverLower.h"
#include <cmath>

using namespace llvm;
using namespace llvm::clover;

/// The widest integer that needs no more work here.
static unsigned getDirectWidth(Type *Real) {
  return Real->isDoubleTy() ? 64 : 32;
}

static Value *negateIf(Builder &B, Value *Condition, Value *X) {
  return B.CreateSelect(Condition, B.CreateNeg(X), X);
}

/// \p Exponent is a dword from 0 to \p Max.
static Value *createPowerOfTwo(Builder &B, Type *Real, Value *Exponent,
                               unsigned Max) {
  const fltSemantics &Format = Real->getFltSemantics();
  unsigned Bias = APFloat::semanticsMaxExponent(Format);
  if (Max > Bias)
    Exponent =
        B.CreateBinaryIntrinsic(Intrinsic::umin, Exponent, B.getInt32(Bias));
  Value *Field = B.CreateZExt(B.CreateAdd(Exponent, B.getInt32(Bias)),
                              B.getIntNTy(Real->getScalarSizeInBits()));
  return B.CreateBitCast(
      B.CreateShl(Field, APFloat::semanticsPrecision(Format) - 1), Real);
}

/// Converts the leading bits, with the last one set if any after it is. That
/// rounds as the whole would.
static Value *convertMagnitude(Builder &B, Value *X, Type *Real) {
  unsigned Kept = getDirectWidth(Real);
  unsigned Excess = X->getType()->getIntegerBitWidth() - Kept;
  Value *Upper = B.CreateTrunc(B.CreateLShr(X, Kept), B.getIntNTy(Excess));
  Value *Zeros = B.CreateBinaryIntrinsic(Intrinsic::ctlz, Upper, B.getFalse());
  Value *Shifted = B.CreateShl(X, B.CreateZExt(Zeros, X->getType()));

  Value *Leading =
      B.CreateTrunc(B.CreateLShr(Shifted, Excess), B.getIntNTy(Kept));
  Value *IsInexact =
      B.CreateIsNotNull(B.CreateTrunc(Shifted, B.getIntNTy(Excess)));
  Leading = B.CreateOr(Leading, B.CreateZExt(IsInexact, Leading->getType()));

  Value *Dropped = B.CreateSub(B.getInt32(Excess),
                               B.CreateZExtOrTrunc(Zeros, B.getInt32Ty()));
  Value *Rounded = B.CreateUIToFP(Leading, Real);
  return B.CreateFMul(Rounded, createPowerOfTwo(B, Real, Dropped, Excess));
}

static Value *lowerToReal(Builder &B, CastInst &I, Type *Real) {
  Value *X = I.getOperand(0);
  bool IsSigned = isa<SIToFPInst>(I);
  if (X->getType()->getIntegerBitWidth() <= 32)
    return B.CreateCast(I.getOpcode(),
                        B.CreateIntCast(X, B.getInt32Ty(), IsSigned), Real);
  if (!IsSigned)
    return convertMagnitude(B, X, Real);
  Value *IsNegative = B.CreateIsNeg(X);
  Value *Magnitude = convertMagnitude(B, negateIf(B, IsNegative, X), Real);
  return B.CreateSelect(IsNegative, B.CreateFNeg(Magnitude), Magnitude);
}

/// Takes off one dword after the other, from the top. Each step is exact.
static Value *truncateMagnitude(Builder &B, Value *X, Type *Integer) {
  Type *Real = X->getType();
  unsigned Width = std::min<unsigned>(
      Integer->getIntegerBitWidth(),
      APFloat::semanticsMaxExponent(Real->getFltSemantics()));
  auto Scale = [&](Value *V, int Exponent) {
    return B.CreateFMul(V, ConstantFP::get(Real, std::ldexp(1.0, Exponent)));
  };
  Bits Dwords(divideCeil(Width, 32));
  for (int N = Dwords.size() - 1; N != 0; --N) {
    Value *Digit = B.CreateUnaryIntrinsic(Intrinsic::trunc, Scale(X, -32 * N));
    Dwords[N] = B.CreateFPToUI(Digit, B.getInt32Ty());
    X = B.CreateFSub(X, Scale(Digit, 32 * N));
  }
  Dwords[0] = B.CreateFPToUI(X, B.getInt32Ty());
  return B.fromBits(Dwords, Integer);
}

static Value *lowerToInteger(Builder &B, CastInst &I, Type *Real) {
  Value *X = B.CreateFPExt(I.getOperand(0), Real);
  Type *Integer = I.getDestTy();
  if (Integer->getIntegerBitWidth() == 32)
    return B.CreateCast(I.getOpcode(), X, Integer);
  // The signed conversion can go in more slots.
  if (Integer->getIntegerBitWidth() < 32)
    return B.CreateTrunc(B.CreateFPToSI(X, B.getInt32Ty()), Integer);
  // A number above -1 gives zero, also without a sign.
  Value *Magnitude =
      truncateMagnitude(B, B.CreateUnaryIntrinsic(Intrinsic::fabs, X), Integer);
  if (isa<FPToUIInst>(I))
    return Magnitude;
  Value *IsNegative = B.CreateFCmpOLT(X, ConstantFP::getZero(Real));
  return negateIf(B, IsNegative, Magnitude);
}

static Value *lowerConversion(CastInst &I) {
  bool ToReal = isa<SIToFPInst, UIToFPInst>(I);
  if ((!ToReal && !isa<FPToSIInst, FPToUIInst>(I)) || I.getType()->isVectorTy())
    return nullptr;
  Type *Real = ToReal ? I.getDestTy() : I.getSrcTy();
  unsigned Width =
      (ToReal ? I.getSrcTy() : I.getDestTy())->getIntegerBitWidth();
  if (Real->isDoubleTy() ? Width <= 64
                         : Real->isFloatTy() && (Width == 1 || Width == 32))
    return nullptr;

  Builder B(&I);
  if (Real->isHalfTy())
    Real = B.getFloatTy();
  return ToReal ? B.CreateFPTrunc(lowerToReal(B, I, Real), I.getType())
                : lowerToInteger(B, I, Real);
}

PreservedAnalyses LowerConversionsPass::run(Function &F,
                                            FunctionAnalysisManager &) {
  return preserveCFG(replaceEach<CastInst>(F, lowerConversion));
}

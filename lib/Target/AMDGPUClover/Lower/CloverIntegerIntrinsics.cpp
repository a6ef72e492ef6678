//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// A small integer takes the intrinsic of a dword. A wide one takes that of
/// each of its dwords, or plain instructions.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "CloverDwords.h"
#include "CloverLower.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

class IntrinsicLowering {
public:
  explicit IntrinsicLowering(IntrinsicInst &I)
      : B(&I), I(I), X(I.getArgOperand(0)), Ty(X->getType()),
        Width(Ty->getIntegerBitWidth()) {}

  /// Returns null for one that is left to the selector.
  Value *lower();

private:
  Value *extend(Value *V, bool IsSigned) {
    return B.CreateIntCast(V, B.getInt32Ty(), IsSigned);
  }
  Value *lowerMinMax(MinMaxIntrinsic &Choice);
  Value *lowerAbs();
  Value *lowerComparison(CmpIntrinsic &Comparison);
  Value *computeExactly(BinaryOpIntrinsic &Op);
  Value *overflows(Value *Exact, bool IsSigned);
  Value *lowerWithOverflow(WithOverflowInst &Op);
  Value *lowerSaturating(SaturatingInst &Op);
  Value *lowerFunnelShift();
  Value *countOnes();
  Value *countZeros();
  Value *reverseOrder();

  Builder B;
  IntrinsicInst &I;
  Value *X;
  Type *Ty;
  unsigned Width;
};

} // namespace

Value *IntrinsicLowering::lowerMinMax(MinMaxIntrinsic &Choice) {
  Value *Y = Choice.getRHS();
  if (Width > 32)
    return B.CreateSelect(B.CreateICmp(Choice.getPredicate(), X, Y), X, Y);
  Value *First = extend(X, Choice.isSigned());
  Value *Second = extend(Y, Choice.isSigned());
  return B.CreateTrunc(
      B.CreateBinaryIntrinsic(I.getIntrinsicID(), First, Second), Ty);
}

Value *IntrinsicLowering::lowerAbs() {
  if (Width < 32)
    return B.CreateTrunc(B.CreateBinaryIntrinsic(Intrinsic::abs,
                                                 extend(X, /*IsSigned=*/true),
                                                 B.getFalse()),
                         Ty);
  Value *Sign = B.CreateAShr(X, Width - 1);
  return B.CreateSub(B.CreateXor(X, Sign), Sign);
}

Value *IntrinsicLowering::lowerComparison(CmpIntrinsic &Comparison) {
  auto Test = [&](CmpInst::Predicate Relation) {
    return B.CreateSExt(B.CreateICmp(Relation, X, Comparison.getRHS()),
                        I.getType());
  };
  Value *IfLess = Test(Comparison.getLTPredicate());
  return B.CreateSub(IfLess, Test(Comparison.getGTPredicate()));
}

/// In whole dwords, with room for the result and for a sign.
Value *IntrinsicLowering::computeExactly(BinaryOpIntrinsic &Op) {
  unsigned Needed =
      Op.getBinaryOp() == Instruction::Mul ? 2 * Width : Width + 2;
  Type *Wide = B.getIntNTy(alignTo(Needed, 32));
  Value *First = B.CreateIntCast(X, Wide, Op.isSigned());
  Value *Second = B.CreateIntCast(Op.getRHS(), Wide, Op.isSigned());
  return B.CreateBinOp(Op.getBinaryOp(), First, Second);
}

Value *IntrinsicLowering::overflows(Value *Exact, bool IsSigned) {
  Value *Wrapped =
      B.CreateIntCast(B.CreateTrunc(Exact, Ty), Exact->getType(), IsSigned);
  return B.CreateICmpNE(Wrapped, Exact);
}

Value *IntrinsicLowering::lowerWithOverflow(WithOverflowInst &Op) {
  Value *Exact = computeExactly(Op);
  Value *Members[] = {B.CreateTrunc(Exact, Ty),
                      overflows(Exact, Op.isSigned())};
  for (User *U : Op.users())
    if (auto *Extract = dyn_cast<ExtractValueInst>(U))
      Extract->replaceAllUsesWith(Members[Extract->getIndices().front()]);
  Value *Pair =
      B.CreateInsertValue(PoisonValue::get(I.getType()), Members[0], 0);
  return B.CreateInsertValue(Pair, Members[1], 1);
}

Value *IntrinsicLowering::lowerSaturating(SaturatingInst &Op) {
  bool IsSigned = Op.isSigned();
  Value *Least = B.getInt(IsSigned ? APInt::getSignedMinValue(Width)
                                   : APInt::getMinValue(Width));
  Value *Most = B.getInt(IsSigned ? APInt::getSignedMaxValue(Width)
                                  : APInt::getMaxValue(Width));
  bool CanFall = IsSigned || Op.getBinaryOp() == Instruction::Sub;
  bool CanRise = IsSigned || Op.getBinaryOp() == Instruction::Add;
  Value *Exact = computeExactly(Op);
  if (Exact->getType()->isIntegerTy(32)) {
    if (CanFall)
      Exact = B.CreateBinaryIntrinsic(Intrinsic::smax, Exact,
                                      extend(Least, IsSigned));
    if (CanRise)
      Exact = B.CreateBinaryIntrinsic(Intrinsic::smin, Exact,
                                      extend(Most, IsSigned));
    return B.CreateTrunc(Exact, Ty);
  }
  Value *Falls = IsSigned ? B.CreateIsNeg(Exact) : B.getInt1(CanFall);
  Value *Limit = B.CreateSelect(Falls, Least, Most);
  Value *Overflows = overflows(Exact, IsSigned);
  return B.CreateSelect(Overflows, Limit, B.CreateTrunc(Exact, Ty));
}

Value *IntrinsicLowering::lowerFunnelShift() {
  // No division may be left, so any other width stays with the selector.
  Value *Amount = I.getArgOperand(2);
  if (isPowerOf2_32(Width))
    Amount = B.CreateAnd(Amount, Width - 1);
  else if (isa<ConstantInt>(Amount))
    Amount = B.CreateURem(Amount, B.getIntN(Width, Width));
  else
    return nullptr;

  Type *Both = B.getIntNTy(alignTo(2 * Width, 32));
  Value *Joined = B.fromBits({I.getArgOperand(1), X}, Both);
  Amount = B.CreateZExt(Amount, Both);
  if (I.getIntrinsicID() == Intrinsic::fshr)
    return B.CreateTrunc(B.CreateLShr(Joined, Amount), Ty);
  return B.CreateTrunc(B.CreateLShr(B.CreateShl(Joined, Amount), Width), Ty);
}

Value *IntrinsicLowering::countOnes() {
  Value *Count = B.getInt32(0);
  for (Value *Dword : B.toDwords(X))
    Count = B.CreateAdd(Count, B.CreateUnaryIntrinsic(Intrinsic::ctpop, Dword));
  return B.CreateZExtOrTrunc(Count, Ty);
}

Value *IntrinsicLowering::countZeros() {
  Intrinsic::ID ID = I.getIntrinsicID();
  unsigned Padding = alignTo(Width, 32) - Width;
  // The dword where the count starts comes last.
  Bits Dwords = B.toDwords(X);
  if (ID == Intrinsic::cttz) {
    if (Padding != 0)
      Dwords.back() = B.CreateOr(Dwords.back(), 1U << (32 - Padding));
    std::reverse(Dwords.begin(), Dwords.end());
  }
  Value *Count =
      B.CreateBinaryIntrinsic(ID, Dwords.front(), I.getArgOperand(1));
  for (Value *Dword : drop_begin(Dwords)) {
    Value *Here = B.CreateBinaryIntrinsic(ID, Dword, B.getTrue());
    Value *Further = B.CreateAdd(Count, B.getInt32(32));
    Count = B.CreateSelect(B.CreateIsNull(Dword), Further, Here);
  }
  if (ID == Intrinsic::ctlz)
    Count = B.CreateSub(Count, B.getInt32(Padding));
  return B.CreateZExtOrTrunc(Count, Ty);
}

Value *IntrinsicLowering::reverseOrder() {
  Bits Dwords = B.toDwords(X);
  std::reverse(Dwords.begin(), Dwords.end());
  for (Value *&Dword : Dwords)
    Dword = B.CreateUnaryIntrinsic(I.getIntrinsicID(), Dword);
  return B.extractBits(Dwords, alignTo(Width, 32) - Width, Width);
}

Value *IntrinsicLowering::lower() {
  if (auto *Choice = dyn_cast<MinMaxIntrinsic>(&I))
    return lowerMinMax(*Choice);
  if (auto *Comparison = dyn_cast<CmpIntrinsic>(&I))
    return lowerComparison(*Comparison);
  if (auto *Op = dyn_cast<WithOverflowInst>(&I))
    return lowerWithOverflow(*Op);
  if (auto *Op = dyn_cast<SaturatingInst>(&I))
    return lowerSaturating(*Op);
  switch (I.getIntrinsicID()) {
  case Intrinsic::abs:
    return lowerAbs();
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return lowerFunnelShift();
  case Intrinsic::ctpop:
    return countOnes();
  case Intrinsic::ctlz:
  case Intrinsic::cttz:
    return countZeros();
  case Intrinsic::bitreverse:
  case Intrinsic::bswap:
    return reverseOrder();
  case Intrinsic::expect:
    return X;
  default:
    return nullptr;
  }
}

static Value *lowerIntrinsic(IntrinsicInst &I) {
  if (I.arg_empty() || !I.getArgOperand(0)->getType()->isIntegerTy())
    return nullptr;
  if (!needsDwords(I.getArgOperand(0)->getType()) && !needsDwords(I.getType()))
    return nullptr;
  return IntrinsicLowering(I).lower();
}

PreservedAnalyses LowerIntegerIntrinsicsPass::run(Function &F,
                                                  FunctionAnalysisManager &) {
  return preserveCFG(replaceEach<IntrinsicInst>(F, lowerIntrinsic));
}

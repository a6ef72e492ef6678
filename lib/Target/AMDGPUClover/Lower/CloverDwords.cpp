//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Much of a wide number is often known to be zero, so each step first looks
/// for what it can leave out.
//
//===----------------------------------------------------------------------===//

#include "CloverDwords.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace llvm::clover;
using namespace llvm::PatternMatch;

/// Returns one if the sum or the difference of two dwords wraps, or else zero.
static Value *createCarry(Builder &B, Instruction::BinaryOps Kind, Value *X,
                          Value *Y) {
  bool IsSum = Kind == Instruction::Add;
  if (match(Y, m_Zero()) || (IsSum && match(X, m_Zero())))
    return B.getInt32(0);
  if (isa<Constant>(X) && isa<Constant>(Y))
    return B.CreateZExt(B.CreateICmpULT(IsSum ? B.CreateAdd(X, Y) : X, Y),
                        B.getInt32Ty());
  return withRange(B.createALU(IsSum ? Opcode::Carry : Opcode::Borrow, {X, Y}),
                   getRangeUpTo(1));
}

static Bits propagateCarry(Builder &B, Instruction::BinaryOps Kind,
                           const Bits &X, const Bits &Y) {
  Bits Result;
  Value *Carry = B.getInt32(0);
  for (auto [First, Second] : zip_equal(X, Y)) {
    Value *Partial = B.CreateBinOp(Kind, First, Second);
    Result.push_back(B.CreateBinOp(Kind, Partial, Carry));
    if (Result.size() == X.size())
      break;
    // At most one of the two steps wraps.
    Value *OfPartial = createCarry(B, Kind, First, Second);
    Carry = B.CreateOr(OfPartial, createCarry(B, Kind, Partial, Carry));
  }
  return Result;
}

Bits clover::addDwords(Builder &B, const Bits &X, const Bits &Y) {
  return propagateCarry(B, Instruction::Add, X, Y);
}

Bits clover::subtractDwords(Builder &B, const Bits &X, const Bits &Y) {
  return propagateCarry(B, Instruction::Sub, X, Y);
}

static Value *multiplyHigh(Builder &B, Value *X, Value *Y) {
  auto GetMax = [&](Value *V) {
    return computeKnownBits(V, B.getDataLayout()).getMaxValue().getZExtValue();
  };
  uint64_t MaxX = GetMax(X), MaxY = GetMax(Y);
  uint32_t Max = Hi_32(MaxX * MaxY);
  if (Max == 0 || (isa<ConstantInt>(X) && isa<ConstantInt>(Y)))
    return B.getInt32(Max);
  if (isa<ConstantInt>(Y) && isPowerOf2_32(MaxY))
    return B.CreateLShr(X, 32 - Log2_32(MaxY));
  bool IsNarrow = isUInt<24>(MaxX) && isUInt<24>(MaxY);
  Opcode Op = IsNarrow ? Opcode::MulHiUInt24 : Opcode::MulHiUInt;
  return withRange(B.createALU(Op, {X, Y}), getRangeUpTo(Max));
}

Bits clover::multiplyDwords(Builder &B, const Bits &X, const Bits &Y) {
  const Bits Zero(X.size(), B.getInt32(0));
  Bits Product = Zero;
  for (auto [Place, Digit] : enumerate(X)) {
    Bits Lows = Zero, Highs = Zero;
    for (size_t N = Place; N != X.size(); ++N) {
      Lows[N] = B.CreateMul(Digit, Y[N - Place]);
      if (N + 1 != X.size())
        Highs[N + 1] = multiplyHigh(B, Digit, Y[N - Place]);
    }
    Product = addDwords(B, Product, addDwords(B, Lows, Highs));
  }
  return Product;
}

/// Shifts \p Own by less than a dword, and fills it up from \p Next.
static Value *funnel(Builder &B, bool IsLeft, Value *Own, Value *Next,
                     Value *Amount) {
  auto Forward = IsLeft ? Instruction::Shl : Instruction::LShr;
  auto Backward = IsLeft ? Instruction::LShr : Instruction::Shl;
  if (match(Amount, m_Zero()) || match(Next, m_Zero()))
    return B.CreateBinOp(Forward, Own, Amount);
  if (isa<Constant>(Amount) &&
      (match(Own, m_Zero()) || (isa<Constant>(Own) && isa<Constant>(Next)))) {
    Value *Filling =
        B.CreateBinOp(Backward, Next, B.CreateSub(B.getInt32(32), Amount));
    return B.CreateOr(B.CreateBinOp(Forward, Own, Amount), Filling);
  }
  return IsLeft ? B.CreateIntrinsic(Intrinsic::fshl, B.getInt32Ty(),
                                    {Own, Next, Amount})
                : B.CreateIntrinsic(Intrinsic::fshr, B.getInt32Ty(),
                                    {Next, Own, Amount});
}

Bits clover::shiftDwords(Builder &B, Instruction::BinaryOps Kind, Bits X,
                         Value *Amount) {
  if (X.size() == 1)
    return {B.CreateBinOp(Kind, X.front(), Amount)};
  // In this order, the bits move toward the front.
  bool IsLeft = Kind == Instruction::Shl;
  if (IsLeft)
    std::reverse(X.begin(), X.end());
  Value *Filling =
      Kind == Instruction::AShr ? B.CreateAShr(X.back(), 31) : B.getInt32(0);

  Value *WithinDword = B.CreateAnd(Amount, 31);
  for (size_t N = 0; N + 1 != X.size(); ++N)
    X[N] = funnel(B, IsLeft, X[N], X[N + 1], WithinDword);
  X.back() = B.CreateBinOp(Kind, X.back(), WithinDword);

  for (size_t Step = 1; Step < X.size(); Step *= 2) {
    Value *Moves = B.CreateIsNotNull(B.CreateAnd(Amount, 32 * Step));
    for (size_t N = 0; N != X.size(); ++N)
      X[N] = B.CreateSelect(Moves, N + Step < X.size() ? X[N + Step] : Filling,
                            X[N]);
  }
  if (IsLeft)
    std::reverse(X.begin(), X.end());
  return X;
}

Value *clover::compareDwords(Builder &B, CmpInst::Predicate Relation,
                             const Bits &X, const Bits &Y) {
  // Only the top dword has a sign.
  auto RelationOf = [&](size_t N) {
    return N + 1 == X.size() ? Relation
                             : ICmpInst::getUnsignedPredicate(Relation);
  };
  Value *Result = B.CreateICmp(RelationOf(0), X[0], Y[0]);
  for (size_t N = 1; N != X.size(); ++N) {
    CmpInst::Predicate Here = RelationOf(N);
    // What the lower dwords give decides only between equal ones.
    if (Relation == CmpInst::ICMP_EQ) {
      Result = B.CreateAnd(Result, B.CreateICmpEQ(X[N], Y[N]));
    } else if (Relation == CmpInst::ICMP_NE) {
      Result = B.CreateOr(Result, B.CreateICmpNE(X[N], Y[N]));
    } else if (auto *Known = dyn_cast<ConstantInt>(Result)) {
      Result =
          B.CreateICmp(Known->isOne() ? CmpInst::getNonStrictPredicate(Here)
                                      : CmpInst::getStrictPredicate(Here),
                       X[N], Y[N]);
    } else {
      Value *Unequal = B.CreateICmp(Here, X[N], Y[N]);
      Result = B.CreateSelect(B.CreateICmpEQ(X[N], Y[N]), Result, Unequal);
    }
  }
  return Result;
}

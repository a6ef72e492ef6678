//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Bits that only move keep their shadows. Arithmetic spoils a whole lane.
//
//===----------------------------------------------------------------------===//

#include "CloverShadows.h"

using namespace llvm;
using namespace llvm::clover;

Type *Shadows::getType(Type *Ty) const {
  Type *Lane = Ty->getScalarType();
  if (!Lane->isIntOrPtrTy() && !Lane->isFloatingPointTy())
    return nullptr;
  return Ty->getWithNewType(
      IntegerType::get(Ty->getContext(), DL.getTypeSizeInBits(Lane)));
}

Value *Shadows::getOrZero(Value *V) const {
  return get(V) ? get(V) : Constant::getNullValue(getType(V->getType()));
}

static unsigned countLanes(Type *Ty) {
  return Ty->isVectorTy() ? cast<FixedVectorType>(Ty)->getNumElements() : 0;
}

Value *Shadows::reduce(IRBuilder<> &B, Value *Shadow) {
  Value *All = Shadow;
  for (unsigned N = 0; N != countLanes(Shadow->getType()); ++N) {
    Value *Lane = B.CreateExtractElement(Shadow, N);
    All = N == 0 ? Lane : B.CreateOr(All, Lane);
  }
  return B.CreateIsNotNull(All);
}

/// Lane by lane if the shapes agree, and otherwise to all lanes.
Value *Shadows::smear(IRBuilder<> &B, Value *Shadow, Type *To) const {
  if (countLanes(Shadow->getType()) == countLanes(To))
    return B.CreateSExt(B.CreateIsNotNull(Shadow), To);
  Value *Any = B.CreateSExt(reduce(B, Shadow), To->getScalarType());
  return To->isVectorTy() ? B.CreateVectorSplat(countLanes(To), Any) : Any;
}

Value *Shadows::mix(IRBuilder<> &B, Instruction &I) const {
  Value *All = nullptr;
  for (Value *Operand : I.operands())
    if (Value *Shadow = get(Operand)) {
      Value *Part = smear(B, Shadow, getType(I.getType()));
      All = All ? B.CreateOr(All, Part) : Part;
    }
  return All;
}

Value *Shadows::derive(IRBuilder<> &B, Instruction &I) const {
  Type *Ty = getType(I.getType());
  auto Shadow = [&](unsigned N) { return getOrZero(I.getOperand(N)); };
  auto With = [&](Value *Result, unsigned Steering) {
    Value *Unset = get(I.getOperand(Steering));
    return Unset ? B.CreateOr(Result, smear(B, Unset, Ty)) : Result;
  };

  switch (I.getOpcode()) {
  case Instruction::And:
  case Instruction::Or: {
    // A known zero settles an and, and a known one an or.
    auto Open = [&](unsigned N) {
      Value *Bits = B.CreateFreeze(I.getOperand(N));
      return B.CreateOr(I.getOpcode() == Instruction::And ? Bits
                                                          : B.CreateNot(Bits),
                        Shadow(N));
    };
    Value *First = Open(0);
    Value *Both = B.CreateAnd(First, Open(1));
    return B.CreateAnd(Both, B.CreateOr(Shadow(0), Shadow(1)));
  }
  case Instruction::Xor:
    return B.CreateOr(Shadow(0), Shadow(1));
  case Instruction::Shl:
  case Instruction::LShr:
  case Instruction::AShr:
    return With(B.CreateBinOp(cast<BinaryOperator>(I).getOpcode(), Shadow(0),
                              I.getOperand(1)),
                1);
  case Instruction::Trunc:
  case Instruction::ZExt:
  case Instruction::SExt:
  case Instruction::BitCast:
    return B.CreateCast(cast<CastInst>(I).getOpcode(), Shadow(0), Ty);
  case Instruction::Freeze:
    return Shadow(0);
  case Instruction::Select:
    return With(B.CreateSelect(I.getOperand(0), Shadow(1), Shadow(2)), 0);
  case Instruction::ExtractElement:
    return With(B.CreateExtractElement(Shadow(0), I.getOperand(1)), 1);
  case Instruction::InsertElement:
    return With(B.CreateInsertElement(Shadow(0), Shadow(1), I.getOperand(2)),
                2);
  case Instruction::ShuffleVector: {
    // A lane that nothing fills is padding.
    Value *Result = Constant::getNullValue(Ty);
    int Width = countLanes(I.getOperand(0)->getType());
    for (auto [N, From] :
         enumerate(cast<ShuffleVectorInst>(I).getShuffleMask()))
      if (From >= 0)
        Result = B.CreateInsertElement(
            Result, B.CreateExtractElement(Shadow(From / Width), From % Width),
            N);
    return Result;
  }
  default:
    return mix(B, I);
  }
}

void Shadows::propagate(Instruction &I) {
  Type *Ty = getType(I.getType());
  if (!Ty)
    return;
  IRBuilder<> B(&I);
  if (auto *Phi = dyn_cast<PHINode>(&I)) {
    Phis.push_back(Phi);
    set(Phi, B.CreatePHI(Ty, Phi->getNumIncomingValues()));
  } else if (any_of(I.operands(), [&](Value *V) { return get(V); })) {
    set(&I, derive(B, I));
  }
}

void Shadows::finish() {
  for (PHINode *Phi : Phis)
    for (auto [Input, From] : zip(Phi->incoming_values(), Phi->blocks()))
      cast<PHINode>(get(Phi))->addIncoming(getOrZero(Input), From);
}

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Gives each small or wide value its dwords. The bits above its width are
/// unspecified, and are cleared or filled with the sign only where that
/// matters.
//
//===----------------------------------------------------------------------===//

#include "CloverDwords.h"
#include "CloverLower.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstVisitor.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

/// Each visitor returns the dwords of the instruction's result, or the new
/// result if that needs none. It returns nothing to keep the instruction.
class IntegerSplitter : public InstVisitor<IntegerSplitter, Bits> {
public:
  explicit IntegerSplitter(Function &F)
      : B(&F.getEntryBlock().front()), DL(F.getDataLayout()) {}

  /// Takes the instructions after those that they use, phis aside.
  void split(Instruction &I);
  void finishPhis();

  Bits visitInstruction(Instruction &) { return {}; }
  Bits visitBinaryOperator(BinaryOperator &I);
  Bits visitICmpInst(ICmpInst &I);
  Bits visitSelectInst(SelectInst &I);
  Bits visitFreezeInst(FreezeInst &I);
  Bits visitCastInst(CastInst &I);

private:
  Bits get(Value *V);
  Bits extend(Value *V, bool IsSigned);
  Bits resize(Value *V, Type *To, bool IsSigned);
  Bits multiply(BinaryOperator &I);
  void keep(Instruction &I);

  Builder B;
  const DataLayout &DL;
  DenseMap<Value *, Bits> Dwords;
  SmallVector<PHINode *> Phis;
};

} // namespace

static unsigned getWidth(const Value *V) {
  return V->getType()->getScalarSizeInBits();
}

Bits IntegerSplitter::get(Value *V) {
  if (auto Known = Dwords.find(V); Known != Dwords.end())
    return Known->second;
  return B.toDwords(V);
}

/// With the bits above the width made those of zero, or of the sign.
Bits IntegerSplitter::extend(Value *V, bool IsSigned) {
  Bits Result = get(V);
  unsigned Used = getWidth(V) % 32;
  if (Used == 0)
    return Result;
  Value *&Top = Result.back();
  if (!IsSigned) {
    if (!MaskedValueIsZero(Top, APInt::getBitsSetFrom(32, Used), DL))
      Top = B.CreateAnd(Top, maskTrailingOnes<uint32_t>(Used));
    return Result;
  }
  // Only the second of these looks at the range of an operation.
  bool HasSign =
      ComputeMaxSignificantBits(Top, DL) <= Used ||
      computeConstantRange(Top, /*ForSigned=*/true).getMinSignedBits() <= Used;
  if (!HasSign)
    Top = B.CreateAShr(B.CreateShl(Top, 32 - Used), 32 - Used);
  return Result;
}

Bits IntegerSplitter::resize(Value *V, Type *To, bool IsSigned) {
  Bits Result;
  if (getWidth(V) == 1)
    Result = {B.CreateIntCast(V, B.getInt32Ty(), IsSigned)};
  else
    Result =
        getWidth(V) < To->getIntegerBitWidth() ? extend(V, IsSigned) : get(V);
  size_t Count = divideCeil(To->getIntegerBitWidth(), 32);
  bool CopiesSign = IsSigned && Count > Result.size();
  Result.resize(Count,
                CopiesSign ? B.CreateAShr(Result.back(), 31) : B.getInt32(0));
  return Result;
}

Bits IntegerSplitter::multiply(BinaryOperator &I) {
  Bits X = get(I.getOperand(0));
  Bits Y = get(I.getOperand(1));
  // The masks are for clover-narrow-products, which drops them again.
  constexpr unsigned NarrowWidth = 24;
  if (getWidth(&I) <= NarrowWidth)
    for (Value **Factor : {&X[0], &Y[0]})
      if (!MaskedValueIsZero(*Factor, APInt::getBitsSetFrom(32, NarrowWidth),
                             DL))
        *Factor = B.CreateAnd(*Factor, maskTrailingOnes<uint32_t>(NarrowWidth));

  auto FitsSigned = [&](Value *V) {
    return ComputeMaxSignificantBits(V, DL) <= 32;
  };
  auto IsPositive = [&](Value *V) { return isKnownNonNegative(V, DL); };
  if (X.size() == 2 && all_of(I.operands(), FitsSigned) &&
      !all_of(I.operands(), IsPositive))
    return {B.CreateMul(X[0], Y[0]),
            B.createALU(Opcode::MulHiInt, {X[0], Y[0]})};
  return multiplyDwords(B, X, Y);
}

Bits IntegerSplitter::visitBinaryOperator(BinaryOperator &I) {
  Instruction::BinaryOps Kind = I.getOpcode();
  if (Kind == Instruction::Mul)
    return multiply(I);
  if (I.isShift()) {
    Bits X = Kind == Instruction::Shl
                 ? get(I.getOperand(0))
                 : extend(I.getOperand(0), Kind == Instruction::AShr);
    return shiftDwords(B, Kind, X,
                       extend(I.getOperand(1), /*IsSigned=*/false).front());
  }

  Bits X = get(I.getOperand(0));
  Bits Y = get(I.getOperand(1));
  if (Kind == Instruction::Add)
    return addDwords(B, X, Y);
  if (Kind == Instruction::Sub)
    return subtractDwords(B, X, Y);
  if (!I.isBitwiseLogicOp())
    return {};
  for (auto [First, Second] : zip(X, Y))
    First = B.CreateBinOp(Kind, First, Second);
  return X;
}

Bits IntegerSplitter::visitICmpInst(ICmpInst &I) {
  Bits X = extend(I.getOperand(0), I.isSigned());
  Bits Y = extend(I.getOperand(1), I.isSigned());
  return {compareDwords(B, I.getPredicate(), X, Y)};
}

Bits IntegerSplitter::visitSelectInst(SelectInst &I) {
  Bits Result = get(I.getTrueValue());
  Bits Otherwise = get(I.getFalseValue());
  for (auto [Dword, Other] : zip(Result, Otherwise))
    Dword = B.CreateSelect(I.getCondition(), Dword, Other);
  return Result;
}

Bits IntegerSplitter::visitFreezeInst(FreezeInst &I) {
  Bits Result = get(I.getOperand(0));
  for (Value *&Dword : Result)
    if (!isa<ConstantInt>(Dword))
      Dword = B.CreateFreeze(Dword);
  return Result;
}

Bits IntegerSplitter::visitCastInst(CastInst &I) {
  Value *X = I.getOperand(0);
  Type *From = I.getSrcTy();
  Type *To = I.getDestTy();
  if (From->isVectorTy() || To->isVectorTy())
    return {};
  if (isa<TruncInst>(I) && To->isIntegerTy(1))
    return {B.CreateTrunc(get(X).front(), To)};
  if (isa<TruncInst, ZExtInst, SExtInst>(I))
    return resize(X, To, isa<SExtInst>(I));
  if (isa<BitCastInst>(I))
    return get(X);
  if (isa<PtrToIntInst>(I))
    return resize(B.createAddress(X), To, /*IsSigned=*/false);
  if (isa<IntToPtrInst>(I))
    return {B.CreateIntToPtr(extend(X, /*IsSigned=*/false).front(), To)};
  if (From->isHalfTy() && To->isFloatTy())
    return {B.CreateBitCast(
        B.createALU(Opcode::HalfToFloat, extend(X, /*IsSigned=*/false)), To)};
  if (From->isFloatTy() && To->isHalfTy())
    return {withRange(B.createALU(Opcode::FloatToHalf, X),
                      getRangeUpTo(UINT16_MAX))};
  return {};
}

/// The selector expands the few instructions that have no rule here.
void IntegerSplitter::keep(Instruction &I) {
  for (Use &Operand : I.operands()) {
    if (!needsDwords(Operand->getType()))
      continue;
    if (isa<GetElementPtrInst>(I))
      Operand = resize(Operand, B.getInt32Ty(), /*IsSigned=*/true).front();
    else if (Dwords.contains(Operand))
      Operand = B.fromBits(get(Operand), Operand->getType());
  }
}

void IntegerSplitter::split(Instruction &I) {
  if (auto *Phi = dyn_cast<PHINode>(&I)) {
    // A new phi would have no inputs yet, and the folder would draw wrong
    // conclusions from that. Until it has, parts of the old one stand in.
    IRBuilder<> Plain(Phi->getParent(),
                      Phi->getParent()->getFirstInsertionPt());
    Value *Whole = Plain.CreateBitCast(Phi, Plain.getIntNTy(getWidth(Phi)));
    Bits &Parts = Dwords[Phi];
    for (unsigned Offset = 0; Offset < getWidth(Phi); Offset += 32)
      Parts.push_back(Plain.CreateZExtOrTrunc(
          Offset == 0 ? Whole : Plain.CreateLShr(Whole, Offset),
          Plain.getInt32Ty()));
    Phis.push_back(Phi);
    return;
  }

  B.SetInsertPoint(&I);
  Bits Result = visit(I);
  if (Result.empty())
    keep(I);
  else if (needsDwords(I.getType()))
    Dwords[&I] = std::move(Result);
  else
    I.replaceAllUsesWith(Result.front());
}

void IntegerSplitter::finishPhis() {
  SmallVector<std::pair<Value *, PHINode *>> Replacements;
  for (PHINode *Old : Phis) {
    // The cases of a switch may share a block, and must agree.
    SmallDenseMap<BasicBlock *, Bits> Inputs;
    for (auto [Input, From] : zip(Old->incoming_values(), Old->blocks())) {
      B.SetInsertPoint(From->getTerminator());
      if (!Inputs.contains(From))
        Inputs[From] = extend(Input, /*IsSigned=*/false);
    }
    for (auto [N, StandIn] : enumerate(Dwords.at(Old))) {
      PHINode *New = PHINode::Create(
          B.getInt32Ty(), Old->getNumIncomingValues(), "", Old->getIterator());
      for (BasicBlock *From : Old->blocks())
        New->addIncoming(Inputs[From][N], From);
      Replacements.emplace_back(StandIn, New);
    }
  }
  for (auto [StandIn, New] : Replacements)
    StandIn->replaceAllUsesWith(New);
}

PreservedAnalyses SplitIntegersPass::run(Function &F,
                                         FunctionAnalysisManager &) {
  SmallVector<Instruction *> Found;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : make_filter_range(*Block, involvesDwords))
      Found.push_back(&I);
  IntegerSplitter Splitter(F);
  for (Instruction *I : Found)
    Splitter.split(*I);
  Splitter.finishPhis();
  return preserveCFG(!Found.empty());
}

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Finds the short forms of what hashes and ciphers do to dwords, and keeps the
/// selector from lengthening their chains.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "CloverOptimize.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::clover;
using namespace llvm::PatternMatch;

/// Returns the truth table of \p V, as a function of up to three \p Inputs.
static std::optional<uint8_t> tabulate(Value *V, Bits &Inputs, unsigned Depth) {
  constexpr uint8_t Columns[] = {0xAA, 0xCC, 0xF0};
  constexpr unsigned MaxDepth = 3;
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !I->isBitwiseLogicOp() || Depth == MaxDepth) {
    if (!is_contained(Inputs, V))
      Inputs.push_back(V);
    if (Inputs.size() > std::size(Columns))
      return std::nullopt;
    return Columns[find(Inputs, V) - Inputs.begin()];
  }
  std::optional<uint8_t> X = tabulate(I->getOperand(0), Inputs, Depth + 1);
  std::optional<uint8_t> Y = tabulate(I->getOperand(1), Inputs, Depth + 1);
  if (!X || !Y)
    return std::nullopt;
  return I->getOpcode() == Instruction::And  ? *X & *Y
         : I->getOpcode() == Instruction::Or ? *X | *Y
                                             : *X ^ *Y;
}

static bool isKnownEarlier(const Value *X, const Value *Y) {
  const auto *First = dyn_cast<Instruction>(X);
  const auto *Second = dyn_cast<Instruction>(Y);
  return Second && (!First || (First->getParent() == Second->getParent() &&
                               First->comesBefore(Second)));
}

/// Where two bits differ, the third decides.
static Value *matchMajority(Instruction &I) {
  constexpr uint8_t Majority = 0xE8;
  Bits Inputs;
  if (!I.isBitwiseLogicOp() || tabulate(&I, Inputs, 0) != Majority)
    return nullptr;
  // The latest then passes through one instruction.
  for (unsigned N : {0, 1})
    if (isKnownEarlier(Inputs[2], Inputs[N]))
      std::swap(Inputs[2], Inputs[N]);
  Builder B(&I);
  return B.createALU(Opcode::Insert,
                     {B.CreateXor(Inputs[0], Inputs[1]), Inputs[2], Inputs[0]});
}

static Value *matchByteSwap(Instruction &I) {
  Value *X = nullptr;
  if (!match(&I, m_BSwap(m_Value(X))))
    return nullptr;
  Builder B(&I);
  Value *Even = B.createALU(Opcode::BitAlign, {X, X, B.getInt32(24)});
  Value *Odd = B.createALU(Opcode::BitAlign, {X, X, B.getInt32(8)});
  return B.createALU(Opcode::Insert, {B.getInt32(0x00FF00FF), Even, Odd});
}

/// The selector would move the constant of (x + c) + y to the end, and so undo
/// the order of clover-reassociate.
static Value *pinConstant(Instruction &I) {
  if (!is_contained({Instruction::Add, Instruction::Xor}, I.getOpcode()) ||
      none_of(I.operands(), IsaPred<ConstantInt>) || !I.hasOneUse() ||
      I.user_back()->getOpcode() != I.getOpcode() ||
      match(&I, m_Not(m_Value())))
    return nullptr;
  Opcode Op = I.getOpcode() == Instruction::Add ? Opcode::AddInt : Opcode::Xor;
  return Builder(&I).createALU(Op, {I.getOperand(0), I.getOperand(1)});
}

static Value *matchIdiom(Instruction &I) {
  if (!I.getType()->isIntegerTy(32))
    return nullptr;
  for (auto *Match : {matchMajority, matchByteSwap, pinConstant})
    if (Value *Shorter = Match(I))
      return Shorter;
  return nullptr;
}

PreservedAnalyses BitIdiomsPass::run(Function &F, FunctionAnalysisManager &) {
  return preserveCFG(replaceEach<Instruction>(F, matchIdiom));
}

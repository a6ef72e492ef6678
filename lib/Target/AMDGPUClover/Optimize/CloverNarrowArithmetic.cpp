//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Takes shorter ways where operands are small. A bundle has room for four
/// products of 24 bits, but for only one of 32.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "CloverOptimize.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/BypassSlowDivision.h"

using namespace llvm;
using namespace llvm::clover;
using namespace llvm::PatternMatch;

constexpr unsigned FactorBits = 24;

/// The multiplier looks at no other bits.
static Value *stripExtension(Value *Factor) {
  Value *Inner = nullptr;
  auto Gap = m_SpecificInt(32 - FactorBits);
  bool Extends =
      match(Factor,
            m_And(m_Value(Inner),
                  m_SpecificInt(maskTrailingOnes<uint32_t>(FactorBits)))) ||
      match(Factor, m_Shr(m_Shl(m_Value(Inner), Gap), Gap));
  return Extends ? Inner : Factor;
}

namespace {
struct Product {
  Instruction *Multiply;
  bool IsSigned;
};
} // namespace

/// Returns what the only user of \p I adds to it. In another block, the sum may
/// be in a loop that \p I is not in.
static Value *findAddend(Instruction &I) {
  Value *Addend = nullptr;
  return I.hasOneUse() && I.user_back()->getParent() == I.getParent() &&
                 match(I.user_back(),
                       m_CombineOr(
                           m_c_Add(m_Specific(&I), m_Value(Addend)),
                           m_c_DisjointOr(m_Specific(&I), m_Value(Addend))))
             ? Addend
             : nullptr;
}

/// On Cayman a full product takes a whole bundle, and these take two slots.
static void multiplyByShifting(Instruction &I) {
  auto *Number = dyn_cast<ConstantInt>(I.getOperand(1));
  uint32_t Factor = Number ? Number->getZExtValue() : 0;
  bool IsAbove = isPowerOf2_32(Factor - 1);
  if (!Number || (!IsAbove && !isPowerOf2_32(Factor + 1)))
    return;
  Builder B(&I);
  Value *X = I.getOperand(0);
  Value *Near = B.CreateShl(X, Log2_32(IsAbove ? Factor - 1 : Factor + 1));
  // The selector would make a product of a plain sum again.
  replaceAndErase(
      I, B.createALU(IsAbove ? Opcode::AddInt : Opcode::SubInt, {Near, X}));
}

static void narrow(Product P) {
  Instruction *Last = P.Multiply;
  Bits Sources = {stripExtension(Last->getOperand(0)),
                  stripExtension(Last->getOperand(1))};
  if (Last->isShift())
    Sources[1] = Builder(Last).CreateShl(ConstantInt::get(Last->getType(), 1),
                                         Sources[1]);
  Opcode Op = P.IsSigned ? Opcode::MulInt24 : Opcode::MulUInt24;
  if (Value *Addend = findAddend(*Last)) {
    Last = Last->user_back();
    Sources.push_back(Addend);
    Op = P.IsSigned ? Opcode::MulAddInt24 : Opcode::MulAddUInt24;
  } else if (Last->getOpcode() != Instruction::Mul) {
    return;
  }
  replaceAndErase(*Last, Builder(Last).createALU(Op, Sources));
}

PreservedAnalyses NarrowProductsPass::run(Function &F,
                                          FunctionAnalysisManager &) {
  bool IsCayman = Target.has(Chip::Cayman);
  const DataLayout &DL = F.getDataLayout();
  auto FitsUnsigned = [&](const Value *V) {
    return computeKnownBits(V, DL).countMaxActiveBits() <= FactorBits;
  };
  auto FitsSigned = [&](const Value *V) {
    return IsCayman && ComputeMaxSignificantBits(V, DL) <= FactorBits;
  };
  // Nothing is known of an operation's result, so all are chosen first.
  SmallVector<Product> Products;
  SmallVector<Instruction *> Wide;
  for (Instruction &I : instructions(F)) {
    if (!I.getType()->isIntegerTy(32))
      continue;
    // A long shift drops the bits that the multiplier would not see.
    if (uint64_t Count = 0;
        match(&I, m_Shl(m_Value(), m_ConstantInt(Count))) &&
        Count < FactorBits && findAddend(I) &&
        (Count >= 32 - FactorBits || FitsUnsigned(I.getOperand(0))))
      Products.push_back({&I, /*IsSigned=*/false});
    if (isOperation(I, Opcode::MulUInt24))
      Products.push_back({&I, /*IsSigned=*/false});
    if (I.getOpcode() != Instruction::Mul)
      continue;
    if (all_of(I.operands(), FitsUnsigned))
      Products.push_back({&I, /*IsSigned=*/false});
    else if (all_of(I.operands(), FitsSigned))
      Products.push_back({&I, /*IsSigned=*/true});
    else if (IsCayman)
      Wide.push_back(&I);
  }
  for (Product P : Products)
    narrow(P);
  for (Instruction *I : Wide)
    multiplyByShifting(*I);
  return preserveCFG(!Products.empty() || !Wide.empty());
}

PreservedAnalyses BypassDivisionsPass::run(Function &F,
                                           FunctionAnalysisManager &) {
  bool Changed = false;
  const DenseMap<unsigned, unsigned> Widths = {{64, 32}};
  for (BasicBlock *Block : to_vector(make_pointer_range(F)))
    Changed |= bypassSlowDivision(Block, Widths);
  return preserveUnless(Changed);
}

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

#include "CloverBuilder.h"
#include "CloverTransforms.h"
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

static void narrow(Product P) {
  Instruction *Last = P.Multiply;
  Bits Sources(map_range(Last->operands(), stripExtension));
  Opcode Op = P.IsSigned ? Opcode::MulInt24 : Opcode::MulUInt24;
  // In another block, the sum may be in a loop that the product is not in.
  if (Value *Addend = nullptr;
      Last->hasOneUse() &&
      Last->user_back()->getParent() == Last->getParent() &&
      match(Last->user_back(), m_c_Add(m_Specific(Last), m_Value(Addend)))) {
    Last = Last->user_back();
    Sources.push_back(Addend);
    Op = P.IsSigned ? Opcode::MulAddInt24 : Opcode::MulAddUInt24;
  }
  replaceAndErase(*Last, Builder(Last).createOperation({Op}, Sources, 1)[0]);
}

void clover::narrowProducts(Function &F, bool IsCayman) {
  const DataLayout &DL = F.getDataLayout();
  auto FitsUnsigned = [&](const Value *V) {
    return computeKnownBits(V, DL).countMaxActiveBits() <= FactorBits;
  };
  auto FitsSigned = [&](const Value *V) {
    return IsCayman && ComputeMaxSignificantBits(V, DL) <= FactorBits;
  };
  // Nothing is known of an operation's result, so all are chosen first.
  SmallVector<Product> Products;
  for (Instruction &I : instructions(F)) {
    if (I.getOpcode() != Instruction::Mul || !I.getType()->isIntegerTy(32))
      continue;
    if (all_of(I.operands(), FitsUnsigned))
      Products.push_back({&I, /*IsSigned=*/false});
    else if (all_of(I.operands(), FitsSigned))
      Products.push_back({&I, /*IsSigned=*/true});
  }
  for (Product P : Products)
    narrow(P);
}

void clover::bypassLongDivisions(Function &F) {
  const DenseMap<unsigned, unsigned> Widths = {{64, 32}};
  for (BasicBlock *Block : to_vector(make_pointer_range(F)))
    bypassSlowDivision(Block, Widths);
}

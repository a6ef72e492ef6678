//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Rewrites what the selector could not see: it looks at one block at a time,
/// and not into Clover's operations.
//
//===----------------------------------------------------------------------===//

#include "CloverPasses.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

class Simplifier {
public:
  explicit Simplifier(Kernel &K);

  void run();

private:
  /// Null unless \p Source is a value with one definition, and has no modifier.
  Inst *findDefinition(const Operand &Source) const;
  Inst *match(const Operand &Source, Opcode Op, uint32_t Second) const;
  bool isMask(const Operand &Source) const;
  Operand findTruth(Operand Source) const;
  void fuseMasks(const Operand &Condition);
  void foldClamp(Inst &I);
  void simplify(Inst &I);

  Kernel &K;
  std::vector<Inst *> Definitions;
  std::vector<unsigned> Uses;
  /// Whether a value is all ones or zero.
  std::vector<bool> IsMask;
};

} // namespace

Simplifier::Simplifier(Kernel &K)
    : K(K), Definitions(K.Values.size()), Uses(K.Values.size()),
      IsMask(K.Values.size()) {
  std::vector<bool> IsDefined(K.Values.size());
  for (Block &B : K.Blocks)
    for (Inst &I : B.Instructions) {
      for (ValueID V : I.usedValues())
        ++Uses[V];
      for (ValueID V : I.definedValues()) {
        Definitions[V] = IsDefined[V] ? nullptr : &I;
        IsDefined[V] = true;
      }
    }
}

Inst *Simplifier::findDefinition(const Operand &Source) const {
  return Source.isValue() && !Source.hasModifiers() ? Definitions[Source.Number]
                                                    : nullptr;
}

Inst *Simplifier::match(const Operand &Source, Opcode Op,
                        uint32_t Second) const {
  Inst *I = findDefinition(Source);
  return I && I->Op == Op && I->Sources[1].isLiteral(Second) &&
                 !I->Sources[1].hasModifiers() && !I->isClamped()
             ? I
             : nullptr;
}

bool Simplifier::isMask(const Operand &Source) const {
  return findDefinition(Source) && IsMask[Source.Number];
}

/// Returns a value that is zero exactly if \p Source is.
Operand Simplifier::findTruth(Operand Source) const {
  while (true) {
    if (const Inst *Copy = findDefinition(Source);
        Copy && Copy->isCopy() && findDefinition(Copy->Sources[0])) {
      Source = Copy->Sources[0];
      continue;
    }
    const Inst *Bit = match(Source, Opcode::And, 1);
    const Inst *Test = match(Source, Opcode::SetNEInt, 0);
    if (!Test && !(Bit && isMask(Bit->Sources[0])))
      return Source;
    Source = (Test ? Test : Bit)->Sources[0];
  }
}

/// Of masks, "a and b" is "a > not b", and "a or b" is "a >= not b". A branch
/// can make those comparisons itself.
void Simplifier::fuseMasks(const Operand &Condition) {
  const Inst *Negation = match(Condition, Opcode::SetEInt, 0);
  Inst *I = findDefinition(Negation ? Negation->Sources[0] : Condition);
  if (!I || (I->Op != Opcode::And && I->Op != Opcode::Or) ||
      !IsMask[I->Results[0]])
    return;
  for (unsigned N : {1, 0})
    if (Uses[I->Sources[N].Number] == 1 &&
        findDefinition(I->Sources[N])->invert()) {
      I->Op = I->Op == Opcode::And ? Opcode::SetGTUInt : Opcode::SetGEUInt;
      I->Sources = {I->Sources[1 - N], I->Sources[N]};
      return;
    }
}

/// Takes the minimum with 1 of a maximum with 0.
void Simplifier::foldClamp(Inst &I) {
  constexpr uint32_t One = 0x3F800000;
  const Inst *Max = match(I.Sources[0], Opcode::Max, 0);
  if (!Max || !I.Sources[1].isLiteral(One) || I.Sources[1].hasModifiers())
    return;
  Inst *Source = findDefinition(Max->Sources[0]);
  bool IsItsOnlyUse =
      Source && Uses[Source->Results[0]] == 1 && Uses[Max->Results[0]] == 1 &&
      is_contained({Opcode::Add, Opcode::Mul, Opcode::MulAdd}, Source->Op);
  I.Op = Opcode::Mov;
  I.Sources = {Max->Sources[0]};
  (IsItsOnlyUse ? Source : &I)->Mode = 1;
}

static bool givesMask(Opcode Op) {
  return is_contained({Opcode::SetEMask, Opcode::SetNEMask, Opcode::SetGTMask,
                       Opcode::SetGEMask, Opcode::SetEInt, Opcode::SetNEInt,
                       Opcode::SetGTInt, Opcode::SetGEInt, Opcode::SetGTUInt,
                       Opcode::SetGEUInt},
                      Op);
}

void Simplifier::simplify(Inst &I) {
  const Inst Old = I;
  switch (I.Op) {
  case Opcode::SetEInt:
  case Opcode::SetNEInt:
  case Opcode::BranchNEInt:
    if (I.Sources[1].isLiteral(0))
      I.Sources[0] = findTruth(I.Sources[0]);
    if (I.Op == Opcode::SetNEInt && I.Sources[1].isLiteral(0) &&
        isMask(I.Sources[0]))
      I = Inst::copy(I.Results[0], I.Sources[0], I.Loc);
    break;
  case Opcode::CndEInt:
    I.Sources[0] = findTruth(I.Sources[0]);
    break;
  case Opcode::AShr:
    if (I.Sources[1].isLiteral(31))
      I = {{Opcode::SetGTInt},
           I.Results,
           {Operand::literal(0), I.Sources[0]},
           I.Loc};
    break;
  case Opcode::Not:
    if (const Inst *Compare = findDefinition(I.Sources[0]))
      if (Inst Opposite = *Compare; Opposite.invert())
        I = {Opposite, I.Results, Opposite.Sources, I.Loc};
    break;
  case Opcode::LDSWriteByte:
  case Opcode::LDSWriteShort:
    // These take only the low bits.
    if (const Inst *Mask =
            match(I.Sources[1], Opcode::And,
                  I.Op == Opcode::LDSWriteByte ? UINT8_MAX : UINT16_MAX))
      I.Sources[1] = Mask->Sources[0];
    break;
  case Opcode::Min:
    foldClamp(I);
    break;
  default:
    return;
  }
  // What has lost its last use still counts, which errs on the safe side.
  for (ValueID V : I.usedValues())
    Uses[V] += !is_contained(Old.usedValues(), V);
}

void Simplifier::run() {
  for (Block &B : K.Blocks)
    for (Inst &I : B.Instructions) {
      if (is_contained(I.Results, NoValue))
        continue;
      simplify(I);
      if (I.Op == Opcode::BranchNEInt && I.Sources[1].isLiteral(0))
        fuseMasks(I.Sources[0]);
      if (I.Results.size() == 1)
        IsMask[I.Results[0]] =
            givesMask(I.Op) ||
            ((I.isCopy() ||
              is_contained({Opcode::And, Opcode::Or, Opcode::Xor, Opcode::Not},
                           I.Op)) &&
             all_of(I.Sources, [&](const Operand &S) { return isMask(S); }));
    }
}

void clover::simplify(Kernel &K) { Simplifier(K).run(); }

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Properties of kernels, instructions and operands.
//
//===----------------------------------------------------------------------===//

#include "CloverKernel.h"

using namespace llvm;
using namespace llvm::clover;

Inst Inst::copy(ValueID To, Operand From, const DILocation *Loc) {
  if (From.Kind == Operand::Undefined)
    return {{Opcode::Define}, To, {}, Loc};
  return {{Opcode::Mov}, To, From, Loc};
}

bool Inst::invert() {
  static constexpr std::pair<Opcode, Opcode> Opposites[] = {
      {Opcode::SetEMask, Opcode::SetNEMask},
      {Opcode::SetEInt, Opcode::SetNEInt},
      {Opcode::SetGTInt, Opcode::SetGEInt},
      {Opcode::SetGTUInt, Opcode::SetGEUInt},
      {Opcode::BranchE, Opcode::BranchNE},
      {Opcode::BranchEInt, Opcode::BranchNEInt},
      {Opcode::BranchGTInt, Opcode::BranchGEInt},
      {Opcode::BranchGTUInt, Opcode::BranchGEUInt}};
  for (auto [One, Other] : Opposites)
    if (Op == One || Op == Other) {
      Op = Op == One ? Other : One;
      std::swap(Sources[0], Sources[1]);
      return true;
    }
  return false;
}

Shape Kernel::getShape(const Inst &I) const {
  Shape S = IsCayman ? I.info().CaymanShape : I.info().EvergreenShape;
  return S == Shape::Any && (IsCayman || I.IsGlued) ? Shape::Vector : S;
}

std::optional<uint8_t> Kernel::getResultChannel(const Inst &I) const {
  if (I.Op == Opcode::WriteIndexed)
    return I.Resource;
  ValueID V = I.getFirstResult();
  return V == NoValue ? std::nullopt : Values[V].Channel;
}

unsigned Kernel::getSlotCount(const Inst &I) const {
  switch (getShape(I)) {
  case Shape::Pair:
    return 2;
  case Shape::Three:
    return getResultChannel(I) == 3 ? 4 : 3;
  case Shape::Four:
    return 4;
  default:
    return 1;
  }
}

unsigned Kernel::countGPRs() const {
  unsigned Count = FirstIndexedGPR + *max_element(IndexedGPRs);
  for (const ValueInfo &Info : Values)
    if (Info.Kind != ValueInfo::Spilled &&
        Info.Location.value_or(NumGPRs) < NumGPRs)
      Count = std::max(Count, *Info.Location + 1);
  return Count;
}

unsigned Kernel::countScratchElements() const {
  unsigned Count = ArrayElements;
  for (const ValueInfo &Info : Values)
    if (Info.Kind == ValueInfo::Spilled && Info.Location)
      Count = std::max(Count, *Info.Location + 1);
  return Count;
}

std::vector<unsigned> Kernel::getLoopDepths() const {
  std::vector<unsigned> Depths;
  unsigned Depth = 0;
  for (const Block &B : Blocks) {
    Depths.push_back(Depth);
    Depth += count(B.After, Marker::Loop) - count(B.After, Marker::EndLoop);
  }
  return Depths;
}

/// Takes the first instruction, and those after it that \p Belongs accepts.
template <typename Predicate>
static ArrayRef<Inst> take(ArrayRef<Inst> &Rest, Predicate Belongs) {
  ArrayRef<Inst> Taken =
      Rest.take_front(1 + Rest.drop_front().take_while(Belongs).size());
  Rest = Rest.drop_front(Taken.size());
  return Taken;
}

ArrayRef<Inst> clover::takeBundle(ArrayRef<Inst> &Rest) {
  return take(Rest, [](const Inst &I) { return I.JoinsBundle; });
}

ArrayRef<Inst> clover::takeClause(ArrayRef<Inst> &Rest) {
  const Inst &First = Rest.front();
  return take(Rest, [&](const Inst &I) {
    return First.StartsClause && !I.StartsClause &&
           (I.getUnit() == First.getUnit() || I.isTransparent());
  });
}

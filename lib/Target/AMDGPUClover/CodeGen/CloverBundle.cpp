//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Assigns slots and bank swizzles.
//
//===----------------------------------------------------------------------===//

#include "CloverBundle.h"
#include "R600Subtarget.h"

using namespace llvm;
using namespace llvm::clover;

std::optional<uint8_t> BundleBuilder::getResultChannel(const Inst &I) const {
  if (I.Op.Kind == Operation::WriteIndexed)
    return I.Op.Resource;
  return I.Results.empty() || I.Results[0] == NoValue
             ? std::nullopt
             : K.Values[I.Results[0]].Channel;
}

/// Places the instructions with the least choice first.
std::optional<BundleBuilder::Placements> BundleBuilder::place() const {
  SmallVector<std::pair<unsigned, unsigned>, NumSlots> Order;
  for (auto [N, I] : enumerate(Members)) {
    Shape S = K.getShape(*I);
    Order.emplace_back(S > Shape::Vector
                           ? 0
                           : (getResultChannel(*I) ? 1 : 3) + (S == Shape::Any),
                       N);
  }
  sort(Order);

  Placements Result(Members.size());
  unsigned Taken = 0;
  for (auto [Rank, N] : Order) {
    Shape S = K.getShape(*Members[N]);
    std::optional<uint8_t> Wanted = getResultChannel(*Members[N]);
    auto Choose = [&](unsigned Avoided) {
      const uint8_t *Free =
          find_if(Preference, [&](uint8_t C) { return !(Avoided >> C & 1); });
      return Wanted.value_or(Free == Preference.end() ? Preference[0] : *Free);
    };
    Placement &P = Result[N];
    if (S <= Shape::Vector) {
      // No field names the slot: an instruction goes to the trans slot only if
      // its channel's slot is taken.
      uint8_t Channel = Choose(Taken);
      P = {S == Shape::Any && (Taken >> Channel & 1) ? uint8_t(TransSlot)
                                                     : Channel,
           1, Channel};
    } else if (S == Shape::Trans) {
      P = {TransSlot, 1, Choose(0)};
    } else if (S == Shape::Three) {
      P = {0, uint8_t(Wanted == 3 ? 4 : 3), Choose(1 << 3)};
    } else {
      P = {0,
           uint8_t(S == Shape::LDS      ? 1
                   : S == Shape::Pair64 ? 2
                                        : 4),
           S == Shape::Four ? Choose(0) : uint8_t(0)};
    }
    unsigned Slots = ((1 << P.SlotCount) - 1) << P.FirstSlot;
    if (Taken & Slots)
      return std::nullopt;
    Taken |= Slots;
  }
  return Result;
}

namespace {

/// In each of three cycles, each channel delivers one GPR.
using Ports = std::array<std::array<uint32_t, NumChannels>, 3>;

struct SlotReads {
  uint8_t *Swizzle;
  bool IsTrans;
  bool IsFixed = false;
  /// The trans slot spends its first cycles on these.
  unsigned Constants = 0;
  /// By source: its channel, and a number for its register, or 0 for none.
  std::array<std::pair<uint8_t, uint32_t>, 3> Registers = {};
  std::array<bool, 3> IsComputed = {};
};

} // namespace

static bool claimPorts(const SlotReads &Reads, const uint8_t (&Cycles)[3],
                       Ports &Used) {
  for (unsigned N = 0; N != 3; ++N) {
    auto [Channel, Register] = Reads.Registers[N];
    if (Reads.IsTrans && Reads.IsComputed[N] && Cycles[N] < Reads.Constants)
      return false;
    if (Register == 0 ||
        (!Reads.IsTrans && N == 1 && Reads.Registers[1] == Reads.Registers[0]))
      continue;
    uint32_t &Port = Used[Cycles[N]][Channel];
    if (Port != 0 && Port != Register)
      return false;
    Port = Register;
  }
  return true;
}

static bool solve(ArrayRef<SlotReads> Slots, const Ports &Used) {
  static constexpr uint8_t Vector[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0},
                                          {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};
  static constexpr uint8_t Trans[][3] = {
      {2, 1, 0}, {1, 2, 2}, {2, 1, 2}, {2, 2, 1}};
  if (Slots.empty())
    return true;
  const SlotReads &Reads = Slots.front();
  unsigned Choices = Reads.IsFixed   ? 1
                     : Reads.IsTrans ? std::size(Trans)
                                     : std::size(Vector);
  SmallVector<Ports, 6> Tried;
  for (unsigned Swizzle = 0; Swizzle != Choices; ++Swizzle) {
    Ports Next = Used;
    if (!claimPorts(Reads, Reads.IsTrans ? Trans[Swizzle] : Vector[Swizzle],
                    Next) ||
        is_contained(Tried, Next))
      continue;
    if (solve(Slots.drop_front(), Next)) {
      *Reads.Swizzle = Swizzle;
      return true;
    }
    Tried.push_back(Next);
  }
  return false;
}

/// Values that are read together are live together, so those in one channel
/// will be in different registers.
bool BundleBuilder::findSwizzles() {
  SmallVector<SlotReads, NumSlots> Slots;
  for (Inst *I : Members)
    for (unsigned Part = 0; Part != I->SlotCount; ++Part) {
      SlotReads &Reads = Slots.emplace_back(
          SlotReads{&I->Swizzles[Part], I->FirstSlot == TransSlot});
      for (auto [N, Source] : enumerate(I->getSourcesOfPart(Part))) {
        Reads.IsComputed[N] = Source.isValue();
        Reads.Constants += !Source.isValue();
        Reads.IsFixed |= Source.Kind == Operand::Special;
        if (Source.isValue() && !Source.Forwarded)
          Reads.Registers[N] = {K.Values[Source.Number].Channel.value_or(0),
                                Source.Number + 1};
      }
      if (I->Op.Kind == Operation::ReadIndexed) {
        Reads.Registers[0] = {I->Op.Resource,
                              ~I->Op.Offset - (I->IsGlued ? NumGPRs : 0)};
        Reads.IsComputed[0] = true;
      }
      if (Reads.IsTrans && (Reads.Constants > 2 || Reads.IsFixed))
        return false;
    }
  return solve(Slots, {});
}

bool BundleBuilder::tryToAdd(Inst &I) {
  BundleBuilder Trial = *this;
  for (const Operand &Source : I.Sources) {
    if (Source.needsLiteral() && none_of(Trial.Literals, [&](const Operand &L) {
          return L.hasSameSource(Source);
        }))
      Trial.Literals.push_back(Source);
    if (Source.Kind != Operand::Parameter)
      continue;
    if (!is_contained(Trial.ParameterPairs, Source.Number / 2))
      Trial.ParameterPairs.push_back(Source.Number / 2);
    if (!is_contained(Trial.Locked, Source.Number / WindowDwords))
      Trial.Locked.push_back(Source.Number / WindowDwords);
  }
  if (Trial.Literals.size() > 4 || Trial.ParameterPairs.size() > 2 ||
      Trial.Locked.size() > 2)
    return false;

  Trial.Members.push_back(&I);
  std::optional<Placements> Placed = Trial.place();
  if (!Placed)
    return false;
  // The members keep their places unless the new ones work out.
  auto Exchange = [&](Placements &With) {
    for (auto [Member, P] : zip(Trial.Members, With)) {
      std::swap(Member->FirstSlot, P.FirstSlot);
      std::swap(Member->SlotCount, P.SlotCount);
      std::swap(Member->Channel, P.Channel);
    }
  };
  Exchange(*Placed);
  if (!Trial.findSwizzles()) {
    Exchange(*Placed);
    return false;
  }
  Members = std::move(Trial.Members);
  Literals = std::move(Trial.Literals);
  ParameterPairs = std::move(Trial.ParameterPairs);
  Locked = std::move(Trial.Locked);
  return true;
}

static unsigned countSlots(ArrayRef<Inst *> Members) {
  unsigned Count = 0;
  for (const Inst *I : Members)
    Count += I->SlotCount;
  return Count;
}

bool BundleBuilder::isFull() const {
  return countSlots(Members) == (K.ST->hasCaymanISA() ? NumChannels : NumSlots);
}

unsigned BundleBuilder::getSize() const {
  return countSlots(Members) + divideCeil(Literals.size(), 2);
}

ArrayRef<Inst *> BundleBuilder::finish() {
  for (const Inst *I : Members)
    if (!I->isDouble() && !I->Results.empty() && I->Results[0] != NoValue)
      K.Values[I->Results[0]].Channel = I->Channel;
  sort(Members, [](const Inst *A, const Inst *B) {
    return A->FirstSlot < B->FirstSlot;
  });
  return Members;
}

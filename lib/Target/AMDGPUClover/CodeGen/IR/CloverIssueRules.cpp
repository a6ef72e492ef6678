//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Counts constants and clause room, and assigns read ports.
//
//===----------------------------------------------------------------------===//

#include "CloverIssueRules.h"

using namespace llvm;
using namespace llvm::clover;

static void addOnce(SmallVectorImpl<uint32_t> &Set, uint32_t Member) {
  if (!is_contained(Set, Member))
    Set.push_back(Member);
}

void BundleConstants::add(const Operand &Source) {
  if (Source.Kind == Operand::Parameter)
    addOnce(ParameterPairs, Source.Number / 2);
  else if (Source.needsLiteral() && none_of(Literals, [&](const Operand &L) {
             return L.hasSameSource(Source);
           }))
    Literals.push_back(Source);
}

void ClauseUsage::add(const Inst &I) {
  GoesPastBarrier |= HasBarrier;
  HasBarrier |= I.Op == Opcode::Barrier;
  UsesAddress |= I.Op == Opcode::SetAddress;
  for (const Operand &Source : I.Sources)
    if (Source.Kind == Operand::Parameter)
      addOnce(Windows, Source.Number / WindowDwords);
}

void ClauseUsage::addBundle(const Kernel &K, ArrayRef<Inst> Bundle) {
  BundleConstants Constants;
  for (const Inst &I : Bundle) {
    add(I);
    Constants.add(I);
    Size += K.getSlotCount(I);
  }
  Size += divideCeil(Constants.Literals.size(), 2);
}

void ClauseUsage::append(const ClauseUsage &Later) {
  Size += Later.Size;
  for (uint32_t Window : Later.Windows)
    addOnce(Windows, Window);
  UsesAddress |= Later.UsesAddress;
  GoesPastBarrier |= HasBarrier || Later.GoesPastBarrier;
  HasBarrier |= Later.HasBarrier;
}

SmallVector<Operand, 3> clover::getSourcesOfPart(const Kernel &K, const Inst &I,
                                                 unsigned Part) {
  if (!I.has(OpcodeInfo::Double))
    return I.Sources;
  // The last slot takes the low halves.
  SmallVector<Operand, 3> Halves;
  for (unsigned N = Part + 1 == K.getSlotCount(I) ? 0 : 1; N < I.Sources.size();
       N += 2)
    Halves.push_back(I.Sources[N]);
  return Halves;
}

namespace {

/// In each of three cycles, each channel delivers one GPR.
using Ports = std::array<std::array<uint32_t, NumChannels>, 3>;

struct SlotReads {
  unsigned Slot;
  /// By source, for one that is neither a register nor a constant.
  std::array<std::optional<uint8_t>, 3> FixedCycles = {};
  /// The trans slot spends its first cycles on these.
  unsigned Constants = 0;
  /// By source: its channel, and a number for its register, or 0 for none.
  std::array<std::pair<uint8_t, uint32_t>, 3> Registers = {};
  std::array<bool, 3> IsComputed = {};

  bool isTrans() const { return Slot == TransSlot; }
};

} // namespace

static bool claimPorts(const SlotReads &Reads, const uint8_t (&Cycles)[3],
                       Ports &Used) {
  for (unsigned N = 0; N != 3; ++N) {
    auto [Channel, Register] = Reads.Registers[N];
    if (Reads.FixedCycles[N] &&
        (Reads.isTrans() || Reads.FixedCycles[N] != Cycles[N]))
      return false;
    if (Reads.isTrans() && Reads.IsComputed[N] && Cycles[N] < Reads.Constants)
      return false;
    if (Register == 0 || (!Reads.isTrans() && N == 1 &&
                          Reads.Registers[1] == Reads.Registers[0]))
      continue;
    uint32_t &Port = Used[Cycles[N]][Channel];
    if (Port != 0 && Port != Register)
      return false;
    Port = Register;
  }
  return true;
}

static bool solve(ArrayRef<SlotReads> Slots, const Ports &Used,
                  Swizzles &Found) {
  static constexpr uint8_t Vector[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0},
                                          {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};
  static constexpr uint8_t Trans[][3] = {
      {2, 1, 0}, {1, 2, 2}, {2, 1, 2}, {2, 2, 1}};
  if (Slots.empty())
    return true;
  const SlotReads &Reads = Slots.front();
  unsigned End = Reads.isTrans() ? std::size(Trans) : std::size(Vector);
  SmallVector<Ports, 6> Tried;
  for (unsigned Swizzle = 0; Swizzle != End; ++Swizzle) {
    Ports Next = Used;
    if (!claimPorts(Reads, Reads.isTrans() ? Trans[Swizzle] : Vector[Swizzle],
                    Next) ||
        is_contained(Tried, Next))
      continue;
    if (solve(Slots.drop_front(), Next, Found)) {
      Found[Reads.Slot] = Swizzle;
      return true;
    }
    Tried.push_back(Next);
  }
  return false;
}

static SlotReads describeReads(const Kernel &K, const Inst &I, unsigned Part) {
  SlotReads Reads{I.Slot + Part};
  for (auto [N, Source] : enumerate(getSourcesOfPart(K, I, Part))) {
    Reads.IsComputed[N] = Source.isValue();
    Reads.Constants += !Source.isValue();
    // Queue B delivers in cycle 1, the rest in 0.
    if (Source.Kind >= Operand::Queue)
      Reads.FixedCycles[N] = Source.Kind == Operand::QueueB ? 1 : 0;
    if (Source.isValue() && !Source.IsForwarded)
      Reads.Registers[N] = {K.getChannel(Source.Number), Source.Number + 1};
  }
  if (I.Op == Opcode::ReadIndexed) {
    Reads.Registers[0] = {I.Resource, ~I.Offset - (I.IsGlued ? NumGPRs : 0)};
    Reads.IsComputed[0] = true;
  }
  return Reads;
}

/// The search would take long to find this out.
static bool overloadsChannel(ArrayRef<SlotReads> Slots) {
  std::array<SmallVector<uint32_t, 4>, NumChannels> Wanted;
  for (const SlotReads &Reads : Slots)
    for (auto [Channel, Register] : Reads.Registers)
      if (Register != 0)
        addOnce(Wanted[Channel], Register);
  return any_of(Wanted, [](auto &Registers) { return Registers.size() > 3; });
}

std::optional<Swizzles> clover::findSwizzles(const Kernel &K,
                                             ArrayRef<const Inst *> Members) {
  SmallVector<SlotReads, NumSlots> Slots;
  for (const Inst *I : Members)
    for (unsigned Part = 0, End = K.getSlotCount(*I); Part != End; ++Part) {
      const SlotReads &Reads = Slots.emplace_back(describeReads(K, *I, Part));
      if (Reads.isTrans() && Reads.Constants > 2)
        return std::nullopt;
    }
  Swizzles Found = {};
  if (overloadsChannel(Slots) || !solve(Slots, {}, Found))
    return std::nullopt;
  return Found;
}

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Assigns slots and channels.
//
//===----------------------------------------------------------------------===//

#include "CloverBundleBuilder.h"

using namespace llvm;
using namespace llvm::clover;

/// Places the instructions with the least choice first.
std::optional<BundleBuilder::Placements> BundleBuilder::place() const {
  SmallVector<std::pair<unsigned, unsigned>, NumSlots + 1> Order;
  for (auto [N, I] : enumerate(Members)) {
    Shape S = K.getShape(*I);
    Order.emplace_back(S > Shape::Vector ? 0
                                         : (K.getResultChannel(*I) ? 1 : 3) +
                                               (S == Shape::Any),
                       N);
  }
  std::sort(Order.begin(), Order.end());

  Placements Result(Members.size());
  unsigned Taken = 0;
  for (auto [Rank, N] : Order) {
    const Inst &I = *Members[N];
    auto Choose = [&](unsigned Avoided) -> uint8_t {
      const uint8_t *Free =
          find_if(Preference, [&](uint8_t C) { return !(Avoided >> C & 1); });
      // Both results of a read must leave their queues in this bundle.
      uint8_t Otherwise =
          I.IsGlued ? countr_one(Avoided) % NumChannels : Preference[0];
      return K.getResultChannel(I).value_or(Free == Preference.end() ? Otherwise
                                                                     : *Free);
    };
    Placement &P = Result[N];
    switch (Shape S = K.getShape(I)) {
    case Shape::Any:
    case Shape::Vector:
      // No field names the slot: an instruction goes to the trans slot only if
      // its channel's slot is taken.
      P.Slot = P.Channel = Choose(Taken);
      if (S == Shape::Any && (Taken >> P.Channel & 1) &&
          (I.getFirstResult() != NoValue || I.Op == Opcode::WriteIndexed))
        P.Slot = TransSlot;
      break;
    case Shape::Trans:
      P = {TransSlot, Choose(0)};
      break;
    case Shape::Three:
      // In w, it would take a fourth slot.
      P = {0, K.getResultChannel(I).value_or(Choose(1 << 3) % 3)};
      break;
    default:
      P = {0, Choose(0)};
    }
    unsigned Slots = maskTrailingOnes<unsigned>(K.getSlotCount(I)) << P.Slot;
    if (Taken & Slots)
      return std::nullopt;
    Taken |= Slots;
  }
  return Result;
}

/// The members keep their places unless the new ones work out.
bool BundleBuilder::placeWithPorts() {
  std::optional<Placements> Placed = place();
  if (!Placed)
    return false;
  auto Apply = [&](const Placements &Chosen) {
    for (auto [Member, P] : zip(Members, Chosen))
      Member->Slot = P.Slot;
  };
  Apply(*Placed);
  if (findSwizzles(K, Members)) {
    Places = std::move(*Placed);
    return true;
  }
  Apply(Places);
  return false;
}

bool BundleBuilder::tryToAdd(Inst &I) {
  if (SlotsTaken + K.getSlotCount(I) > NumSlots)
    return false;
  BundleConstants MoreConstants = Constants;
  MoreConstants.add(I);
  ClauseUsage Longer = Clause;
  Longer.add(I);
  if (!MoreConstants.fits() || !Longer.fits())
    return false;
  Members.push_back(&I);
  if (!placeWithPorts()) {
    Members.pop_back();
    return false;
  }
  Constants = std::move(MoreConstants);
  Clause = std::move(Longer);
  SlotsTaken += K.getSlotCount(I);
  return true;
}

ClauseUsage BundleBuilder::finish() {
  for (auto [I, P] : zip(Members, Places))
    if (!I->has(OpcodeInfo::Double) && I->getFirstResult() != NoValue)
      K.Values[I->Results[0]].Channel = P.Channel;
  Clause.Size += SlotsTaken + divideCeil(Constants.Literals.size(), 2);
  return Clause;
}

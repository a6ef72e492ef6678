//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The rules for bundles and clauses.
//
//===----------------------------------------------------------------------===//

#include "CloverIssueRules.h"
#include "CloverVerifier.h"

using namespace llvm;
using namespace llvm::clover;

static bool canTakeSlot(const Kernel &K, const Inst &I, unsigned Taken) {
  std::optional<uint8_t> Channel = K.getResultChannel(I);
  switch (K.getShape(I)) {
  case Shape::Any:
    // No field names the slot: it is the channel's, unless that is taken.
    if (I.Slot == TransSlot)
      return Channel && (Taken >> *Channel & 1);
    [[fallthrough]];
  case Shape::Vector:
    return I.Slot != TransSlot && Channel.value_or(I.Slot) == I.Slot;
  case Shape::Trans:
    return I.Slot == TransSlot;
  default:
    return I.Slot == 0;
  }
}

static bool defines(ArrayRef<Inst> Instructions, ValueID V) {
  return any_of(Instructions,
                [&](const Inst &I) { return is_contained(I.Results, V); });
}

static const char *checkBundle(const Kernel &K, ArrayRef<Inst> Bundle) {
  unsigned Taken = 0;
  BundleConstants Constants;
  for (auto [N, I] : enumerate(Bundle)) {
    if (I.getUnit() != Unit::ALU || (N == 0) == I.JoinsBundle ||
        (N != 0 && (I.StartsClause || (I.IsGlued && !Bundle[N - 1].IsGlued))) ||
        (I.Op == Opcode::Barrier && Bundle.size() != 1))
      return "these instructions cannot be one bundle";
    unsigned Slots = maskTrailingOnes<unsigned>(K.getSlotCount(I)) << I.Slot;
    if (Taken & Slots)
      return "two instructions take one slot";
    Taken |= Slots;
    Constants.add(I);
    auto IsWritten = [&, N = N](ValueID V) {
      return defines(Bundle.take_front(N), V);
    };
    if (any_of(I.usedValues(), IsWritten) ||
        any_of(I.definedValues(), IsWritten))
      return "an instruction depends on another in its bundle";
  }
  if (!all_of(Bundle, [&](const Inst &I) { return canTakeSlot(K, I, Taken); }))
    return "an instruction is in the wrong slot";
  if (!Constants.fits())
    return "the bundle reads too many constants";
  if (!findSwizzles(K, to_vector(make_pointer_range(Bundle))))
    return "the read ports cannot deliver the bundle's sources";
  return nullptr;
}

static bool isForwardedFrom(ArrayRef<Inst> Previous, ValueID V) {
  return any_of(Previous, [&](const Inst &I) {
    return I.getFirstResult() == V && !I.has(OpcodeInfo::Double);
  });
}

static Error verifyBundles(const Kernel &K, unsigned Index) {
  ArrayRef<Inst> Previous;
  for (ArrayRef<Inst> Rest = K.Blocks[Index].Instructions; !Rest.empty();) {
    ArrayRef<Inst> Bundle = takeBundle(Rest);
    const Inst &First = Bundle[0];
    if (First.getUnit() != Unit::ALU && Bundle.size() == 1 &&
        !First.JoinsBundle) {
      if (!First.isTransparent())
        Previous = {};
      if (First.Op == Opcode::Spill && First.Results[0] != NoValue &&
          K.getChannel(First.Results[0]) !=
              K.getChannel(First.Sources[0].Number))
        return makeViolation(K, Index, &First, "a spill keeps the channel");
      continue;
    }
    if (const char *Rule = checkBundle(K, Bundle))
      return makeViolation(K, Index, &First, Rule);
    if (First.StartsClause)
      Previous = {};
    for (const Inst &I : Bundle)
      if ((I.IsGlued && Previous.empty()) ||
          any_of(I.Sources, [&](const Operand &Source) {
            return Source.IsForwarded &&
                   !isForwardedFrom(Previous, Source.Number);
          }))
        return makeViolation(K, Index, &I,
                             "the clause's previous bundle lacks what this "
                             "instruction takes from it");
    Previous = Bundle;
  }
  return Error::success();
}

static const char *checkClause(const Kernel &K, ArrayRef<Inst> Clause) {
  Unit On = Clause[0].getUnit();
  if (Clause[0].StartsClause != (On == Unit::ALU || On == Unit::Fetch))
    return "ALU instructions and fetches, and only they, are in clauses";
  ClauseUsage Usage;
  unsigned Fetches = 0;
  for (ArrayRef<Inst> Rest = Clause; !Rest.empty();) {
    ArrayRef<Inst> Earlier = Clause.drop_back(Rest.size());
    ArrayRef<Inst> Bundle = takeBundle(Rest);
    if (Bundle[0].getUnit() == Unit::ALU)
      Usage.addBundle(K, Bundle);
    if (Bundle[0].getUnit() != Unit::Fetch)
      continue;
    if (++Fetches > MaxFetchesInClause)
      return "the clause has too many fetches";
    if (any_of(Bundle[0].usedValues(), [&](ValueID V) {
          return any_of(Earlier, [&](const Inst &I) {
            return I.getUnit() == Unit::Fetch && is_contained(I.Results, V);
          });
        }))
      return "a fetch takes its address from another in its clause";
  }
  return Usage.fits() ? nullptr
                      : "the clause is too long, reads too many parameters, or "
                        "has a barrier that cannot end it";
}

Error clover::verifySchedule(const Kernel &K) {
  for (auto [Index, B] : enumerate(K.Blocks)) {
    if (Error E = verifyBundles(K, Index))
      return E;
    for (ArrayRef<Inst> Rest = B.Instructions;
         K.Reached >= Stage::InClauses && !Rest.empty();) {
      ArrayRef<Inst> Clause = takeClause(Rest);
      if (const char *Rule = checkClause(K, Clause))
        return makeViolation(K, Index, Clause.data(), Rule);
    }
  }
  return Error::success();
}

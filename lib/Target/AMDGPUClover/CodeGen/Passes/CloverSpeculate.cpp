//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Moves the first arithmetic of an if's body before its branch. A test of
/// bounds is a chain that leaves most slots empty, and the addresses of the
/// fetches behind it fit into those. That also saves their clause.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/CodeGen/Analysis/CloverLiveness.h"
#include "CloverPasses.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;
using namespace llvm::clover;

namespace {
struct Budget {
  unsigned Slots, Bundles;
};
} // namespace

/// All that moves is lost on a wavefront that skips the body. Few fail the test
/// of bounds that starts a kernel.
constexpr Budget OfAnyBranch = {24, 6}, OfBoundsTest = {48, 16};

/// Says for each instruction of \p Body whether it can go before \p Branch. The
/// result is empty if they would be too many.
static std::vector<bool> choose(const Kernel &K, ArrayRef<Inst> Body,
                                const Inst &Branch, Budget Limit,
                                function_ref<bool(ValueID)> IsLiveElsewhere) {
  std::vector<bool> Moves;
  // What the instructions that stay have read and written.
  SmallDenseSet<ValueID, 32> Read(from_range, Branch.usedValues()), Written;
  SmallDenseMap<ValueID, unsigned, 32> KnownAfter;
  auto IsWritten = [&](ValueID V) { return Written.contains(V); };
  auto IsInUse = [&](ValueID V) {
    return Read.contains(V) || IsWritten(V) || IsLiveElsewhere(V) ||
           K.Values[V].Kind != ValueInfo::Ordinary;
  };
  unsigned Slots = 0;
  for (const Inst &I : Body) {
    Moves.push_back(I.getUnit() == Unit::ALU && !I.Touches &&
                    !I.has(OpcodeInfo::Branch) &&
                    none_of(I.usedValues(), IsWritten) &&
                    none_of(I.definedValues(), IsInUse));
    if (!Moves.back()) {
      Read.insert_range(I.usedValues());
      Written.insert_range(I.definedValues());
      continue;
    }
    unsigned Bundles = 1;
    for (ValueID V : I.usedValues())
      Bundles = std::max(Bundles, KnownAfter.lookup(V) + 1);
    for (ValueID V : I.definedValues())
      KnownAfter[V] = Bundles;
    // There is one trans slot, and the test may need it too.
    Slots += K.getShape(I) == Shape::Trans ? 3 : K.getSlotCount(I);
    if (Slots > Limit.Slots || Bundles > Limit.Bundles)
      return {};
  }
  return Moves;
}

/// Whether the body starts with a clause of its own only for what would move.
static bool savesClause(const Block &Body, const std::vector<bool> &Moves) {
  for (auto [I, Goes] : zip(Body.Instructions, Moves))
    if (!Goes && !I.isTransparent())
      return I.getUnit() != Unit::ALU;
  return false;
}

void clover::speculate(Kernel &K) {
  std::vector<unsigned> Entries(K.Blocks.size());
  for (const Block &B : K.Blocks)
    for (unsigned Successor : B.Successors)
      ++Entries[Successor];
  std::optional<Liveness> Live;
  for (unsigned Index = 1; Index < K.Blocks.size(); ++Index) {
    Block &Head = K.Blocks[Index - 1], &Body = K.Blocks[Index];
    if (!equal(Head.After, std::array{Marker::If}) || Entries[Index] != 1 ||
        Head.Successors.size() != 2 || !is_contained(Head.Successors, Index))
      continue;
    if (!Live)
      Live.emplace(K);
    unsigned Other = Head.Successors[Head.Successors[0] == Index];
    bool TestsBounds = Index == 1 && K.Blocks[Other].Successors.empty();
    std::vector<bool> Moves =
        choose(K, Body.Instructions, Head.Instructions.back(),
               TestsBounds ? OfBoundsTest : OfAnyBranch, [&](ValueID V) {
                 return Live->isLiveAt(V, Live->BlockStarts[Other]);
               });
    if (Moves.empty() || !savesClause(Body, Moves))
      continue;
    std::vector<Inst> Old = std::exchange(Body.Instructions, {});
    for (auto [I, Goes] : zip(Old, Moves))
      if (Goes)
        Head.Instructions.insert(std::prev(Head.Instructions.end()), I);
      else
        Body.Instructions.push_back(I);
  }
}

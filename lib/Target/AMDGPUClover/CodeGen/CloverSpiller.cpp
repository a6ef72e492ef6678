//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Moves values to scratch memory until few enough are live. A spilled value is
/// stored after each write, and loaded again for its uses.
//
//===----------------------------------------------------------------------===//

#include "CloverLiveness.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

using namespace llvm;
using namespace llvm::clover;

/// Where too many values are live, takes the one whose next use is farthest.
static std::vector<ValueID> chooseVictims(KernelCode &K, unsigned Limit) {
  Liveness Live(K, /*IsScheduled=*/false);
  std::vector<SmallVector<unsigned, 2>> Uses(K.Values.size());
  for (const Block &B : K.Blocks)
    for (const Inst &I : B.Instructions)
      for (const Operand &Source : I.Sources)
        if (Source.isValue())
          Uses[Source.Number].push_back(2 * I.Step);

  // An end sorts before a start at the same position.
  std::vector<std::tuple<unsigned, bool, ValueID>> Events;
  for (auto [V, Range] : enumerate(Live.Ranges))
    for (const Segment &S : Range)
      Events.insert(Events.end(), {{S.Start, true, V}, {S.End, false, V}});
  sort(Events);

  std::vector<ValueID> Victims;
  std::vector<bool> IsVictim(K.Values.size());
  std::set<ValueID> Active;
  for (auto [Position, Starts, V] : Events) {
    if (!Starts)
      Active.erase(V);
    else if (!IsVictim[V])
      Active.insert(V);
    if (Active.size() <= Limit)
      continue;
    auto Distance = [&, Position = Position](ValueID Candidate) -> int64_t {
      if (!K.Values[Candidate].IsSpillable)
        return -1;
      const unsigned *Next = lower_bound(Uses[Candidate], Position);
      return Next == Uses[Candidate].end() ? UINT_MAX : *Next;
    };
    ValueID Farthest = *max_element(Active, [&](ValueID A, ValueID B) {
      return Distance(A) < Distance(B);
    });
    if (Distance(Farthest) < 0)
      continue;
    Victims.push_back(Farthest);
    IsVictim[Farthest] = true;
    Active.erase(Farthest);
  }
  return Victims;
}

static void rewriteBlock(KernelCode &K, Block &B,
                         const DenseMap<ValueID, unsigned> &Elements) {
  // A value that was at hand this few instructions ago is used again.
  constexpr size_t Reach = 12;
  DenseMap<ValueID, std::pair<ValueID, size_t>> AtHand;
  auto Access = [&](Operation::KindType Kind, ValueID V) {
    return Operation{Kind, 0, 0, Elements.at(V), AliasesSpills};
  };

  std::vector<Inst> Old = std::move(B.Instructions);
  B.Instructions.clear();
  for (auto [Index, I] : enumerate(Old)) {
    for (Operand &Source : I.Sources) {
      if (!Source.isValue() || !Elements.contains(Source.Number))
        continue;
      auto &[Holder, Until] = AtHand[Source.Number];
      if (Index >= Until) {
        Holder = K.createValue();
        B.Instructions.push_back({Inst::Fetch,
                                  0,
                                  {Holder},
                                  {},
                                  I.Loc,
                                  Access(Operation::Reload, Source.Number)});
        Until = Index + Reach;
      }
      Source.Number = Holder;
    }
    B.Instructions.push_back(I);
    for (ValueID V : I.Results) {
      if (V == NoValue || !Elements.contains(V))
        continue;
      B.Instructions.push_back({Inst::Export,
                                0,
                                {},
                                {Operand::value(V)},
                                I.Loc,
                                Access(Operation::Spill, V)});
      AtHand[V] = {V, Index + Reach};
    }
  }
}

void clover::spill(KernelCode &K, unsigned Limit) {
  DenseMap<ValueID, unsigned> Elements;
  for (ValueID V : chooseVictims(K, Limit))
    Elements[V] = K.TotalScratchElements++;
  for (Block &B : K.Blocks)
    rewriteBlock(K, B, Elements);
}

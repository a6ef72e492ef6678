//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Computes live ranges, walking up from each value's uses.
//
//===----------------------------------------------------------------------===//

#include "CloverLiveness.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

struct Occurrence {
  unsigned Position;
  unsigned Block;
  /// For a write.
  ValueID Origin;

  bool isWrite() const { return Position % 2 == 1; }
};

class RangeBuilder {
public:
  RangeBuilder(const KernelCode &K, ArrayRef<unsigned> BlockStarts)
      : BlockStarts(BlockStarts), Predecessors(K.Blocks.size()),
        LiveIn(K.Blocks.size(), NoValue), LiveOut(LiveIn), Written(LiveIn),
        Touched(LiveIn) {
    for (auto [Index, B] : enumerate(K.Blocks))
      for (unsigned Successor : B.Successors)
        Predecessors[Successor].push_back(Index);
  }

  LiveRange build(ValueID V, ArrayRef<Occurrence> Occurrences);

private:
  SmallVector<unsigned> propagate(ValueID V, ArrayRef<Occurrence> Occurrences);

  ArrayRef<unsigned> BlockStarts;
  std::vector<SmallVector<unsigned, 2>> Predecessors;
  /// By block: the last value for which each of these was true.
  std::vector<ValueID> LiveIn, LiveOut, Written, Touched;
};

} // namespace

/// Returns the blocks that \p V is live into.
SmallVector<unsigned>
RangeBuilder::propagate(ValueID V, ArrayRef<Occurrence> Occurrences) {
  SmallVector<unsigned> Entered;
  auto Enter = [&](unsigned Block) {
    if (Written[Block] != V && std::exchange(LiveIn[Block], V) != V)
      Entered.push_back(Block);
  };
  for (const Occurrence &O : Occurrences) {
    Touched[O.Block] = V;
    if (O.isWrite())
      Written[O.Block] = V;
    else
      Enter(O.Block);
  }
  for (size_t I = 0; I != Entered.size(); ++I)
    for (unsigned Predecessor : Predecessors[Entered[I]]) {
      LiveOut[Predecessor] = V;
      Enter(Predecessor);
    }
  return Entered;
}

LiveRange RangeBuilder::build(ValueID V, ArrayRef<Occurrence> Occurrences) {
  LiveRange Pieces;
  for (unsigned Block : propagate(V, Occurrences))
    if (Touched[Block] != V)
      Pieces.push_back({BlockStarts[Block], BlockStarts[Block + 1], V});

  for (auto [I, O] : enumerate(Occurrences)) {
    if (O.isWrite())
      Pieces.push_back({O.Position, 0, O.Origin});
    else if (I == 0 || Occurrences[I - 1].Block != O.Block)
      Pieces.push_back({BlockStarts[O.Block], 0, V});
    bool IsLast =
        I + 1 == Occurrences.size() || Occurrences[I + 1].Block != O.Block;
    Pieces.back().End = IsLast && LiveOut[O.Block] == V
                            ? BlockStarts[O.Block + 1]
                            : O.Position + 1;
  }

  sort(Pieces);
  LiveRange Range;
  for (const Segment &S : Pieces)
    if (!Range.empty() && Range.back().End == S.Start &&
        Range.back().Origin == S.Origin && S.Start % 2 == 0)
      Range.back().End = S.End;
    else
      Range.push_back(S);
  return Range;
}

/// A block has a step of its own at each end, which no clause includes.
static std::vector<unsigned> numberSteps(KernelCode &K, bool IsScheduled) {
  std::vector<unsigned> BlockStarts;
  unsigned Step = 0;
  for (Block &B : K.Blocks) {
    BlockStarts.push_back(2 * Step);
    std::optional<unsigned> Previous;
    for (Inst &I : B.Instructions) {
      Step += !IsScheduled || std::exchange(Previous, I.Step) != I.Step;
      I.Step = Step;
    }
    Step += 2;
  }
  BlockStarts.push_back(2 * Step);
  return BlockStarts;
}

Liveness::Liveness(KernelCode &K, bool IsScheduled)
    : Ranges(K.Values.size()), BlockStarts(numberSteps(K, IsScheduled)) {
  std::vector<SmallVector<Occurrence, 3>> Occurrences(K.Values.size());
  std::vector<unsigned> Writes(K.Values.size());
  for (auto [Index, B] : enumerate(K.Blocks))
    for (const Inst &I : B.Instructions) {
      for (const Operand &Source : I.Sources)
        if (Source.isValue() && !Source.Forwarded)
          Occurrences[Source.Number].push_back(
              {2 * I.Step, unsigned(Index), NoValue});
      for (ValueID V : I.Results)
        if (V != NoValue) {
          ++Writes[V];
          Occurrences[V].push_back({(2 * I.Step) + 1, unsigned(Index),
                                    I.isCopy() ? I.Sources[0].Number : V});
        }
    }

  RangeBuilder Builder(K, BlockStarts);
  for (auto [V, List] : enumerate(Occurrences)) {
    // Only a value with one write can vouch for its copies.
    for (Occurrence &O : List)
      if (O.isWrite() && (Writes[O.Origin] != 1 || Writes[V] == 1))
        O.Origin = V;
    sort(List, [](const Occurrence &A, const Occurrence &B) {
      return A.Position < B.Position;
    });
    Ranges[V] = Builder.build(V, List);
  }
  for (const Flag &F : K.Flags)
    Ranges[F.Value] = {
        {BlockStarts[F.ResetBlock], BlockStarts[F.Target], F.Value}};
}

bool Liveness::isLiveAt(ValueID V, unsigned Position) const {
  const Segment *After = upper_bound(Ranges[V], Segment{Position, 0, 0});
  return After != Ranges[V].begin() && std::prev(After)->End > Position;
}

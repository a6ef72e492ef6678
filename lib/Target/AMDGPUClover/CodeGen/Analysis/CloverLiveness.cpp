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
#include "CloverLoops.h"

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
  RangeBuilder(const Kernel &K, ArrayRef<unsigned> BlockStarts)
      : BlockStarts(BlockStarts), Predecessors(findPredecessors(K)),
        LoopDepths(K.getLoopDepths()), LiveIn(K.Blocks.size(), NoValue),
        LiveOut(LiveIn), Written(LiveIn), Touched(LiveIn) {}

  LiveRange alongEdges(ValueID V, ArrayRef<Occurrence> Occurrences);
  LiveRange alongStructure(ValueID V, ArrayRef<Occurrence> Occurrences) const;

private:
  SmallVector<unsigned> propagate(ValueID V, ArrayRef<Occurrence> Occurrences);

  ArrayRef<unsigned> BlockStarts;
  std::vector<SmallVector<unsigned, 2>> Predecessors;
  std::vector<unsigned> LoopDepths;
  /// By block: the last value for which each of these was true.
  std::vector<ValueID> LiveIn, LiveOut, Written, Touched;
};

} // namespace

/// Returns the blocks that \p V is live into.
SmallVector<unsigned>
RangeBuilder::propagate(ValueID V, ArrayRef<Occurrence> Occurrences) {
  SmallVector<unsigned> Entered;
  auto Enter = [&](unsigned Block) {
    if (Written[Block] == V || LiveIn[Block] == V)
      return;
    LiveIn[Block] = V;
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

LiveRange RangeBuilder::alongEdges(ValueID V,
                                   ArrayRef<Occurrence> Occurrences) {
  SmallVector<Segment, 8> Pieces;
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

  std::sort(Pieces.begin(), Pieces.end());
  LiveRange Range;
  for (const Segment &S : Pieces)
    if (!Range.empty() && Range.back().End == S.Start &&
        Range.back().Origin == S.Origin && S.Start % 2 == 0)
      Range.back().End = S.End;
    else
      Range.push_back(S);
  return Range;
}

/// From the first write, which is in no loop, to past the loops of the last.
LiveRange RangeBuilder::alongStructure(ValueID V,
                                       ArrayRef<Occurrence> Occurrences) const {
  unsigned End = Occurrences.back().Position + 1;
  for (unsigned Block = Occurrences.back().Block;
       Block != LoopDepths.size() && LoopDepths[Block] != 0; ++Block)
    End = BlockStarts[Block + 1];
  return {{Occurrences.front().Position, End, V}};
}

/// A block has a step of its own at each end, which no clause includes.
void Liveness::number(const Kernel &K) {
  unsigned Step = 0;
  for (const Block &B : K.Blocks) {
    BlockStarts.push_back(2 * Step);
    FirstInstructions.push_back(Positions.size());
    for (const Inst &I : B.Instructions) {
      Step += !I.JoinsBundle;
      Positions.push_back(2 * Step);
    }
    Step += 2;
  }
  BlockStarts.push_back(2 * Step);
}

Liveness::Liveness(const Kernel &K) : Ranges(K.Values.size()) {
  number(K);
  std::vector<SmallVector<Occurrence, 3>> Occurrences(K.Values.size());
  std::vector<unsigned> Writes(K.Values.size());
  for (unsigned Block = 0; Block != K.Blocks.size(); ++Block)
    for (auto [Index, I] : enumerate(K.Blocks[Block].Instructions)) {
      unsigned Position = getPosition(Block, Index);
      for (const Operand &Source : I.Sources)
        if (Source.isValue() && !Source.IsForwarded)
          Occurrences[Source.Number].push_back({Position, Block, NoValue});
      if (I.SkipsWrite)
        continue;
      for (ValueID V : I.definedValues()) {
        ++Writes[V];
        Occurrences[V].push_back(
            {Position + 1, Block, I.isCopy() ? I.Sources[0].Number : V});
      }
    }

  RangeBuilder Builder(K, BlockStarts);
  for (auto [V, List] : enumerate(Occurrences)) {
    if (List.empty())
      continue;
    // Only a value with one write can vouch for its copies.
    for (Occurrence &O : List)
      if (O.isWrite() && (Writes[O.Origin] != 1 || Writes[V] == 1))
        O.Origin = V;
    Ranges[V] = K.Values[V].Kind == ValueInfo::Steering
                    ? Builder.alongStructure(V, List)
                    : Builder.alongEdges(V, List);
  }
}

bool Liveness::isLiveAt(ValueID V, unsigned Position) const {
  const Segment *After = upper_bound(Ranges[V], Segment{Position, 0, 0});
  return After != Ranges[V].begin() && std::prev(After)->End > Position;
}

std::vector<LiveEvent> Liveness::getEvents(const Kernel &K) const {
  std::vector<LiveEvent> Events;
  for (ValueID V = 0; V != Ranges.size(); ++V)
    if (!K.isSpilled(V))
      for (const Segment &S : Ranges[V])
        Events.insert(Events.end(), {{S.Start, true, V}, {S.End, false, V}});
  stable_sort(Events, [](const LiveEvent &A, const LiveEvent &B) {
    return std::pair(A.Position, A.Starts) < std::pair(B.Position, B.Starts);
  });
  return Events;
}

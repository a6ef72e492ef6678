//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Moves values to scratch memory until few enough are live.
///
/// One sweep over the code drops, wherever too many values are in registers,
/// the one whose next use is farthest. Such a value has a home in scratch
/// memory, where it is between blocks. It is loaded when it is needed, and
/// stored when it is dropped or its block ends, if it has changed.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/CodeGen/Analysis/CloverLiveness.h"
#include "CloverPasses.h"
#include "CloverSpillCode.h"
#include "llvm/ADT/DenseMap.h"
#include <set>

using namespace llvm;
using namespace llvm::clover;

namespace {

/// Values are counted by their channel, or as having none yet.
constexpr unsigned NumPools = NumChannels + 1;
using Counts = std::array<unsigned, NumPools>;

/// After which position a value leaves its register.
using Drop = std::pair<unsigned, ValueID>;

class Spiller {
public:
  explicit Spiller(Kernel &K) : K(K), Live(K), Events(Live.getEvents(K)) {}
  Error run();

private:
  unsigned getPool(ValueID V) const {
    return K.Values[V].Channel.value_or(NumChannels);
  }
  Counts countArrays() const;
  void findUses();
  unsigned getNextUse(ValueID V, unsigned Position, unsigned Block) const;
  void hold(ValueID V, unsigned NextUse);
  void release(ValueID V);
  void dropExcess(unsigned Position);
  void sweep();
  void rewrite(unsigned Index, ArrayRef<Drop> &Rest);

  Kernel &K;
  Liveness Live;
  std::vector<LiveEvent> Events;
  unsigned Registers = 0;
  std::vector<SmallVector<unsigned, 2>> Uses;
  /// By block: the positions that its innermost loop spans, or else nothing.
  std::vector<std::pair<unsigned, unsigned>> LoopSpans;

  Counts Held = {};
  /// The held values that can be dropped, by their next use.
  std::array<std::set<std::pair<unsigned, ValueID>>, NumPools> Candidates;
  std::vector<std::optional<unsigned>> NextUses;
  std::vector<ValueID> Homes;
  std::vector<Drop> Drops;
  unsigned NextChannel = 0;
};

} // namespace

static unsigned sum(const Counts &Held) { return sum_of(Held); }

static unsigned countRegisters(const Counts &Held) {
  return std::max<unsigned>(divideCeil(sum(Held), NumChannels),
                            *max_element(drop_end(Held)));
}

Counts Spiller::countArrays() const {
  Counts Arrays = {};
  copy(K.IndexedGPRs, Arrays.begin());
  return Arrays;
}

void Spiller::findUses() {
  Uses.resize(K.Values.size());
  // The blocks that still lack their span, and the first of each open loop.
  std::vector<unsigned> Loops, Open;
  for (auto [Index, B] : enumerate(K.Blocks)) {
    for (auto [N, I] : enumerate(B.Instructions))
      for (ValueID V : I.usedValues())
        Uses[V].push_back(Live.getPosition(Index, N));
    LoopSpans.emplace_back(0, 0);
    if (!Open.empty())
      Loops.push_back(Index);
    for (Marker M : B.After) {
      if (M == Marker::Loop)
        Open.push_back(Index + 1);
      if (M != Marker::EndLoop)
        continue;
      for (; !Loops.empty() && Loops.back() >= Open.back(); Loops.pop_back())
        LoopSpans[Loops.back()] = {Live.BlockStarts[Open.back()],
                                   Live.BlockStarts[Index + 1]};
      Open.pop_back();
    }
  }
}

/// After \p Position. What the next time round the loop needs comes before all
/// that follows the loop.
unsigned Spiller::getNextUse(ValueID V, unsigned Position,
                             unsigned Block) const {
  const unsigned *Next = upper_bound(Uses[V], Position);
  unsigned Ahead = Next == Uses[V].end() ? UINT_MAX : *Next;
  auto [Start, End] = LoopSpans[Block];
  bool IsUsedInLoop =
      End != 0 && Next != Uses[V].begin() && *std::prev(Next) >= Start;
  return IsUsedInLoop ? std::min(Ahead, End) : Ahead;
}

void Spiller::hold(ValueID V, unsigned NextUse) {
  release(V);
  NextUses[V] = NextUse;
  ++Held[getPool(V)];
  if (K.Values[V].Kind == ValueInfo::Ordinary && !K.Values[V].Location)
    Candidates[getPool(V)].emplace(NextUse, V);
}

void Spiller::release(ValueID V) {
  if (std::optional<unsigned> Key = std::exchange(NextUses[V], std::nullopt)) {
    --Held[getPool(V)];
    Candidates[getPool(V)].erase({*Key, V});
  }
}

void Spiller::dropExcess(unsigned Position) {
  while (countRegisters(Held) > Registers) {
    bool IsAllFull = sum(Held) > Registers * NumChannels;
    std::pair<unsigned, ValueID> Farthest = {0, NoValue};
    for (auto [Pool, Values] : enumerate(Candidates))
      if (!Values.empty() &&
          (IsAllFull || (Pool != NumChannels && Held[Pool] > Registers)))
        Farthest = std::max(Farthest, *Values.rbegin());
    ValueID V = Farthest.second;
    if (V == NoValue)
      return;
    release(V);
    Drops.emplace_back(Position, V);
    if (Homes[V] == NoValue)
      Homes[V] = K.createValue({ValueInfo::Spilled});
  }
}

void Spiller::sweep() {
  Held = countArrays();
  ArrayRef<LiveEvent> Rest = Events;
  for (auto [Index, B] : enumerate(K.Blocks)) {
    auto Advance = [&, Index = Index](unsigned Position) {
      while (!Rest.empty() && Rest[0].Position <= Position) {
        const LiveEvent &E = Rest.consume_front();
        if (!E.Starts)
          release(E.Value);
        else if (Homes[E.Value] == NoValue || E.Position % 2 == 1)
          hold(E.Value, getNextUse(E.Value, Position, Index));
      }
      dropExcess(Position);
    };
    Advance(Live.BlockStarts[Index]);
    SmallVector<ValueID> Touched;
    for (auto [N, I] : enumerate(B.Instructions)) {
      unsigned Position = Live.getPosition(Index, N);
      for (ValueID V : I.usedValues())
        hold(V, getNextUse(V, Position, Index));
      Advance(Position + 1);
      append_range(Touched, I.usedValues());
      append_range(Touched, I.definedValues());
    }
    for (ValueID V : Touched)
      if (Homes[V] != NoValue)
        release(V);
  }
}

void Spiller::rewrite(unsigned Index, ArrayRef<Drop> &Rest) {
  std::vector<Inst> &Output = K.Blocks[Index].Instructions;
  // What has each value now. One that has changed is its own holder.
  DenseMap<ValueID, ValueID> Holders;
  auto Leave = [&](ValueID V) {
    if (auto Found = Holders.find(V);
        Found != Holders.end() && Found->second == V) {
      // The channel decides the dword of the element. The scheduler would give
      // all that are about to leave the same one.
      if (!K.Values[V].Channel)
        K.Values[V].Channel = NextChannel++ % NumChannels;
      Output.push_back(makeSpill(Homes[V], V, Output.back().Loc));
    }
    Holders.erase(V);
  };

  SmallVector<ValueID> Written;
  std::vector<Inst> Old = std::exchange(Output, {});
  for (auto [N, I] : enumerate(Old)) {
    while (!Rest.empty() && Rest[0].first < Live.getPosition(Index, N))
      Leave(Rest.consume_front().second);
    for (Operand &Source : I.Sources) {
      if (!Source.isValue() || Homes[Source.Number] == NoValue)
        continue;
      auto [Holder, IsNew] = Holders.try_emplace(Source.Number);
      if (IsNew) {
        Holder->second = K.createValue();
        Output.push_back(
            makeReload(Holder->second, Homes[Source.Number], I.Loc));
      }
      Source.Number = Holder->second;
    }
    for (ValueID V : I.definedValues())
      if (Homes[V] != NoValue)
        Written.push_back(Holders[V] = V);
    Output.push_back(std::move(I));
  }

  size_t End = Output.size();
  for (ValueID V : Written)
    if (Live.isLiveOut(V, Index))
      Leave(V);
  if (End != 0 && Output[End - 1].has(OpcodeInfo::Branch))
    std::rotate(&Output[End - 1], Output.data() + End,
                Output.data() + Output.size());
}

Error Spiller::run() {
  Counts Now = countArrays();
  unsigned Peak = 0, PeakDwords = 0;
  for (const LiveEvent &E : Events) {
    Now[getPool(E.Value)] += E.Starts ? 1 : -1;
    Peak = std::max(Peak, countRegisters(Now));
    PeakDwords = std::max(PeakDwords, sum(Now));
  }
  // Channels never fill evenly.
  if (Peak + 1 + (K.GPRLimit / 32) <= K.GPRLimit)
    return Error::success();
  if (PeakDwords > (MaxScratchElements + K.GPRLimit) * NumChannels)
    return makeScratchError(K);

  // With scratch memory in use anyway, the scheduler is left room to batch the
  // reloads.
  Registers = std::max(K.GPRLimit - 1 - (K.GPRLimit / 8),
                       *max_element(K.IndexedGPRs) + NumOperandGPRs);
  Homes.assign(K.Values.size(), NoValue);
  NextUses.resize(K.Values.size());
  findUses();
  sweep();
  ArrayRef<Drop> Rest = Drops;
  for (unsigned Index = 0; Index != K.Blocks.size(); ++Index)
    rewrite(Index, Rest);
  constrain(K);
  return Error::success();
}

Error clover::spill(Kernel &K) { return Spiller(K).run(); }

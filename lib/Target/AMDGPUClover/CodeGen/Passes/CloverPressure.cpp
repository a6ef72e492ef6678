//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Follows each value's reads, to see which one is the last.
//
//===----------------------------------------------------------------------===//

#include "CloverPressure.h"
#include "llvm/ADT/DenseMap.h"

using namespace llvm;
using namespace llvm::clover;

/// Channels never fill evenly.
static int countUsable(unsigned GPRs) {
  return (GPRs - 1 - (GPRs / 16)) * NumChannels;
}

/// Registers buy full bundles and long clauses, and cost the wavefronts that
/// hide each other's waits. This gives up only as many of those as \p Dwords
/// need.
static unsigned chooseGPRs(int Dwords, unsigned Limit) {
  constexpr unsigned GPRsOfSIMD = 248, SpareDwords = 16;
  for (unsigned Wavefronts : {8, 6, 4})
    if (unsigned GPRs = GPRsOfSIMD / Wavefronts;
        GPRs < Limit && Dwords + int(SpareDwords) <= countUsable(GPRs))
      return GPRs;
  return Limit;
}

PressureTracker::PressureTracker(const Kernel &K)
    : K(K), Live(K), Events(Live.getEvents(K)), CountedIn(K.Values.size()) {
  copy(K.IndexedGPRs, OnEntry.begin());
  int Now = sum_of(OnEntry), Peak = Now;
  for (const LiveEvent &E : Events)
    Peak = std::max(Peak, Now += E.Starts ? 1 : -1);
  Capacity = countUsable(chooseGPRs(Peak, K.GPRLimit));
}

void PressureTracker::findLifetimes(unsigned Index) {
  ArrayRef<Inst> Instructions = K.Blocks[Index].Instructions;
  Lifetimes.clear();
  Steps.assign(Instructions.size() + 1, {});
  DenseMap<ValueID, unsigned> Latest;
  for (auto [I, S] : zip(Instructions, Steps)) {
    for (ValueID V : I.usedValues()) {
      if (K.isSpilled(V))
        continue;
      auto [Entry, IsNew] = Latest.try_emplace(V, Lifetimes.size());
      if (IsNew)
        Lifetimes.push_back({V});
      if (!is_contained(S.Reads, Entry->second)) {
        S.Reads.push_back(Entry->second);
        ++Lifetimes[Entry->second].ReadsLeft;
      }
    }
    for (ValueID V : I.definedValues())
      if (!K.isSpilled(V)) {
        S.Writes.push_back(Latest[V] = Lifetimes.size());
        Lifetimes.push_back({V});
      }
  }
  for (auto [V, Last] : Latest)
    Lifetimes[Last].ReadsLeft += Live.isLiveOut(V, Index);
}

void PressureTracker::enterBlock(unsigned Index) {
  for (; NextEvent != Events.size() &&
         Events[NextEvent].Position <= Live.BlockStarts[Index];
       ++NextEvent) {
    auto [Position, Starts, V] = Events[NextEvent];
    if (Starts)
      CountedIn[V] = K.getChannel(V);
    OnEntry[CountedIn[V]] += Starts ? 1 : -1;
  }
  findLifetimes(Index);

  std::vector<Lifetime> Unread = Lifetimes;
  Counts = OnEntry;
  for (auto [N, S] : enumerate(Steps)) {
    S.LiveBefore = sum_of(Counts);
    place(N);
  }
  Lifetimes = std::move(Unread);
  Counts = OnEntry;
}

void PressureTracker::place(unsigned N) {
  for (unsigned L : Steps[N].Reads)
    Counts[K.getChannel(Lifetimes[L].Value)] -= --Lifetimes[L].ReadsLeft == 0;
  for (unsigned L : Steps[N].Writes)
    Counts[K.getChannel(Lifetimes[L].Value)] += Lifetimes[L].ReadsLeft != 0;
}

int PressureTracker::getGrowth(unsigned N) const {
  return Steps[N].Writes.size() - count_if(Steps[N].Reads, [&](unsigned L) {
           return Lifetimes[L].ReadsLeft == 1;
         });
}

int PressureTracker::getRoom(unsigned First, unsigned End) const {
  int Peak = 0;
  for (unsigned N = First; N <= End; ++N)
    Peak = std::max(Peak, Steps[N].LiveBefore);
  return Capacity - sum_of(Counts) - (Peak - Steps[First].LiveBefore);
}

SmallVector<uint8_t, NumChannels> PressureTracker::rankChannels() const {
  // Stores, LDS and doubles all need x, so it comes last among equals.
  SmallVector<uint8_t, NumChannels> Channels = {0, 1, 2, 3};
  std::sort(Channels.begin(), Channels.end(), [&](uint8_t X, uint8_t Y) {
    return std::pair(Counts[X], Y) < std::pair(Counts[Y], X);
  });
  while (Counts[Channels.back()] + NumOperandGPRs >= K.GPRLimit &&
         Counts[Channels.back()] > Counts[Channels[0]] + 1)
    Channels.pop_back();
  return Channels;
}

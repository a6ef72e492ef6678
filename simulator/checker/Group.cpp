// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Compares the wavefronts' collective calls, and counts the intervals between
/// barriers.

#include "simulator/checker/Group.h"
#include <algorithm>

namespace r600::card {

using llvm::clover::ProbeKind;

void Group::start() {
  uint32_t Used = CopyIsPending.size();
  for (const Position &P : Positions)
    Used = std::max({Used, P.LocalBarriers, P.GlobalBarriers});
  FirstIntervals.push_back(
      FirstIntervals.empty() ? 0 : FirstIntervals.back() + Used + 1);
  Positions.assign(L.wavesPerGroup(), {});
  PendingCopies.clear();
  CopyIsPending.clear();
  Diverged = false;
}

std::string Group::describeItem(const Wave &W, unsigned Lane) const {
  return Positions[W.IndexInGroup].IsCopying ? "an asynchronous copy"
                                             : L.describeItem(W, Lane);
}

std::string Group::describeAuthor(Access A) const {
  auto Next = std::ranges::upper_bound(FirstIntervals, A.Interval);
  return A.IsCopy ? "an asynchronous copy"
                  : L.describeItem(Next - FirstIntervals.begin() - 1, A.Item);
}

void Group::diverge(const Step &S, unsigned OtherItem, bool Reaches) {
  if (std::exchange(Diverged, true))
    return;
  bool IsBarrier = S.At->Does == ProbeKind::Barrier;
  Mistakes.add(IsBarrier ? "barrier" : "async", *S.At, [&] {
    uint64_t Index = FirstIntervals.size() - 1;
    return format("%s %s that %s %s", L.describeItem(Index, S.Item).c_str(),
                  IsBarrier                       ? "waits at a barrier"
                  : S.At->Does == ProbeKind::Wait ? "waits for events in a call"
                                                  : "starts a copy",
                  L.describeItem(Index, OtherItem).c_str(),
                  Reaches ? "reaches with other arguments" : "does not reach");
  });
}

void Group::take(const Step &S, Position &P, unsigned Item) {
  if (Positions.size() == 1)
    return;
  if (P.Steps == Steps.size())
    Steps.push_back(S);
  const Step &First = Steps[P.Steps++];
  if (First.At != S.At || First.Arguments != S.Arguments)
    diverge(First, Item, First.At == S.At);
}

void Group::meet() {
  for (unsigned Index = 0; Position &P : Positions) {
    if (P.Steps != Steps.size())
      diverge(Steps[P.Steps], Index * L.WaveSize, /*Reaches=*/false);
    P.Steps = 0;
    ++Index;
  }
  Steps.clear();
}

void Group::end() {
  for (const Copy &C : PendingCopies)
    if (!Diverged)
      Mistakes.add("async", *C.At, [&] {
        return L.describeItem(FirstIntervals.size() - 1, 0) +
               " ends without waiting for this copy";
      });
}

/// A new event is the number of its first copy, from 1.
uint32_t Group::startCopy(const ProbeRecord &R, Position &P, uint32_t Event) {
  uint32_t Index = P.Copies++;
  P.IsCopying = true;
  if (Event == 0 || Event > Index)
    Event = Index + 1;
  if (Index == CopyIsPending.size()) {
    CopyIsPending.push_back(true);
    PendingCopies.push_back({&R, Index, Event});
  }
  return Event;
}

void Group::wait(const ProbeRecord &R, uint32_t Event) {
  if ((Event == 0 || Event > CopyIsPending.size()) && !Diverged)
    Mistakes.add("async", R, [&] {
      return L.describeItem(FirstIntervals.size() - 1, 0) +
             " waits for an event that no copy has returned";
    });
  std::erase_if(PendingCopies, [&](const Copy &C) {
    CopyIsPending[C.Index] = C.Event != Event;
    return C.Event == Event;
  });
}

uint32_t Group::run(const ProbeRecord &R, const Wave &W, LaneMask Lanes,
                    std::span<const uint32_t> X, std::span<const uint32_t> Y) {
  Position &P = Positions[W.IndexInGroup];
  if (R.Does == ProbeKind::CopyEnd) {
    P.IsCopying = false;
    return 0;
  }

  unsigned FirstItem = W.IndexInGroup * L.WaveSize;
  unsigned First = std::countr_zero(Lanes);
  Step S{&R, uint64_t(Y[First]) << 32 | X[First], FirstItem + First};
  forEachLane(W.Valid, [&](unsigned Lane) {
    bool Reaches = (Lanes >> Lane) & 1;
    if (!Reaches || X[Lane] != X[First] || Y[Lane] != Y[First])
      diverge(S, FirstItem + Lane, Reaches);
  });
  take(S, P, S.Item);

  if (R.Does == ProbeKind::CopyStart)
    return startCopy(R, P, Y[First]);
  if (R.Does == ProbeKind::Barrier) {
    P.LocalBarriers += X[First] & 1;
    P.GlobalBarriers += (X[First] >> 1) & 1;
  } else if (W.IndexInGroup == 0) {
    // It is the first to run on after the barrier.
    wait(R, X[First]);
  }
  return 0;
}

} // namespace r600::card

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Takes a request along its path.

#include "simulator/timing/MemorySystem.h"

namespace r600::timing {

Cache::Entry &Cache::use(uint32_t Line) {
  // No source gives the sets, so no stride is to collide in them.
  constexpr uint32_t Scrambler = 0x9E3779B1;
  auto &Set = Sets[uint64_t(uint32_t(Line * Scrambler)) * Sets.size() >> 32];
  auto *Found = std::ranges::find(Set, Line, &Entry::Line);
  if (Found == Set.end())
    *--Found = {Line};
  std::rotate(Set.begin(), Found, Found + 1);
  return Set.front();
}

double MemorySystem::move(double Now, Channel &C) {
  ++LinesMoved;
  Queued += std::max(C.Pins.FreeAt - Now, 0.0);
  return C.Pins.serve(Now, LineCycles);
}

double MemorySystem::readCached(double Now, unsigned Simd, Channel &C,
                                uint32_t Line) {
  ++CachedReads;
  double &InL1 = L1[Simd].use(Line).ArrivesAt;
  if (InL1 >= 0) {
    ++L1Hits;
    return std::max(InL1, Now + L1Latency);
  }
  double &InL2 = C.L2.use(Line).ArrivesAt;
  if (InL2 >= 0)
    ++L2Hits;
  else
    InL2 = move(Now, C) + MemoryLatency;
  return InL1 = std::max(InL2, C.L2Port.serve(Now, 1) + L2Latency);
}

double MemorySystem::request(double Now, unsigned Simd, Path Way,
                             Trace::Request R) {
  Channel &C =
      Channels[R.Line / (InterleaveBytes / LineBytes) % Channels.size()];
  if (Way == Path::CachedRead)
    return readCached(Now, Simd, C, R.Line);
  if (Way == Path::UncachedRead)
    return move(Now, C) + MemoryLatency;
  // Writes to a line that follow each other closely go to memory together.
  double &Written = C.Combiner.use(R.Line).ArrivesAt;
  if (Written < 0)
    Written = move(Now, C);
  if (Way == Path::CompleteWrite)
    Now = C.CompletePath.serve(Now, R.Lanes * CompletePathCycles);
  return std::max(Now, Written);
}

} // namespace r600::timing

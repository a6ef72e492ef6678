// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Caches and channels.

#ifndef R600_CLOVER_SIMULATOR_TIMING_MEMORYSYSTEM_H
#define R600_CLOVER_SIMULATOR_TIMING_MEMORYSYSTEM_H

#include "simulator/timing/Trace.h"
#include <algorithm>

namespace r600::timing {

/// Serves one request after the other.
struct Unit {
  /// Returns when it is done with this one.
  double serve(double Now, double Cycles) {
    Busy += Cycles;
    return FreeAt = std::max(FreeAt, Now) + Cycles;
  }

  double FreeAt = 0, Busy = 0;
};

/// Drops the line that was used longest ago, among sixteen.
class Cache {
public:
  struct Entry {
    uint32_t Line = UINT32_MAX;
    /// Negative if the line was not there.
    double ArrivesAt = -1;
  };

  explicit Cache(unsigned Bytes) : Sets(Bytes / LineBytes / Ways) {}

  Entry &use(uint32_t Line);

private:
  static constexpr unsigned Ways = 16;

  std::vector<std::array<Entry, Ways>> Sets;
};

class MemorySystem {
public:
  struct Channel {
    Cache L2{L2BytesOfChannel}, Combiner{CombinerBytes};
    Unit L2Port, Pins, CompletePath;
  };

  explicit MemorySystem(const Machine &M)
      : Channels(M.Board.MemoryChannels), LineCycles(M.lineCycles()),
        L1(M.Board.Simds, Cache(L1Bytes)) {}

  /// Returns when a read's data are there, or a write has left its channel.
  double request(double Now, unsigned Simd, Path Way, Trace::Request R);

  std::vector<Channel> Channels;
  uint64_t CachedReads = 0, L1Hits = 0, L2Hits = 0, LinesMoved = 0;
  /// The cycles that those lines waited for their channels.
  double Queued = 0;

private:
  double move(double Now, Channel &C);
  double readCached(double Now, unsigned Simd, Channel &C, uint32_t Line);

  double LineCycles;
  std::vector<Cache> L1;
};

} // namespace r600::timing

#endif // R600_CLOVER_SIMULATOR_TIMING_MEMORYSYSTEM_H

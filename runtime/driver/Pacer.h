// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Linux resets a card that spends ten seconds on one stream. So a stream gets
/// only as many work-groups as past launches say that it ends in a fraction of
/// that, and a kernel of which they say nothing starts with few.

#ifndef R600_CLOVER_RUNTIME_DRIVER_PACER_H
#define R600_CLOVER_RUNTIME_DRIVER_PACER_H

#include "pipe/State.h"
#include <map>

namespace r600::driver {

using pipe::GridInfo;

/// What is known of one kernel's speed. A round is as many work-groups as the
/// card can hold at once.
class Pace {
  friend class Pacer;

  double SecondsPerRound = 0;
  /// The most that one stream has had.
  uint64_t Rounds = 0;
  /// The greatest of each number that may bound a loop, in the stream that was
  /// timed.
  std::vector<double> Bounds;
};

class Pacer {
public:
  /// A SIMD holds eight groups.
  explicit Pacer(unsigned Simds) : GroupsPerRound(8ULL * Simds) {}

  /// Returns how many of \p Wanted groups the stream may take, and counts them.
  /// That is not 0 while it has no launch.
  uint64_t admit(Pace &Known, const GridInfo &Grid, uint64_t Wanted);
  /// Ends the stream, which took \p Seconds if it ran.
  void learn(std::optional<double> Seconds);

private:
  uint64_t GroupsPerRound;
  /// What the stream has of each kernel.
  std::map<Pace *, Pace> Admitted;
  double Expected = 0;
};

} // namespace r600::driver

#endif // R600_CLOVER_RUNTIME_DRIVER_PACER_H

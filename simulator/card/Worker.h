// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Runs work-groups on one host thread.

#ifndef R600_CLOVER_SIMULATOR_CARD_WORKER_H
#define R600_CLOVER_SIMULATOR_CARD_WORKER_H

#include "simulator/checker/AccessChecker.h"
#include "simulator/checker/Probes.h"
#include <atomic>
#include <random>

namespace r600::card {

/// The wavefront ids of one shader engine.
constexpr unsigned MaxWavesInFlight = 256;

/// What the workers of one launch share.
struct Progress {
  std::atomic<uint64_t> NextGroup = 0;
  std::atomic<bool> Abandoned = false;
  std::chrono::steady_clock::time_point Deadline;
  unsigned Workers = 1;
  /// If the launch counts.
  std::optional<timing::Sample> Traced;
};

// NOLINTNEXTLINE(bugprone-random-generator-seed): each group seeds its turns.
class Worker {
public:
  /// Takes groups until none is left. \p Index is unique among the workers.
  void run(const Launch &L, Progress &P, unsigned Index);

  /// One for each control-flow instruction, if the launch counts.
  std::vector<Counter> Counters;

private:
  /// Memory that takes no room until it is touched.
  class Pages {
  public:
    uint8_t *reserve(size_t Bytes);

  private:
    struct Unmap {
      size_t Bytes;
      void operator()(uint8_t *Data) const;
    };
    std::unique_ptr<uint8_t, Unmap> Mapping{nullptr, {0}};
  };

  struct Context {
    Wave State;
    const Op *Next = nullptr;
    std::vector<LaneMask> Stack;
    /// The local ids, and the group size that they are for.
    std::array<std::array<uint32_t, NumLanes>, 3> Ids;
    std::array<uint32_t, 3> IdsFor = {};
  };

  void prepare(const Launch &L, unsigned Index);
  void startGroup(const Launch &L, Progress &P, uint64_t Group);
  void runGroup(const Launch &L, Progress &P);

  Pages Storage;
  std::vector<Context> Waves;
  std::optional<AccessChecker> Checker;
  std::optional<Probes> Prober;
  std::mt19937_64 Turns;
};

} // namespace r600::card

#endif // R600_CLOVER_SIMULATOR_CARD_WORKER_H

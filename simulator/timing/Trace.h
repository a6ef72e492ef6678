// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// What one wavefront did, as far as its time depends on that.

#ifndef R600_CLOVER_SIMULATOR_TIMING_TRACE_H
#define R600_CLOVER_SIMULATOR_TIMING_TRACE_H

#include "simulator/timing/Machine.h"
#include <array>
#include <span>
#include <vector>

namespace r600::timing {

enum class Path : uint8_t {
  CachedRead,
  UncachedRead,
  FastWrite,
  CompleteWrite
};

/// A byte address for each lane.
struct LaneAddresses {
  uint64_t Lanes = 0;
  std::array<uint64_t, 64> Of;
};

struct Trace {
  /// One control-flow instruction.
  struct Step {
    uint32_t Instruction;
    uint32_t Accesses = 0;
    /// The cycles for which conflicts in LDS hold up the SIMD.
    uint32_t Stalls = 0;
  };
  /// One fetch or write.
  struct Access {
    Path Way;
    /// For which it has the SIMD's fetch unit, or its port for writes.
    uint8_t Cycles;
    uint8_t Requests;
    /// What its lanes want, together.
    uint16_t Bytes;
    /// Of the instruction.
    uint32_t Address;
  };
  struct Conflict {
    uint32_t Instruction, Address, Stalls;
  };
  struct Request {
    uint32_t Line;
    uint32_t Lanes;
  };

  /// Returns false once the trace is as long as it may be.
  bool enter(uint32_t Instruction);
  /// \p Address is the instruction's.
  void accessMemory(uint32_t Address, Path Way, const LaneAddresses &At,
                    unsigned Bytes);
  /// Takes one or two sets of addresses. Lanes that only read can share one.
  void accessLocal(uint32_t Address, const Machine &M,
                   std::span<const LaneAddresses> Sets, bool IsRead);

  std::vector<Step> Steps;
  std::vector<Access> Accesses;
  std::vector<Request> Requests;
  std::vector<Conflict> Conflicts;
};

/// The traces of a launch's groups: of all, or of a few runs of them.
class Sample {
public:
  Sample(uint64_t Groups, unsigned WavesOfGroup);

  /// Returns the traces of a group's wavefronts, or null. Threads may fill
  /// those of different groups at once.
  Trace *find(uint64_t Group);

  const unsigned WavesOfGroup;
  std::vector<Trace> Waves;

private:
  /// The middle of each period is traced.
  uint64_t Period, RunLength;
};

} // namespace r600::timing

#endif // R600_CLOVER_SIMULATOR_TIMING_TRACE_H

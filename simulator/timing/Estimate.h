// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Estimates how long a launch would take on a typical card with the chip.

#ifndef R600_CLOVER_SIMULATOR_TIMING_ESTIMATE_H
#define R600_CLOVER_SIMULATOR_TIMING_ESTIMATE_H

#include "AMDGPUClover/ISA/Program.h"
#include "simulator/timing/Trace.h"
#include <span>

namespace r600::timing {

/// What a work-group takes of a SIMD.
struct Footprint {
  unsigned Wavefronts, Gprs, StackEntries, LdsBytes;
  /// How many wavefronts the driver lets a shader engine have.
  unsigned WavefrontsOfEngine;
};

struct Occupancy {
  /// On one SIMD, on average.
  double Wavefronts = 0;
  const char *Limit = "";
};

/// How many groups fit one SIMD, and what keeps more out.
std::pair<unsigned, const char *> countGroupsOfSimd(const isa::Chip &C,
                                                    const Footprint &Takes);

struct Estimate {
  double Nanoseconds = 0;
  Occupancy Resident;
  /// What the launch mostly waits for.
  const char *Bound = "";
  /// The shares of the time for which the ALUs work, and for which conflicts in
  /// LDS stall them.
  double AluBusy = 0, LdsStalled = 0;
  /// The share of the pins' bandwidth.
  double Bandwidth = 0;
  /// Of the cached reads, the shares that each level serves.
  double L1Hits = 0, L2Hits = 0;
};

/// \p Runs says how often all wavefronts together ran each instruction of \p P.
Estimate estimate(const Machine &M, const isa::Program &P,
                  const Footprint &Group, std::span<const uint64_t> Runs,
                  const Sample &Traced);

} // namespace r600::timing

#endif // R600_CLOVER_SIMULATOR_TIMING_ESTIMATE_H

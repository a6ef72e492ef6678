// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Shares a launch's work out among its instructions.

#ifndef R600_CLOVER_SIMULATOR_TIMING_COSTS_H
#define R600_CLOVER_SIMULATOR_TIMING_COSTS_H

#include "AMDGPUClover/ISA/Program.h"
#include "simulator/timing/Trace.h"
#include <map>
#include <span>

namespace r600::timing {

struct Costs {
  /// By an instruction's address: the cycles for which it holds a unit of a
  /// SIMD.
  std::map<uint32_t, double> Cycles;
  /// The bytes of the lines that were accessed, and those that lanes wanted.
  double MovedBytes = 0, WantedBytes = 0;
};

/// \p Runs says how often all wavefronts together ran each instruction of \p P.
Costs findCosts(const Machine &M, const isa::Program &P,
                std::span<const uint64_t> Runs, const Sample &Traced);

} // namespace r600::timing

#endif // R600_CLOVER_SIMULATOR_TIMING_COSTS_H

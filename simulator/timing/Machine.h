// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The parameters of the model. docs/timing.md has the source of each. Times
/// are in cycles of the engine's clock.

#ifndef R600_CLOVER_SIMULATOR_TIMING_MACHINE_H
#define R600_CLOVER_SIMULATOR_TIMING_MACHINE_H

#include "common/Device.h"

namespace r600::timing {

/// A SIMD takes turns between two wavefronts, four cycles for each bundle.
constexpr unsigned AluSlots = 2, BundleCycles = 8;
/// After each control-flow instruction.
constexpr unsigned SwitchCycles = 40;
/// For a shader engine to start a wavefront.
constexpr unsigned StartCycles = 4;
constexpr unsigned GroupsOfSimd = 8;
constexpr unsigned FetchLanesPerCycle = 4;

constexpr unsigned CombinerBytes = 2 << 10;
constexpr unsigned L1Latency = 120, L2Latency = 250, MemoryLatency = 450;
/// The share of the pins' bandwidth that reaches kernels.
constexpr double MemoryEfficiency = 0.87;
/// For a channel to serve one lane on the complete path.
constexpr double CompletePathCycles = 1.5;
/// How far a wavefront can run ahead of its writes.
constexpr unsigned WriteSlack = 256;

struct Machine {
  explicit Machine(const isa::Chip &C) : Chip(C), Board(C.Typical) {}

  /// For one channel to move a line.
  double lineCycles() const {
    double BytesPerCycle =
        Board.GigabytesPerSecond * MemoryEfficiency * 1e3 / Board.Megahertz;
    return LineBytes * Board.MemoryChannels / BytesPerCycle;
  }

  const isa::Chip &Chip;
  const isa::Chip::Board &Board;
};

} // namespace r600::timing

#endif // R600_CLOVER_SIMULATOR_TIMING_MACHINE_H

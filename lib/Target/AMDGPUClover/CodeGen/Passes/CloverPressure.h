//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Counts the live values while the scheduler places instructions.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_PASSES_CLOVERPRESSURE_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_PASSES_CLOVERPRESSURE_H

#include "AMDGPUClover/CodeGen/Analysis/CloverLiveness.h"

namespace llvm::clover {

class PressureTracker {
public:
  explicit PressureTracker(const Kernel &K);

  /// The blocks come in order, each before it is scheduled.
  void enterBlock(unsigned Index);
  /// Instruction \p N is placed, and its results have their channels.
  void place(unsigned N);

  /// How many more values are live after \p N, if it comes next.
  int getGrowth(unsigned N) const;
  /// Whether the result of \p N has one reader, or only those of later blocks.
  bool isReadOnce(unsigned N) const {
    return Steps[N].Writes.size() == 1 &&
           Lifetimes[Steps[N].Writes[0]].ReadsLeft == 1;
  }
  /// How many values may be made live early, when the instructions before
  /// \p First are placed and none from \p End on. The rest of the registers
  /// are needed to go on in the block's own order.
  int getRoom(unsigned First, unsigned End) const;
  /// The channels that are not full, those with the most room first.
  SmallVector<uint8_t, NumChannels> rankChannels() const;

private:
  /// From one write of a value to the next.
  struct Lifetime {
    ValueID Value;
    /// One that outlives the block has a read that never comes.
    unsigned ReadsLeft = 0;
  };
  struct Step {
    SmallVector<unsigned, 3> Reads;
    SmallVector<unsigned, 1> Writes;
    /// The live values before it, in the block's own order.
    int LiveBefore = 0;
  };

  void findLifetimes(unsigned Index);

  const Kernel &K;
  Liveness Live;
  std::vector<LiveEvent> Events;
  size_t NextEvent = 0;
  /// How many values the scheduler may have live.
  int Capacity = 0;
  /// By channel: as the block starts, and now.
  std::array<int, NumChannels> OnEntry = {}, Counts = {};
  std::vector<uint8_t> CountedIn;
  std::vector<Lifetime> Lifetimes;
  /// With one more for the block's end.
  std::vector<Step> Steps;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_PASSES_CLOVERPRESSURE_H

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Where each value is live.
///
/// The bundles and the other instructions are numbered in steps. Step S reads
/// at position 2S and writes at 2S + 1. A write changes only the active lanes,
/// so the edges that one lane can take are all that count.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_ANALYSIS_CLOVERLIVENESS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_ANALYSIS_CLOVERLIVENESS_H

#include "AMDGPUClover/CodeGen/IR/CloverKernel.h"

namespace llvm::clover {

struct Segment {
  unsigned Start;
  /// The first position after it.
  unsigned End;
  /// Segments with the same origin hold the same bits.
  ValueID Origin;

  bool operator<(const Segment &Other) const { return Start < Other.Start; }
};

using LiveRange = SmallVector<Segment, 1>;

/// A segment starts or ends.
struct LiveEvent {
  unsigned Position;
  bool Starts;
  ValueID Value;
};

class Liveness {
public:
  explicit Liveness(const Kernel &K);

  /// Where an instruction of a block reads.
  unsigned getPosition(unsigned Block, unsigned Index) const {
    return Positions[FirstInstructions[Block] + Index];
  }
  bool isLiveAt(ValueID V, unsigned Position) const;
  bool isLiveOut(ValueID V, unsigned Block) const {
    return isLiveAt(V, BlockStarts[Block + 1] - 1);
  }
  /// In order, with the ends at a position before the starts. Spilled values
  /// are left out.
  std::vector<LiveEvent> getEvents(const Kernel &K) const;

  /// Sorted. A write that nothing reads has a segment of one position.
  std::vector<LiveRange> Ranges;
  /// The first position of each block, then the end of the last.
  std::vector<unsigned> BlockStarts;

private:
  void number(const Kernel &K);

  std::vector<unsigned> Positions, FirstInstructions;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_ANALYSIS_CLOVERLIVENESS_H

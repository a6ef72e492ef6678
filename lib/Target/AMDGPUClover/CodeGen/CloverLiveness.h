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
/// An instruction at step S reads at position 2S and writes at 2S + 1. A write
/// changes only the active lanes, so the edges that one lane can take are all
/// that count.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_CLOVERLIVENESS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_CLOVERLIVENESS_H

#include "CloverKernel.h"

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

struct Liveness {
  /// Unless \p IsScheduled, each instruction gets a step of its own first.
  Liveness(KernelCode &K, bool IsScheduled);

  bool isLiveAt(ValueID V, unsigned Position) const;

  /// Sorted. A write that nothing reads has a segment of one position.
  std::vector<LiveRange> Ranges;
  /// The first position of each block, then the end of the last.
  std::vector<unsigned> BlockStarts;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_CLOVERLIVENESS_H

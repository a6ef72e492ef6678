//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Tells whether a work-item's read may be of bytes that it wrote before.
///
/// LLVM's dependence analysis gives up on most strides that are not constant,
/// since their products might wrap. An address within a buffer does not, so
/// here they count as plain integers.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_LOWER_CLOVEROVERLAP_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_LOWER_CLOVEROVERLAP_H

#include "AMDGPUClover/Utils/CloverQueries.h"
#include "llvm/Analysis/MemoryLocation.h"
#include "llvm/Analysis/ScalarEvolution.h"

namespace llvm::clover {

std::optional<Query> getQuery(const SCEV *Number);

/// Whether two offsets lie in different rows of a work-item's tile of a matrix.
bool areInDifferentRows(const SCEV *One, const SCEV *Other);

class Overlap {
public:
  /// The control flow must be reducible.
  Overlap(Instruction &Write, Instruction &Read, ScalarEvolution &SE,
          const LoopInfo &Loops);

  /// With both in one iteration of \p Around, which is null outside all loops.
  bool isPossibleWithin(const Loop *Around) const;
  /// Whether it would take rows of a matrix that overlap each other.
  bool needsRaceWithin(const Loop *Around) const;
  /// With the read in a later iteration of \p Around.
  bool isPossibleAcross(const Loop &Around) const;

private:
  /// Bytes of a buffer. A bound is null if it is not known.
  struct Range {
    const SCEV *Begin = nullptr;
    const SCEV *End = nullptr;
  };

  Range findRange(const MemoryLocation &Place, const Loop *Around) const;
  const SCEV *findBound(const SCEV *Offset, const Loop *Around,
                        bool IsUpper) const;
  bool isAtMost(const SCEV *Low, const SCEV *High) const;
  std::optional<int64_t> findMinimum(const SCEV *Number) const;
  bool isNonZero(const SCEV *Number) const;
  bool exceedsIndexOfItem(const SCEV *Number) const;
  bool holds(CmpInst::Predicate Relation, const SCEV *Number) const;

  Instruction &Write;
  Instruction &Read;
  MemoryLocation Written;
  MemoryLocation Loaded;
  ScalarEvolution &SE;
  const LoopInfo &Loops;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_LOWER_CLOVEROVERLAP_H

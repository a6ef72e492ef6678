//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Which private arrays may hold something at the same time.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_LOWER_CLOVERARRAYLIFETIMES_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_LOWER_CLOVERARRAYLIFETIMES_H

#include "llvm/Analysis/StackLifetime.h"

namespace llvm::clover {

/// Goes by the lifetime markers. SPIR-V, and Clang at -O0, may give none, so it
/// also goes by where an array is accessed.
class ArrayLifetimes {
public:
  ArrayLifetimes(Function &F, ArrayRef<AllocaInst *> Arrays);

  void addAccess(const AllocaInst *Array, const Instruction *Access);
  bool overlap(const AllocaInst *A, const AllocaInst *B) const;

private:
  SmallVector<const AllocaInst *> Arrays;
  StackLifetime Markers;
  /// No path leads to a lower number. A loop has one for all that is in it.
  DenseMap<const Instruction *, unsigned> Times;
  /// From the first access to the last.
  DenseMap<const AllocaInst *, std::pair<unsigned, unsigned>> Spans;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_LOWER_CLOVERARRAYLIFETIMES_H

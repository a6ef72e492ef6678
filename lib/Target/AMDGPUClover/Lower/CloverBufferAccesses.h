//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Which of a kernel's buffers an instruction may touch, and when.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_LOWER_CLOVERBUFFERACCESSES_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_LOWER_CLOVERBUFFERACCESSES_H

#include "AMDGPUClover/CloverOperations.h"
#include "llvm/IR/Instructions.h"

namespace llvm::clover {

/// On a load that may be of the launch's own write.
constexpr StringLiteral RereadMark = "clover.reread";

/// Returns null unless \p I reads or writes a buffer.
const Value *findBufferPointer(const Instruction &I);

/// The numbers of the arguments whose buffers \p I may read or write.
SmallVector<unsigned> findAccessedBuffers(const Instruction &I);

/// A restrict argument has a part of global memory of its own, as far as the
/// parts go.
MemorySet findGlobalParts(const Value *Pointer);

/// Each list is in the order of the function.
struct BufferAccesses {
  SmallVector<LoadInst *> Reads;
  SmallVector<Instruction *> Writes;

  /// Leaves out the reads that come before all writes, as most do.
  SmallVector<LoadInst *> findLateReads() const;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_LOWER_CLOVERBUFFERACCESSES_H

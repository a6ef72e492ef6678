//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Finds what a kernel does to each buffer. With the arguments of a launch,
/// that tells the driver whether a read may be of the launch's own write.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverAnnotations.h"
#include "CloverBufferAccesses.h"
#include "CloverLower.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace llvm::clover;

static BufferAccesses findAccesses(Function &F) {
  BufferAccesses Accesses;
  for (Instruction &I : instructions(F)) {
    if (!findBufferPointer(I))
      continue;
    auto *Read = dyn_cast<LoadInst>(&I);
    if (Read)
      Accesses.Reads.push_back(Read);
    // A volatile read is there to see the writes of others.
    if (!Read || !Read->isSimple())
      Accesses.Writes.push_back(&I);
  }
  return Accesses;
}

/// Marks \p Read if it may be of a buffer with the use \p Cause, and returns
/// whether it did.
static bool classify(LoadInst &Read, BufferUse Cause,
                     MutableArrayRef<uint32_t> Uses) {
  SmallVector<unsigned> Buffers = findAccessedBuffers(Read);
  bool IsReread = any_of(Buffers, [&](unsigned N) { return Uses[N] & Cause; });
  if (IsReread)
    Read.setMetadata(RereadMark, MDNode::get(Read.getContext(), {}));
  for (unsigned Buffer : Buffers)
    Uses[Buffer] |= IsReread ? BufferReread : BufferReadLate;
  return IsReread;
}

PreservedAnalyses ClassifyBuffersPass::run(Function &F,
                                           FunctionAnalysisManager &) {
  BufferAccesses Accesses = findAccesses(F);
  std::vector<uint32_t> Uses(F.arg_size());
  for (const Instruction *Write : Accesses.Writes)
    for (unsigned Buffer : findAccessedBuffers(*Write))
      Uses[Buffer] |= BufferWritten;

  SmallVector<LoadInst *> LateReads = Accesses.findLateReads();
  bool Rereads = false;
  for (LoadInst *Read : LateReads)
    Rereads |= classify(*Read, BufferWritten, Uses);
  // No source says that an uncached read passes by a line that an earlier read
  // has left in the cache. So before one, early reads count as late ones.
  if (Rereads) {
    SmallPtrSet<LoadInst *, 16> Late(from_range, LateReads);
    for (LoadInst *Read : Accesses.Reads)
      if (!Late.contains(Read))
        classify(*Read, BufferReread, Uses);
  }

  for (auto [Arg, Use] : zip(F.args(), Uses))
    if (Use != 0)
      setBufferUse(Arg, Use);
  return PreservedAnalyses::all();
}

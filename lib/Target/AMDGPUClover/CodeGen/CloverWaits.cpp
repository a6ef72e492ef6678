//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// A write leaves the shader core long before it reaches memory, and a fetch
/// can overtake it. This puts a wait before each fetch that may read what the
/// same work-item has written, and keeps the fences that have a write to wait
/// for.
//
//===----------------------------------------------------------------------===//

#include "CloverKernel.h"
#include <utility>

using namespace llvm;
using namespace llvm::clover;

/// \p Pending has the alias bits of the writes under way. Returns whether \p I
/// must wait for them.
static bool step(const Inst &I, uint32_t &Pending) {
  if (I.Kind == Inst::Export)
    Pending |= I.Op.Aliases & ~IsVolatile;
  bool Waits = (I.Kind == Inst::Fetch || I.Kind == Inst::Wait) &&
               (I.Op.Aliases & Pending);
  if (Waits)
    Pending = 0;
  return Waits;
}

void clover::insertWaits(KernelCode &K) {
  std::vector<uint32_t> PendingOnEntry(K.Blocks.size());
  for (bool Changed = true; std::exchange(Changed, false);)
    for (size_t Index = 0; Index != K.Blocks.size(); ++Index) {
      uint32_t Pending = PendingOnEntry[Index];
      for (const Inst &I : K.Blocks[Index].Instructions)
        step(I, Pending);
      for (unsigned Successor : K.Blocks[Index].Successors) {
        Changed |= (Pending & ~PendingOnEntry[Successor]) != 0;
        PendingOnEntry[Successor] |= Pending;
      }
    }

  for (size_t Index = 0; Index != K.Blocks.size(); ++Index) {
    std::vector<Inst> &Instructions = K.Blocks[Index].Instructions;
    for (Inst &I : std::exchange(Instructions, {})) {
      if (step(I, PendingOnEntry[Index]))
        Instructions.push_back({Inst::Wait, 0, {}, {}, I.Loc});
      if (I.Kind != Inst::Wait)
        Instructions.push_back(std::move(I));
    }
  }
}

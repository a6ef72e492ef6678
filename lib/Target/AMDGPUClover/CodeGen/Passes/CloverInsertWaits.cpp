//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// A write leaves the shader core long before it reaches memory. A fetch can
/// overtake it. This puts a wait before each fetch that must not, and in the
/// place of each fence that has a write to wait for. Writes to the same memory
/// take one path, so they stay in order.
//
//===----------------------------------------------------------------------===//

#include "CloverPasses.h"
#include "llvm/ADT/DenseSet.h"
#include <set>

using namespace llvm;
using namespace llvm::clover;

namespace {

/// The memory that the writes under way are going to.
struct PendingWrites {
  MemorySet Written = 0;
  /// Within a block, spills are told apart.
  SmallDenseSet<ValueID> Spilled;

  bool holdsUp(const Inst &I) const {
    if (I.getUnit() == Unit::ALU || I.getUnit() == Unit::Export)
      return false;
    if (I.Op == Opcode::Reload && Spilled.contains(I.Sources[0].Number))
      return true;
    return I.Touches & Written;
  }

  /// Returns whether \p Clause must wait.
  bool pass(ArrayRef<Inst> Clause) {
    bool Waits = any_of(Clause, [&](const Inst &I) { return holdsUp(I); });
    if (Waits)
      *this = PendingWrites();
    const Inst &I = Clause[0];
    if (I.Op == Opcode::Spill)
      Spilled.insert_range(I.definedValues());
    else if (I.getUnit() == Unit::Export)
      Written |= I.Touches;
    return Waits;
  }

  /// Returns whether that has added any.
  bool add(const PendingWrites &Other) {
    MemorySet More =
        Other.Written | (Other.Spilled.empty() ? 0 : Memory::Spills);
    bool Grows = More & ~Written;
    Written |= More;
    return Grows;
  }
};

} // namespace

void clover::insertWaits(Kernel &K) {
  std::vector<PendingWrites> OnEntry(K.Blocks.size());
  auto All = seq<unsigned>(K.Blocks.size());
  for (std::set<unsigned> Worklist(All.begin(), All.end());
       !Worklist.empty();) {
    unsigned Index = Worklist.extract(Worklist.begin()).value();
    PendingWrites Pending = OnEntry[Index];
    for (ArrayRef<Inst> Rest = K.Blocks[Index].Instructions; !Rest.empty();)
      Pending.pass(takeClause(Rest));
    for (unsigned Successor : K.Blocks[Index].Successors)
      if (OnEntry[Successor].add(Pending))
        Worklist.insert(Successor);
  }

  for (auto [B, Pending] : zip(K.Blocks, OnEntry)) {
    std::vector<Inst> Old = std::exchange(B.Instructions, {});
    B.Instructions.reserve(Old.size());
    for (ArrayRef<Inst> Rest = Old; !Rest.empty();) {
      ArrayRef<Inst> Clause = takeClause(Rest);
      if (Pending.pass(Clause))
        B.Instructions.push_back({{Opcode::Wait}, {}, {}, Clause[0].Loc});
      copy_if(Clause, std::back_inserter(B.Instructions),
              [](const Inst &I) { return I.Op != Opcode::Fence; });
    }
  }
}

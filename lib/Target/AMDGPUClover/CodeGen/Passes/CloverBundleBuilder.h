//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Fits ALU instructions into one bundle.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_PASSES_CLOVERBUNDLEBUILDER_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_PASSES_CLOVERBUNDLEBUILDER_H

#include "AMDGPUClover/CodeGen/IR/CloverIssueRules.h"

namespace llvm::clover {

class BundleBuilder {
public:
  /// \p Preference lists the channels that a result may take, those with the
  /// most room first. The bundle is to follow \p Clause.
  BundleBuilder(Kernel &K, const ClauseUsage &Clause,
                ArrayRef<uint8_t> Preference)
      : K(K), Clause(Clause), Preference(Preference) {}

  bool tryToAdd(Inst &I);
  bool isFull() const {
    return SlotsTaken == (K.IsCayman ? NumChannels : NumSlots);
  }
  /// Fixes the channels of the results. Returns the clause with the bundle.
  ClauseUsage finish();

private:
  struct Placement {
    uint8_t Slot, Channel;
  };
  using Placements = SmallVector<Placement, NumSlots>;

  std::optional<Placements> place() const;
  bool placeWithPorts();

  Kernel &K;
  ClauseUsage Clause;
  ArrayRef<uint8_t> Preference;
  SmallVector<Inst *, NumSlots + 1> Members;
  Placements Places;
  BundleConstants Constants;
  unsigned SlotsTaken = 0;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_PASSES_CLOVERBUNDLEBUILDER_H

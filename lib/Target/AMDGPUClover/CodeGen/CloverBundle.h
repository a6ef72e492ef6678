//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Decides whether ALU instructions fit into one bundle.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_CLOVERBUNDLE_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_CLOVERBUNDLE_H

#include "CloverKernel.h"

namespace llvm::clover {

/// An ALU clause locks two windows of this many dwords of the parameters.
constexpr unsigned WindowDwords = 128;
using Windows = SmallVector<uint32_t, 2>;

class BundleBuilder {
public:
  /// \p Preference lists the channels, those with the most room first.
  BundleBuilder(KernelCode &K, Windows Locked,
                std::array<uint8_t, NumChannels> Preference)
      : K(K), Locked(std::move(Locked)), Preference(Preference) {}

  bool tryToAdd(Inst &I);
  bool isFull() const;
  /// Fixes the channels of the results. Returns the members in slot order.
  ArrayRef<Inst *> finish();

  const Windows &getWindows() const { return Locked; }
  /// In units of two dwords.
  unsigned getSize() const;

private:
  struct Placement {
    uint8_t FirstSlot, SlotCount, Channel;
  };
  using Placements = SmallVector<Placement, NumSlots>;

  std::optional<uint8_t> getResultChannel(const Inst &I) const;
  std::optional<Placements> place() const;
  bool findSwizzles();

  KernelCode &K;
  Windows Locked;
  std::array<uint8_t, NumChannels> Preference;
  SmallVector<Inst *, NumSlots> Members;
  SmallVector<Operand, 4> Literals;
  SmallVector<uint32_t, 2> ParameterPairs;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_CLOVERBUNDLE_H

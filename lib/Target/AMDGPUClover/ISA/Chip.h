//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// \file
/// The Evergreen and Northern Islands chips, and how they differ.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_CHIP_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_CHIP_H

#include "llvm/ADT/ArrayRef.h"
#include <cstdint>
#include <string>
#include <string_view>

namespace r600::isa {

struct Chip {
  enum Feature : unsigned {
    /// Four ALU slots, and no transcendental one.
    Cayman = 1 << 0,
    /// Fused multiply-add and double precision.
    Fp64 = 1 << 1,
    Wave32 = 1 << 2,
    /// ALU_PUSH_BEFORE fails near the end of a stack entry.
    PushErratum = 1 << 3,
    /// 256 stack entries, not 512.
    SmallStack = 1 << 4,
    TwoEngines = 1 << 5,
    NoVertexCache = 1 << 6,
  };

  struct Board {
    unsigned Simds, Megahertz, VramMebibytes;
  };

  const char *Name;
  /// The name that LLVM writes into binaries for this chip.
  const char *CodeName;
  unsigned Features;
  llvm::ArrayRef<uint16_t> PciIds;
  /// What the software card says of itself.
  Board Typical;

  bool has(Feature F) const { return Features & F; }
  unsigned waveSize() const { return has(Wave32) ? 32 : 64; }
  unsigned engines() const { return has(TwoEngines) ? 2 : 1; }
  unsigned maxLdsDwords() const { return 8192; }
  /// How many pushes fit into the stack space that one loop takes.
  unsigned stackEntrySize() const { return has(Wave32) ? 8 : 4; }

  unsigned stackEntries() const { return has(SmallStack) ? 256 : 512; }
  /// All wavefronts of a work-group share the registers and the stack of one
  /// SIMD. Returns how many work-items fit there.
  unsigned maxGroupSize(unsigned Gprs, unsigned StackEntries) const;

  /// What AMD's own driver calls it.
  std::string amdName() const;

  /// Whether code compiled for \p Other is right on this chip.
  bool canRunCodeFor(const Chip &Other) const;
};

llvm::ArrayRef<Chip> allChips();
const Chip *findChip(std::string_view Name);
const Chip *findChipByPciId(uint32_t Id);

/// Says that \p Name is no chip, and lists those there are.
std::string describeUnknownChip(std::string_view Name);

} // namespace r600::isa

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_CHIP_H

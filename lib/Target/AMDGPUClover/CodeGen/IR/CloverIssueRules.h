//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What the hardware can issue together, in a bundle and in a clause.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_IR_CLOVERISSUERULES_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_IR_CLOVERISSUERULES_H

#include "CloverKernel.h"

namespace llvm::clover {

constexpr unsigned MaxFetchesInClause = 16;
/// In units of two dwords: a slot, or a pair of literals.
constexpr unsigned MaxALUClauseSize = 128;
constexpr unsigned MaxBundleSize = NumSlots + 2;
/// An ALU clause locks two windows of this many dwords of the parameters.
constexpr unsigned WindowDwords = 128;

/// The constants that a bundle reads.
struct BundleConstants {
  SmallVector<Operand, 4> Literals;
  SmallVector<uint32_t, 2> ParameterPairs;

  void add(const Operand &Source);
  void add(const Inst &I) {
    for (const Operand &Source : I.Sources)
      add(Source);
  }
  bool fits() const {
    return Literals.size() <= 4 && ParameterPairs.size() <= 2;
  }
};

/// What a row of bundles takes of an ALU clause.
struct ClauseUsage {
  unsigned Size = 0;
  SmallVector<uint32_t, 2> Windows;
  bool UsesAddress = false;
  bool HasBarrier = false;
  /// Wavefronts take turns only between clauses, so a barrier must end its own.
  bool GoesPastBarrier = false;

  /// Counts all but the size.
  void add(const Inst &I);
  void addBundle(const Kernel &K, ArrayRef<Inst> Bundle);
  void append(const ClauseUsage &Later);
  bool fits() const {
    return Size <= MaxALUClauseSize && Windows.size() <= 2 &&
           !GoesPastBarrier && !(HasBarrier && UsesAddress);
  }
};

/// The sources of the \p Part th of the slots that \p I takes.
SmallVector<Operand, 3> getSourcesOfPart(const Kernel &K, const Inst &I,
                                         unsigned Part);

/// By slot: the order of the cycles in which it reads its sources.
using Swizzles = std::array<uint8_t, NumSlots>;

/// Finds an order in which the register file can deliver all the sources of a
/// bundle. It takes values in one channel to be in different registers.
std::optional<Swizzles> findSwizzles(const Kernel &K,
                                     ArrayRef<const Inst *> Members);

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_IR_CLOVERISSUERULES_H

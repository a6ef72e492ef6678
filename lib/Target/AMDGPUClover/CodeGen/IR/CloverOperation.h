//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// An operation with its fields and its memory, but without operands.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_IR_CLOVEROPERATION_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_IR_CLOVEROPERATION_H

#include "CloverOpcodes.h"

namespace llvm::clover {

/// Two accesses may overlap only if their sets have a bit in common.
using MemorySet = uint32_t;

namespace Memory {
/// Restrict arguments take turns with all bits of global memory but the first.
constexpr unsigned NumGlobalParts = 23;
constexpr MemorySet Global = (1 << NumGlobalParts) - 1;
constexpr MemorySet Local = 1 << 23;
constexpr MemorySet Images = 1 << 24;
/// Where atomics leave the old values.
constexpr MemorySet Returns = 1 << 25;
/// Private arrays: in scratch memory, and in each channel of the GPRs.
constexpr MemorySet Scratch = 1 << 26;
constexpr MemorySet Indexed = MemorySet(0xF) << 27;
/// Two spills overlap only if they are of the same spilled value.
constexpr MemorySet Spills = 1U << 31;

constexpr MemorySet getIndexed(unsigned Channel) {
  return MemorySet(1) << (27 + Channel);
}
} // namespace Memory

struct Operation {
  Opcode Op = Opcode::Define;
  /// The table says what these mean.
  uint32_t Resource = 0;
  uint32_t Mode = 0;
  uint32_t Offset = 0;
  /// What it reads, writes or orders, as the table says. Memory that no launch
  /// changes is not in it.
  MemorySet Touches = 0;
  /// It stays in order with the other volatile accesses and with the writes:
  /// those to LDS if it is one of them, and otherwise those to global memory.
  bool IsVolatile = false;

  const OpcodeInfo &info() const { return getInfo(Op); }
  bool has(unsigned Flags) const { return info().Flags & Flags; }
  Unit getUnit() const { return info().RunsOn; }
  bool isIndexed() const {
    return Op == Opcode::ReadIndexed || Op == Opcode::WriteIndexed;
  }
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_IR_CLOVEROPERATION_H

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What the hardware can do and LLVM IR cannot say. The IR passes and the code
/// generator agree on these numbers.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CLOVEROPERATIONS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CLOVEROPERATIONS_H

#include "CodeGen/IR/CloverOperation.h"
#include "Format/Resources.h"
#include <array>

namespace llvm::clover {

/// The leading operands of the instruction that carries an operation through
/// the selector.
using OperationFields = std::array<uint32_t, 5>;

/// Spills come later, so their memory needs no room here.
inline OperationFields encodeOperation(const Operation &O) {
  return {uint32_t(O.Op), O.Resource, O.Mode, O.Offset,
          O.Touches << 1 | O.IsVolatile};
}

inline Operation decodeOperation(const OperationFields &Fields) {
  auto [Op, Resource, Mode, Offset, Access] = Fields;
  return {Opcode(Op), Resource, Mode, Offset, Access >> 1, (Access & 1) != 0};
}

/// A probe stays ahead of the access that it announces.
constexpr MemorySet ProbedMemory =
    Memory::Global | Memory::Local | Memory::Indexed;

/// A fetch adds up to so many bytes to its address. No source says that the sum
/// wraps, so the address must not be below zero.
constexpr uint32_t MaxFetchOffset = 0x7FFF;

enum RATInstruction : uint32_t {
  RATStoreTyped = 0x01,
  /// Not on Cayman.
  RATStoreRaw = 0x02,
  /// Only with RATReturns.
  RATExchange = 0x02,
  RATCompareExchange = 0x04,
  RATAdd = 0x07,
  RATSub = 0x08,
  RATMin = 0x0A,
  RATUMin = 0x0B,
  RATMax = 0x0C,
  RATUMax = 0x0D,
  RATAnd = 0x0E,
  RATOr = 0x0F,
  RATXor = 0x10,
  /// Not on Cayman.
  RATMaskOr = 0x11,
  /// Only on Cayman. The index of each counts in what it stores.
  RATStoreDword = 0x14,
  RATStoreShort = 0x15,
  RATStoreByte = 0x16,
  /// Added to an instruction, this makes it write the old value to the return
  /// buffer, at the index in the data's y.
  RATReturns = 0x20
};

inline RATInstruction getDwordStore(bool IsCayman) {
  return IsCayman ? RATStoreDword : RATStoreRaw;
}

/// A private array in GPRs lies in one channel, and leaves room there.
constexpr uint64_t MaxBytesInChannel = 96ULL * 4;
/// An index reaches so many elements of four dwords.
constexpr unsigned MaxIndexedScratchElements = 4096;

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CLOVEROPERATIONS_H

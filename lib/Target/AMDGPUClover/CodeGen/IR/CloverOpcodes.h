//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What CloverOpcodes.def says of each operation.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_IR_CLOVEROPCODES_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_IR_CLOVEROPCODES_H

#include "llvm/ADT/StringRef.h"
#include <optional>

namespace llvm::clover {

enum class Opcode : uint8_t {
#define ALU(Name, ...) Name,
#define OTHER(Name, ...) Name,
#include "CloverOpcodes.def"
};

/// What runs an operation.
enum class Unit : uint8_t {
  /// It has no code.
  None,
  ALU,
  Fetch,
  /// An instruction of the control-flow program.
  Export
};

/// Where an ALU instruction can go in a bundle.
enum class Shape : uint8_t {
  Any,
  Vector,
  Trans,
  SlotX,
  /// Repeated in slots x to z, and in w if that is its result's channel.
  Three,
  Four,
  /// Slots x and y.
  Pair,
  /// The chip lacks it.
  Absent
};

struct OpcodeInfo {
  enum Flag : unsigned {
    /// Its sources take negation and absolute value.
    Float = 1 << 0,
    /// The high halves of its sources do.
    Double = 1 << 1,
    Branch = 1 << 2,
    LDS = 1 << 3,
    // What it does to the memory that the instruction names.
    Reads = 1 << 4,
    Writes = 1 << 5,
    Orders = 1 << 6
  };

  StringLiteral Name;
  Unit RunsOn;
  unsigned NumResults;
  unsigned NumSources;
  unsigned NumAddressSources;
  unsigned Flags;
  Shape EvergreenShape;
  Shape CaymanShape;
  /// Of the resource, the mode and the offset. Empty for one that is unused.
  StringLiteral FieldNames[3];
};

extern const OpcodeInfo OpcodeTable[];

inline const OpcodeInfo &getInfo(Opcode Op) {
  return OpcodeTable[unsigned(Op)];
}

std::optional<Opcode> findOpcode(StringRef Name);

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_IR_CLOVEROPCODES_H

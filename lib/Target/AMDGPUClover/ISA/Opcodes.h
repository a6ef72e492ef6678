//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Enumerations and properties of the instructions in Opcodes.def. An
/// enumerator's value is its code.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_OPCODES_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_OPCODES_H

#include "Support.h"

namespace r600::isa {

enum class CfOp : uint8_t {
#define CF(Name, Code, ...) Name = (Code),
#include "Opcodes.def"
};

enum class AluOp : uint16_t {
#define ALU(Name, Code, ...) Name = (Code),
#include "Opcodes.def"
};

enum class FetchOp : uint8_t {
#define FETCH(Name, Code) Name = (Code),
#include "Opcodes.def"
};

enum class RatOp : uint8_t {
#define RAT(Name, Code) Name = (Code),
#include "Opcodes.def"
};

struct CfInfo {
  enum KindType : uint8_t { Control, Branch, Alu, Fetch, Rat, Scratch };
  enum ChipSet : uint8_t { Both, Evergreen, Cayman };

  const char *Name;
  KindType Kind;
  ChipSet Chips;
};

/// Where an ALU instruction can go in a bundle.
enum class Slots : uint8_t {
  None,
  Any,
  Vector,
  Trans,
  /// Both x and y, or both z and w.
  Pair,
  /// All of x, y and z, and perhaps w.
  Three,
  Four
};

struct AluInfo {
  enum Flag : unsigned {
    /// Its sources are floating point, so they take modifiers.
    Float = 1 << 0,
    Double = 1 << 1,
    Fused = 1 << 2,
    Predicate = 1 << 3,
    Lds = 1 << 4,
    /// It appends a result to the LDS output queue.
    Queues = 1 << 5,
    /// Of its sources and its result, just one is floating point.
    Converts = 1 << 6,
  };

  const char *Name;
  unsigned Sources;
  Slots EvergreenSlots;
  Slots CaymanSlots;
  unsigned Flags;

  bool has(Flag F) const { return Flags & F; }
  Slots slots(const Chip &C) const;
};

// These return null for a code that is not in the table.
const CfInfo *describe(CfOp Op);
const AluInfo *describe(AluOp Op);
const char *name(FetchOp Op);
const char *name(RatOp Op);

inline bool storesDwords(RatOp Op) {
  return Op == RatOp::STORE_RAW || Op == RatOp::STORE_DWORD;
}

/// The bytes that the index of a store without a format counts in, or else 0.
inline unsigned getStoreUnit(RatOp Op) {
  if (storesDwords(Op))
    return 4;
  return Op == RatOp::STORE_SHORT ? 2 : Op == RatOp::STORE_BYTE;
}

inline bool isOnlyOnCayman(RatOp Op) {
  return getStoreUnit(Op) != 0 && Op != RatOp::STORE_RAW;
}

inline bool returnsOldValue(RatOp Op) { return Op >= RatOp::NOP_RTN; }

} // namespace r600::isa

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_OPCODES_H

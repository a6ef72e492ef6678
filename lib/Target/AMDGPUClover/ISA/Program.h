//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// A decoded kernel: a list of control-flow instructions, some of which start a
/// clause of ALU bundles or of fetches. Addresses count bytes from the kernel's
/// first instruction.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_PROGRAM_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_PROGRAM_H

#include "Opcodes.h"
#include "Support.h"
#include <array>
#include <optional>
#include <vector>

namespace r600::isa {

/// The GPRs above this many only live for one ALU clause.
constexpr unsigned MaxGprs = 124;
constexpr unsigned NumGprNames = 128;
constexpr unsigned TransSlot = 4;
constexpr unsigned NumSlots = 5;
constexpr unsigned MaxFetchesInClause = 16;
constexpr unsigned MaxAluClauseBytes = 128 * 8;

struct Source {
  enum KindType : uint8_t {
    Gpr,
    /// Index counts 16-byte elements in the locked window Window.
    Constant,
    /// Index is the value.
    Literal,
    Inline,
    /// The previous bundle's result in slot Index.
    Previous,
    /// Index is 0 for queue A, and 1 for B.
    QueueFront,
    QueuePop,
    WaveId,
    EngineId,
  };

  KindType Kind = Inline;
  uint8_t Chan = 0;
  uint8_t Window = 0;
  bool Relative = false;
  bool Negate = false;
  bool Absolute = false;
  uint32_t Index = 0;

  bool isQueue() const { return Kind == QueueFront || Kind == QueuePop; }
};

enum class Predication : uint8_t { Always = 0, IfFalse = 2, IfTrue = 3 };

struct AluInst {
  AluOp Op;
  const AluInfo *Info;
  uint32_t Address;
  std::array<Source, 3> Src;
  uint8_t Slot;
  uint8_t Gpr;
  uint8_t Chan;
  uint8_t BankSwizzle;
  /// 1, 2 and 3 multiply the result by 2, 4 and 1/2.
  uint8_t OutputModifier;
  /// In dwords, for LDS_WRITE_REL's second value.
  uint8_t LdsOffset;
  Predication Predicated;
  bool Write;
  bool Relative;
  bool Clamp;
  bool UpdateExecMask;
  bool UpdatePredicate;

  llvm::ArrayRef<Source> sources() const { return {Src.data(), Info->Sources}; }
};

/// Instructions that read all their sources, then write all their results.
struct Bundle {
  std::vector<AluInst> Insts;

  const AluInst *inSlot(unsigned Slot) const {
    for (const AluInst &I : Insts)
      if (I.Slot == Slot)
        return &I;
    return nullptr;
  }
};

/// Component selectors beyond the four channels.
enum Selector : uint8_t { SelectZero = 4, SelectOne = 5, SelectNothing = 7 };
using Swizzle = std::array<uint8_t, 4>;

/// How memory holds a value.
struct DataFormat {
  enum NumberType : uint8_t { Normalized, Integer, Scaled };

  uint8_t Layout = 0;
  NumberType Number = Integer;
  bool Signed = false;
};

/// An element of scratch memory, for a read or a write.
struct ScratchElement {
  uint16_t ArrayBase;
  uint16_t LastIndex;
  uint8_t Dwords;
  bool Indexed;
};

struct FetchInst {
  FetchOp Op;
  uint32_t Address;
  uint8_t Resource;
  uint8_t SrcGpr;
  uint8_t DstGpr;
  Swizzle SrcSelect;
  Swizzle DstSelect;

  // Buffers. Without a format, the resource's applies.
  std::optional<DataFormat> Format;
  uint16_t Offset;
  /// Zero on Cayman, which has no such field.
  uint8_t MegaFetchBytes;
  /// SRF_MODE_ALL, which means nothing to a fetch of integers.
  bool IsMarked;

  ScratchElement Scratch;

  // Textures.
  uint8_t Sampler;
  std::array<bool, 3> Normalized;
  /// In half texels.
  std::array<int8_t, 3> TexelOffset;
};

/// A write to a RAT or to scratch memory.
struct ExportInst {
  RatOp Op;
  uint8_t Rat;
  uint8_t DataGpr;
  uint8_t IndexGpr;
  uint8_t ComponentMask;
  /// Whether WAIT_ACK waits for it.
  bool Acknowledged;
  ScratchElement Scratch;
};

/// Part of a constant buffer that an ALU clause can read.
struct ConstantWindow {
  uint8_t Buffer = 0;
  /// In 16-byte elements.
  uint16_t First = 0;
  uint8_t Size = 0;

  bool operator==(const ConstantWindow &Other) const {
    return Size == Other.Size &&
           (Size == 0 || (Buffer == Other.Buffer && First == Other.First));
  }
};

/// The last two are those of an ALU_EXTENDED before the clause.
using ConstantWindows = std::array<ConstantWindow, 4>;

struct CfInst {
  CfOp Op;
  const CfInfo *Info;
  uint32_t Address;
  /// For a branch, an index into the program.
  uint32_t Target;
  uint8_t PopCount;
  bool EndsProgram;

  uint32_t ClauseAddress;
  uint32_t ClauseBytes;
  ConstantWindows Windows;
  std::vector<Bundle> Bundles;
  std::vector<FetchInst> Fetches;
  ExportInst Export;
};

struct Program {
  std::vector<CfInst> Insts;
  /// The end of the last instruction or clause.
  uint32_t Bytes = 0;
};

/// Decodes the kernel at the start of \p Code, which is untrusted. After a
/// fault, \p Result is of no use.
std::optional<Fault> decodeInto(Program &Result, llvm::ArrayRef<uint8_t> Code,
                                const Chip &C);

} // namespace r600::isa

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_PROGRAM_H

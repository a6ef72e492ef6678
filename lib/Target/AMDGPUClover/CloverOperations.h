//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What the hardware can do and LLVM IR cannot say. The IR lowering writes each
/// of these as a call to a reserved function, whose arguments and results are
/// dwords.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CLOVEROPERATIONS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CLOVEROPERATIONS_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace llvm::clover {

constexpr StringLiteral OperationPrefix = "clover.operation.";

struct Operation {
  enum KindType : uint32_t {
    None,
    /// (address) reads Mode bytes at address + Offset of buffer Resource. With
    /// Mode 0 it reads one element in the buffer's own format.
    Fetch,
    /// (x, y, z) reads texture Resource: as a TextureMode says, and through
    /// sampler Offset.
    Texture,
    /// (index..., data...) applies the RATInstruction Mode to RAT Resource.
    /// The index has Offset dwords.
    RAT,
    /// (index) and (index, data...) reach one of Mode scratch elements.
    ReadScratch,
    WriteScratch,
    /// (index) and (index, value) reach one of Mode GPRs, in channel Resource.
    ReadIndexed,
    WriteIndexed,
    /// Waits for the earlier writes.
    Fence,
    /// () gives the ids of the wavefront and of its shader engine.
    WaveID,
    /// () gives the dword at byte Offset of the parameter buffer. As loads, two
    /// of these could be combined into one at a variable address.
    Parameter,
    Sqrt,

    // A double is two dwords, the low one first.
    Add64,
    Mul64,
    Fma64,
    Equal64,
    NotEqual64,
    Greater64,
    GreaterEqual64,
    ToDouble,
    FromDouble,

    // The register allocator's own, for scratch element Offset.
    Spill,
    Reload,
  };

  KindType Kind = None;
  uint32_t Resource = 0;
  uint32_t Mode = 0;
  uint32_t Offset = 0;
  /// Two accesses may overlap only if they have one of these bits in common.
  uint32_t Aliases = 0;

  /// The fields are a call's first arguments.
  static constexpr unsigned NumFields = 5;
};

enum AliasBits : uint32_t {
  /// The bits below stand for global memory.
  AliasesAtomicResult = 1U << 28,
  AliasesScratch = 1U << 29,
  AliasesSpills = 1U << 30,
  /// Keeps a read in its place among the writes.
  IsVolatile = 1U << 31,
  AliasesGlobal = AliasesAtomicResult - 1
};

/// The resources that the driver binds.
enum FetchBuffer : uint32_t {
  GlobalBuffer = 1,
  TableBuffer = 2,
  ParameterBuffer = 3,
  FirstReadImage = 4,
  AtomicResultBuffer = 160
};
constexpr uint32_t FirstWriteImage = 1;

/// Above Sample, bit N + 1 says that coordinate N is normalized.
enum TextureMode : uint32_t { LoadTexel, Sample };

enum RATInstruction : uint32_t {
  RATStore = 0x02,
  RATStoreTyped = 0x01,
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
  RATMaskOr = 0x11,
  /// Added to an instruction, this makes it write the old value to the return
  /// buffer, at the index in the data's y.
  RATReturns = 0x20
};

/// R0 and R1 hold the ids.
constexpr unsigned FirstIndexedGPR = 2;
/// A private array in GPRs lies in one channel, and leaves room there.
constexpr uint64_t MaxBytesInChannel = 96ULL * 4;
/// An index reaches so many elements of four dwords.
constexpr unsigned MaxIndexedScratchElements = 4096;
constexpr unsigned MaxScratchElements = 8191;

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CLOVEROPERATIONS_H

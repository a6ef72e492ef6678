//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// How a kernel's probes speak to the software card. docs/architecture.md
/// describes them.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_PROBES_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_PROBES_H

#include "Resources.h"

namespace llvm::clover {

/// Binaries hold these numbers.
enum class ProbeKind : uint8_t {
  Declare,
  Forget,
  Read,
  Write,
  Atomic,
  ReadBlock,
  WriteBlock,
  FillBlock,
  Barrier,
  Branch,
  Address,
  ImageWrite,
  Load,
  Data,
  Store,
  Subscript,
  Texel,
  CopyStart,
  CopyEnd,
  Wait,
  Last = Wait
};

/// The bytes that one probe of a load or a store covers at most.
constexpr unsigned MaxProbeBytes = 16;

/// What a probe's y may say, below the object's number.
enum ProbeDetail : uint32_t {
  /// The store may take bytes along that have no value.
  StoreIsCopy = 1 << 16,
  /// What it leaves depends on what was there.
  AtomicKeeps = 1 << 16,
  AtomicOnlyReads = 1 << 17
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_PROBES_H

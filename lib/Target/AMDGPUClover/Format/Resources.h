//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The resources that compiled code expects its driver to bind.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_RESOURCES_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_RESOURCES_H

#include <cstdint>

namespace llvm::clover {

/// What a fetch names. Mesa binds the first four.
enum ResourceId : uint8_t {
  ParameterVectors,
  GlobalMemory,
  ConstantTables,
  ParameterBytes,
  FirstReadImage,
  AtomicResults = 160,
  /// Global memory, past the cache. A binary names GlobalMemory and marks the
  /// fetch, since Mesa has no such resource. Our driver sends it here.
  UncachedMemory,
  /// The software card takes a load of a texel from here for a probe.
  ProbeResource = 175
};

/// What a write names. RAT 0 is global memory.
constexpr unsigned FirstWriteImage = 1;

/// An element has four dwords.
constexpr unsigned MaxScratchElements = 8191;

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_RESOURCES_H

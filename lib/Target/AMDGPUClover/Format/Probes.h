//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// How a kernel's probes speak to the software card. docs/checking.md describes
/// them.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_PROBES_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_PROBES_H

#include "Resources.h"

namespace llvm::clover {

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
  Last = ImageWrite
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_PROBES_H

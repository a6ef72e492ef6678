//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The parts of the inner ELF that a driver needs.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_CODEOBJECT_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_CODEOBJECT_H

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <map>
#include <optional>

namespace llvm::clover {

/// The start register holds a kernel's address divided by this.
constexpr unsigned KernelAlignment = 256;

constexpr StringLiteral ConfigSectionName = ".AMDGPU.config";

struct KernelResources {
  unsigned GPRs = 0;
  unsigned StackEntries = 0;
  unsigned LDSBytes = 0;
  /// For each work-item.
  unsigned ScratchBytes = 0;
};

/// One kernel's part of the configuration.
std::array<uint32_t, 8> writeConfigBlock(const KernelResources &Resources);

/// All strings point into the buffer that was read.
struct CodeObject {
  /// The chip as LLVM names it; hemlock is "cypress", for example.
  StringRef Chip;
  /// EI_ABIVERSION: our metadata version, or 0 in Mesa's files.
  unsigned ABIVersion = 0;
  StringRef Text;
  std::optional<StringRef> Metadata;
  /// The offset in Text of each global symbol.
  StringMap<uint32_t> Symbols;
  /// The configuration of the kernel at each offset.
  std::map<uint32_t, KernelResources> Resources;
};

/// \p ELF is untrusted, and must be aligned to four bytes.
Expected<CodeObject> readCodeObject(StringRef ELF);

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_CODEOBJECT_H

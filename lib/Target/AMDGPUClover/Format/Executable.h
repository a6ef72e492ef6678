//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// A Clover executable as a whole: outer records, inner ELF and metadata,
/// checked against each other.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_EXECUTABLE_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_EXECUTABLE_H

#include "CodeObject.h"
#include "Metadata.h"

namespace llvm::clover {

/// In Mesa's files, all of KernelMetadata but the symbol is empty.
struct KernelDescriptor : KernelMetadata {
  KernelResources Resources;
};

struct Executable {
  StringRef Chip;
  /// The version of our metadata, or 0 in Mesa's files.
  unsigned Version = 0;
  /// Code and constant tables.
  std::string Text;
  std::vector<KernelDescriptor> Kernels;
  std::vector<PrintfRecord> Printfs;
};

/// \p File is untrusted. A kernel in the result starts inside the text, and its
/// arguments are within the format's limits.
Expected<Executable> readExecutable(StringRef File);

/// Builds the container around \p ELF from the ELF's own metadata section.
Expected<std::string> wrapExecutable(StringRef ELF, Layout L);

/// Returns the ELF in an executable's container.
Expected<StringRef> findELF(const Container &C);

/// Refuses records that no driver could follow.
Error checkArguments(const KernelMetadata &K);

/// Returns the offset of each argument in the parameter buffer, then the size
/// of that buffer.
std::vector<uint64_t> layOutArguments(ArrayRef<ArgRecord> Args);

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_EXECUTABLE_H

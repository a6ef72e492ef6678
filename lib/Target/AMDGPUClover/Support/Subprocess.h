//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Runs a program with its input and output in memory, for the
/// tools and the runtime. No shell is involved, and nothing is left on disk.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_SUPPORT_SUBPROCESS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_SUPPORT_SUBPROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace llvm::clover {

struct ProcessResult {
  bool Succeeded = false;
  std::string Output;
  /// Standard error, then how the program ended if that was not by itself.
  std::string Errors;
};

/// The path under which the program finds one of its \p Files.
std::string pathOfPassedFile(size_t Index);

/// Fails if the program cannot be started. It is looked for as by a shell.
Expected<ProcessResult> runProcess(ArrayRef<std::string> Command,
                                   StringRef Input,
                                   ArrayRef<StringRef> Files = {});

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_SUPPORT_SUBPROCESS_H

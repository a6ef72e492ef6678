//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The bitcode archive of the built-ins.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERBUILTINARCHIVE_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERBUILTINARCHIVE_H

#include "llvm/IR/Module.h"
#include "llvm/Object/Archive.h"

namespace llvm::clover {

/// Only the members that are needed are parsed: loading them all would take
/// longer than most kernels do.
class BuiltinArchive {
public:
  /// Has no symbols if \p Path is empty.
  static Expected<BuiltinArchive> open(StringRef Path);

  /// Defines each function that \p M declares and the archive has.
  Error linkInto(Module &M) const;
  /// Declares in \p M the function whose symbol passes \p Filter, if any does.
  Expected<Function *> declare(Module &M,
                               function_ref<bool(StringRef)> Filter) const;

private:
  std::unique_ptr<MemoryBuffer> File;
  std::unique_ptr<object::Archive> Archive;
  std::vector<std::pair<StringRef, object::Archive::Symbol>> Index;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERBUILTINARCHIVE_H

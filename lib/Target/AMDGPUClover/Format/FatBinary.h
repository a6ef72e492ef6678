//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// One file with an executable for each of several chips. It starts with the
/// first chip's, and Mesa does not look at what follows that.
///
///   fat    = file:first list<str>:further_files list<member>
///            u32:size_of_first u32:checksum "r600 fam"
///   member = str:chip u32:file list<change>
///   change = u32:offset u8:value
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_FATBINARY_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_FATBINARY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace llvm::clover {

/// It points into the bytes that it was given.
class FatBinary {
public:
  struct Change {
    uint32_t Offset = 0;
    uint8_t Value = 0;
  };
  /// A chip's executable is one of the files with some bytes changed. Even
  /// where the code is equal, the chip's number and the checksum are not.
  struct Member {
    StringRef Chip;
    uint32_t File = 0;
    std::vector<Change> Changes;
  };

  static bool isFatBinary(StringRef Bytes);
  /// \p Bytes are untrusted, and so are the executables in the result.
  static Expected<FatBinary> read(StringRef Bytes);

  void add(StringRef Chip, StringRef Executable);
  Expected<std::string> write() const;

  ArrayRef<Member> members() const { return Members; }
  /// Returns what a compile for that chip alone gives.
  std::string extract(const Member &M) const;
  /// Such as "cypress, cayman".
  std::string listChips() const;

private:
  std::vector<StringRef> Files;
  std::vector<Member> Members;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_FATBINARY_H

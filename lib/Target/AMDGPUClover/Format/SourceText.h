//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The text of a source file's lines, for messages and listings.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_SOURCETEXT_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_SOURCETEXT_H

#include "llvm/ADT/StringRef.h"
#include <map>
#include <string>

namespace llvm::clover {

using NumberedLines = std::map<unsigned, std::string>;

/// Gives each line of the file \p Name the number that the compiler gave it,
/// which `#line` changes. The lines are trimmed, and safe to print.
NumberedLines numberLines(StringRef Text, StringRef Name);

/// Replaces the control characters.
std::string printable(StringRef Text);

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_SOURCETEXT_H

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// On Cayman, a kernel with local arguments may have a slower twin, for the
/// launches that need the last LocalOverflowBytes. A program sees no twin.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_TWINS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_TWINS_H

#include "llvm/ADT/StringRef.h"

namespace llvm::clover {

constexpr StringLiteral TwinSuffix = ".overflow";

inline bool isTwin(StringRef Name) { return Name.ends_with(TwinSuffix); }

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_TWINS_H

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The backend options through which the driver steers the Clover target.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CLOVEROPTIONS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CLOVEROPTIONS_H

#include "Format/Layout.h"
#include "llvm/Support/CommandLine.h"

namespace llvm::clover {

extern cl::opt<std::string> BuiltinsArchive;
extern cl::opt<bool> IsWholeProgram;
extern cl::opt<bool> WarnAboutMesa;

Expected<Layout> getOutputLayout();

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CLOVEROPTIONS_H

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Defines the backend options.
//
//===----------------------------------------------------------------------===//

#include "CloverOptions.h"

using namespace llvm;

cl::opt<std::string> clover::BuiltinsArchive(
    "amdgpu-clover-builtins", cl::value_desc("archive"),
    cl::desc("Take the built-ins from this bitcode archive"));

cl::opt<bool> clover::IsWholeProgram(
    "amdgpu-clover-whole-program",
    cl::desc("Link the built-ins and hide all but the kernels before optimizing"));

cl::opt<bool>
    clover::WarnAboutMesa("amdgpu-clover-warn-mesa", cl::init(true),
                          cl::desc("Warn about kernels that Mesa cannot run"));

static cl::opt<std::string>
    LayoutName("amdgpu-clover-layout", cl::init("mesa-25.1"),
               cl::value_desc("release"),
               cl::desc("Write the container for this Mesa release"));

Expected<clover::Layout> clover::getOutputLayout() {
  return Layout::parse(LayoutName);
}

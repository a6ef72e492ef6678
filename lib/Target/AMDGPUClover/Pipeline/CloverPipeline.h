//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The pipelines of IR passes: "clover<O0>" to "clover<O3>" optimize a whole
/// program, and "clover-lower" takes any module to what the selector needs.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_PIPELINE_CLOVERPIPELINE_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_PIPELINE_CLOVERPIPELINE_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace llvm {

class Module;
class PassBuilder;
class TargetMachine;

namespace clover {

/// Returns the passes of a pipeline, as opt's -passes takes them. Returns
/// nothing if \p Name is no pipeline's.
std::string expandPipeline(StringRef Name);

/// Teaches \p PB the passes of CloverPassRegistry.def, and the pipelines.
void registerPasses(PassBuilder &PB, TargetMachine &TM);

/// For a module that no pass manager holds. Options such as -print-after and
/// -time-passes apply.
void runPasses(StringRef Passes, Module &M, TargetMachine &TM);

} // namespace clover
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_PIPELINE_CLOVERPIPELINE_H

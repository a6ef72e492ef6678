//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The entry points that the R600 backend calls for the r600-clover triple.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_AMDGPUCLOVER_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_AMDGPUCLOVER_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include <memory>

namespace llvm {

class MCObjectWriter;
class Pass;
class PassBuilder;
class TargetMachine;

namespace clover {

/// Makes the optimizer see a whole program: kernels, with all else inlined.
void registerOptimizerPasses(PassBuilder &PB);

/// Reduces any module to kernels that the backend can compile, or reports why
/// it cannot. These run before the backend's IR passes.
void addEarlyIRPasses(function_ref<void(Pass *)> AddPass,
                      const TargetMachine &TM);

/// Applies Clover's launch conventions and records each kernel's interface.
/// These run after the backend's IR passes, which lay out local memory.
void addLateIRPasses(function_ref<void(Pass *)> AddPass,
                     const TargetMachine &TM);

/// Returns a writer that takes the place of \p ELFWriter, and writes a Clover
/// executable to its stream.
std::unique_ptr<MCObjectWriter>
createObjectWriter(std::unique_ptr<MCObjectWriter> ELFWriter);

} // namespace clover
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_AMDGPUCLOVER_H

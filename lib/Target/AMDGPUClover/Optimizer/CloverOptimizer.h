//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The optimizer's pipeline for a whole program.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_OPTIMIZER_CLOVEROPTIMIZER_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_OPTIMIZER_CLOVEROPTIMIZER_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"

namespace llvm {

class PassBuilder;
class TargetMachine;

namespace clover {

/// Keeps the optimizer from taking what OpenCL leaves unspecified for
/// impossible. It starts each pipeline, also that of a compiled object.
struct UnspecifiedValuesPass : PassInfoMixin<UnspecifiedValuesPass> {
  static bool isRequired() { return true; }
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &);
};

/// Teaches \p PB the pipelines clover<O0> to clover<O3>.
void registerPipeline(PassBuilder &PB, TargetMachine &TM);

/// Inlines all their calls, too.
void optimizeKernels(ArrayRef<Function *> Kernels, TargetMachine &TM);

using KernelTransform =
    function_ref<void(ArrayRef<Function *>, TargetMachine &)>;

/// Applies \p Transform to all kernels of \p M. It may change only them and
/// what they call, since the kernels of a large program are taken in several
/// parts, on several threads, each part in a context of its own. What goes into
/// which part depends on the program alone.
void transformInParts(Module &M, TargetMachine &TM, KernelTransform Transform);

} // namespace clover
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_OPTIMIZER_CLOVEROPTIMIZER_H

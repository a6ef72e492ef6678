//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The passes that reduce a kernel to what the chip has: scalar arithmetic on
/// dwords, floats and conditions, and the operations of CloverOperationCalls.h.
/// They come in the order in which they run.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_LOWER_CLOVERLOWER_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_LOWER_CLOVERLOWER_H

#include "AMDGPUClover/Utils/CloverPass.h"

namespace llvm::clover {

/// Replaces the calls of __clover_alu_NAME, where NAME is an operation's.
struct LowerALUCallsPass : RequiredPass<LowerALUCallsPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Splits the casts that change the number of a vector's elements.
struct SplitVectorCastsPass : RequiredPass<SplitVectorCastsPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Reduces the conversions between integers and floats to those of dwords, and
/// of 64 bits for doubles. It takes scalar code.
struct LowerConversionsPass : RequiredPass<LowerConversionsPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Lowers doubles, divisions and the intrinsics of floats. It takes scalar
/// code, and may add calls of built-ins.
struct LowerFloatPass : ChipPass<LowerFloatPass> {
  using ChipPass::ChipPass;
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Gives images and samplers their slots, and lowers the built-ins' calls on
/// them.
struct LowerImagesPass : RequiredPass<LowerImagesPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Turns printf into writes to a buffer.
struct LowerPrintfPass : RequiredPass<LowerPrintfPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);
};

/// Expands memcpy, memmove and memset into loads and stores.
struct LowerMemIntrinsicsPass : RequiredPass<LowerMemIntrinsicsPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// For the passes whose time grows faster than a block.
struct SplitBlocksPass : RequiredPass<SplitBlocksPass> {
  explicit SplitBlocksPass(unsigned MaxLength) : MaxLength(MaxLength) {}
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);

  unsigned MaxLength;
};

/// Gives the static local arrays their addresses, and the local arguments
/// theirs.
struct AllocateLocalMemoryPass : ChipPass<AllocateLocalMemoryPass> {
  using ChipPass::ChipPass;
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);
};

/// Sets the top bit of each constant table's address, which no buffer's has.
struct TagTablesPass : RequiredPass<TagTablesPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);
};

/// Leaves no read of the kernel's own writes to global memory, or else changes
/// no code and hides the kernel from Mesa.
struct RemoveRereadsPass : RequiredPass<RemoveRereadsPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Notes what the kernel does to each buffer, and marks the loads that must
/// pass the cache by.
struct ClassifyBuffersPass : RequiredPass<ClassifyBuffersPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Takes the launch's sizes from the parameter buffer. It takes a kernel that
/// still has its loads and stores.
struct LowerQueriesPass : RequiredPass<LowerQueriesPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Lowers the atomics and the fences.
struct LowerAtomicsPass : ChipPass<LowerAtomicsPass> {
  using ChipPass::ChipPass;
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Lowers all loads and stores, and places the private arrays.
struct LowerMemoryPass : ChipPass<LowerMemoryPass> {
  using ChipPass::ChipPass;
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Afterwards all writes that may be to one buffer go through the cache, or
/// none does. It takes lowered accesses.
struct UnifyWritePathsPass : ChipPass<UnifyWritePathsPass> {
  using ChipPass::ChipPass;
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Replaces each kernel by one that reads its arguments from the parameter
/// buffer, and saves the kernel's records.
struct LowerArgumentsPass : RequiredPass<LowerArgumentsPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);
};

/// Takes a kernel with no arguments, and no unreachable blocks. The aggregates
/// that it builds are dead afterwards.
struct SplitAggregatesPass : RequiredPass<SplitAggregatesPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Folds constants, and removes unreachable blocks and duplicate phis.
struct TidyPass : RequiredPass<TidyPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Turns the divisions of integers by constants into products and shifts.
struct LowerConstantDivisionsPass : RequiredPass<LowerConstantDivisionsPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Builds the other divisions of integers from the reciprocal of a float. In a
/// loop in its simple form, it hoists what depends on an invariant divisor.
struct LowerDivisionsPass : RequiredPass<LowerDivisionsPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Reduces the intrinsics of small and wide integers to plain instructions, and
/// to intrinsics of dwords.
struct LowerIntegerIntrinsicsPass : RequiredPass<LowerIntegerIntrinsicsPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Computes small and wide integers in dwords, and carries halves and doubles
/// in them. It takes scalar code with no unreachable blocks. The old
/// instructions are dead afterwards.
struct SplitIntegersPass : RequiredPass<SplitIntegersPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_LOWER_CLOVERLOWER_H

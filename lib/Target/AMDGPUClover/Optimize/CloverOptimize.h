//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The passes that only make a kernel, or its compilation, faster.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_OPTIMIZE_CLOVEROPTIMIZE_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_OPTIMIZE_CLOVEROPTIMIZE_H

#include "AMDGPUClover/Utils/CloverPass.h"

namespace llvm::clover {

// These run among LLVM's own, on a kernel whose calls are inlined.

/// Bounds the local ids and sizes, and moves the work on ids to the start.
struct HoistQueriesPass : PassInfoMixin<HoistQueriesPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Keeps each pointer within a few steps of its base.
struct ShortenPointerChainsPass : PassInfoMixin<ShortenPointerChainsPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Marks the loops whose unrolling could turn no array into registers.
struct KeepLoopsRolledPass : PassInfoMixin<KeepLoopsRolledPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Drops a pragma that would unroll a loop beyond all measure.
struct LimitUnrollingPass : PassInfoMixin<LimitUnrollingPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Asks for a short loop that only reads memory to do four rounds at a time,
/// and for a loop with branches to stay as it is.
struct UnrollFetchLoopsPass : PassInfoMixin<UnrollFetchLoopsPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

// These run during the lowering.

/// Moves global loads above the stores of their block.
struct HoistLoadsPass : PassInfoMixin<HoistLoadsPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Gives the addresses in a loop induction variables of their own. It takes
/// loops in their simple form, with loads and stores.
struct StepAddressesPass : PassInfoMixin<StepAddressesPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Unrolls a short loop that fetches, without knowing how many rounds it has.
struct UnrollAheadPass : PassInfoMixin<UnrollAheadPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Removes the barriers of a kernel whose groups are one wavefront each.
struct DropBarriersPass : ChipPass<DropBarriersPass> {
  using ChipPass::ChipPass;
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Turns short branches into selects. Like the rest, it takes scalar code whose
/// memory is lowered.
struct IfConvertPass : PassInfoMixin<IfConvertPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Reassociates sums and chains of xor, and gives a fetch the constant part of
/// its address.
struct ReassociateSumsPass : PassInfoMixin<ReassociateSumsPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Uses the multiplier of 24 bits where the factors are known to fit.
struct NarrowProductsPass : ChipPass<NarrowProductsPass> {
  using ChipPass::ChipPass;
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Shortens majorities and byte swaps. It must be the last pass on dwords.
struct BitIdiomsPass : PassInfoMixin<BitIdiomsPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Has a division of 64 bits first ask whether its operands fit 32.
struct BypassDivisionsPass : PassInfoMixin<BypassDivisionsPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_OPTIMIZE_CLOVEROPTIMIZE_H

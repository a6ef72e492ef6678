//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Tells LLVM's unroller what to do, by way of the loops' metadata.
//
//===----------------------------------------------------------------------===//

#include "CloverOptimize.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::clover;

static bool accessesArray(const BasicBlock *Block) {
  return any_of(*Block, [](const Instruction &I) {
    return isa<LoadInst, StoreInst>(I) &&
           getLoadStoreAddressSpace(&I) == AMDGPUAS::PRIVATE_ADDRESS;
  });
}

static bool testsAgainstConstant(BasicBlock *Block) {
  using namespace PatternMatch;
  BasicBlock *Taken = nullptr, *Other = nullptr;
  return match(Block->getTerminator(),
               m_Br(m_ICmp(m_Value(), m_ConstantInt()), Taken, Other));
}

/// Unrolling is what lets arrays become registers, so it runs however many
/// loops there are. This spares it the loops where it cannot do that.
PreservedAnalyses KeepLoopsRolledPass::run(Function &F,
                                           FunctionAnalysisManager &FAM) {
  for (Loop *L : FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    SmallVector<BasicBlock *> Exiting;
    L->getExitingBlocks(Exiting);
    if (hasUnrollTransformation(L) == TM_Unspecified &&
        (none_of(Exiting, testsAgainstConstant) ||
         none_of(L->blocks(), accessesArray)))
      L->setLoopAlreadyUnrolled();
  }
  return PreservedAnalyses::all();
}

/// Returns the size of \p L once the pragmas in it are obeyed. They are hints,
/// and one that would make it huge is dropped.
static uint64_t limitUnrolling(Loop &L, ScalarEvolution &SE) {
  constexpr uint64_t MaxSize = 1 << 18;
  auto Measure = [](const Loop &Of) {
    return sum_of(map_range(Of.blocks(), std::mem_fn(&BasicBlock::size)),
                  uint64_t(0));
  };
  uint64_t Size = Measure(L);
  for (Loop *Inner : L)
    Size += limitUnrolling(*Inner, SE) - Measure(*Inner);
  if (hasUnrollTransformation(&L) != TM_ForcedByUser)
    return Size;
  uint64_t Trips = SE.getSmallConstantTripCount(&L);
  uint64_t Copies =
      getOptionalIntLoopAttribute(&L, "llvm.loop.unroll.count").value_or(Trips);
  Copies = std::max<uint64_t>(Trips ? std::min(Copies, Trips) : Copies, 1);
  if (Size * Copies <= MaxSize)
    return Size * Copies;
  L.setLoopAlreadyUnrolled();
  return Size;
}

PreservedAnalyses LimitUnrollingPass::run(Function &F,
                                          FunctionAnalysisManager &FAM) {
  for (Loop *L : FAM.getResult<LoopAnalysis>(F))
    limitUnrolling(*L, FAM.getResult<ScalarEvolutionAnalysis>(F));
  return PreservedAnalyses::all();
}

/// A wavefront waits once for all the fetches of a clause.
PreservedAnalyses UnrollFetchLoopsPass::run(Function &F,
                                            FunctionAnalysisManager &FAM) {
  constexpr unsigned MaxSize = 32, Rounds = 4;
  auto Fetches = [](const Instruction &I) {
    return isa<LoadInst>(I) &&
           is_contained({AMDGPUAS::GLOBAL_ADDRESS, AMDGPUAS::CONSTANT_ADDRESS},
                        getLoadStoreAddressSpace(&I));
  };
  for (Loop *L : FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    const BasicBlock &Body = *L->getHeader();
    // The copies of a loop with branches could share neither clause nor bundle.
    if (L->getNumBlocks() != 1 && hasUnrollTransformation(L) == TM_Unspecified)
      addStringMetadataToLoop(L, "llvm.loop.unroll.runtime.disable", 1);
    if (L->getNumBlocks() != 1 || Body.size() > MaxSize ||
        hasUnrollTransformation(L) != TM_Unspecified ||
        none_of(Body, Fetches) ||
        any_of(Body, std::mem_fn(&Instruction::mayWriteToMemory)))
      continue;
    auto &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
    const SCEV *Count = SE.getBackedgeTakenCount(L);
    if (!isa<SCEVCouldNotCompute, SCEVConstant>(Count))
      addStringMetadataToLoop(L, "llvm.loop.unroll.count", Rounds);
  }
  return PreservedAnalyses::all();
}

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Lets the addresses in an innermost loop step along with it.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "CloverOptimize.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace llvm::clover;

namespace {
/// Accesses that keep their distances from a first one.
struct Walk {
  const SCEVAddRecExpr *First;
  SmallVector<std::pair<Instruction *, APInt>> Accesses;
};
} // namespace

static SmallVector<Walk> findWalks(Loop &L, ScalarEvolution &SE) {
  // Each takes a register throughout the loop.
  constexpr unsigned MaxWalks = 8;
  SmallVector<Walk> Walks;
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block) {
      Value *Pointer = getLoadStorePointerOperand(&I);
      if (!Pointer || getLoadStoreAddressSpace(&I) == AMDGPUAS::PRIVATE_ADDRESS)
        continue;
      const auto *Path = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(Pointer));
      if (!Path || Path->getLoop() != &L || !Path->isAffine())
        continue;
      std::optional<APInt> Distance;
      Walk *Found = find_if(Walks, [&](const Walk &W) {
        return W.First->getType() == Path->getType() &&
               (Distance = SE.computeConstantDifference(Path, W.First));
      });
      if (Found != Walks.end())
        Found->Accesses.emplace_back(&I, *Distance);
      else if (Walks.size() == MaxWalks)
        return {};
      else
        Walks.push_back({Path, {{&I, APInt(32, 0)}}});
    }
  return Walks;
}

static void step(const Walk &W, Loop &L, ScalarEvolution &SE) {
  Instruction *Entry = L.getLoopPreheader()->getTerminator();
  SCEVExpander Expander(SE, "walk", /*PreserveLCSSA=*/false);
  if (!Expander.isSafeToExpandAt(W.First->getStart(), Entry) ||
      !Expander.isSafeToExpandAt(W.First->getOperand(1), Entry) ||
      SCEVExprContains(W.First, IsaPred<SCEVUDivExpr>))
    return;
  Value *Start = Expander.expandCodeFor(W.First->getStart(), nullptr, Entry);
  Value *Stride =
      Expander.expandCodeFor(W.First->getOperand(1), nullptr, Entry);

  PHINode *Here =
      PHINode::Create(Start->getType(), 2, "walk", L.getHeader()->begin());
  Here->addIncoming(Start, Entry->getParent());
  Here->addIncoming(
      IRBuilder<>(L.getLoopLatch()->getTerminator()).CreatePtrAdd(Here, Stride),
      L.getLoopLatch());
  for (const auto &[Access, Distance] : W.Accesses) {
    Builder B(Access);
    Access->setOperand(isa<StoreInst>(Access),
                       B.CreatePtrAdd(Here, B.getInt(Distance)));
  }
}

/// A test of the old count would keep that in a register beside the new one.
static void testNextCount(Loop &L) {
  using namespace PatternMatch;
  ICmpInst *Test = L.getLatchCmpInst();
  auto *Count = Test ? dyn_cast<PHINode>(Test->getOperand(0)) : nullptr;
  if (!Count || Count->getParent() != L.getHeader() || !Test->isEquality() ||
      !L.isLoopInvariant(Test->getOperand(1)) || !Test->hasOneUse())
    return;
  auto *Next =
      dyn_cast<Instruction>(Count->getIncomingValueForBlock(L.getLoopLatch()));
  ConstantInt *Step = nullptr;
  if (!Next || !match(Next, m_Add(m_Specific(Count), m_ConstantInt(Step))))
    return;
  Next->dropPoisonGeneratingFlags();
  Test->moveBefore(L.getLoopLatch()->getTerminator()->getIterator());
  Test->setSameSign(false);
  Test->setOperand(0, Next);
  Test->setOperand(1, IRBuilder<>(L.getLoopPreheader()->getTerminator())
                          .CreateAdd(Test->getOperand(1), Step));
}

PreservedAnalyses StepAddressesPass::run(Function &F,
                                         FunctionAnalysisManager &FAM) {
  // The analysis of a loop gathers the conditions of all before it.
  constexpr unsigned MaxLoops = 64, MaxPhis = 300;
  SmallVector<Loop *, 4> Loops =
      FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder();
  if (Loops.empty() || Loops.size() > MaxLoops)
    return PreservedAnalyses::all();
  for (Loop *L : Loops) {
    if (!L->isInnermost() || !L->isLoopSimplifyForm() ||
        range_size(L->getHeader()->phis()) > MaxPhis)
      continue;
    auto &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
    for (const Walk &W : findWalks(*L, SE))
      step(W, *L, SE);
    testNextCount(*L);
  }
  return preserveCFG();
}

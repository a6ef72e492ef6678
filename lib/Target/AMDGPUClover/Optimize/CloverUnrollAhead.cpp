//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Lets a short loop wait once for the fetches of four rounds, where LLVM's
/// unroller cannot: the number of rounds is unknown, or the loop writes.
///
/// A new loop goes before the old one. It tests four rounds ahead, and runs
/// only if a fifth follows them. So the old loop always has the last round, and
/// all that comes after it stays as it is.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverForwarding.h"
#include "AMDGPUClover/Utils/CloverInstructions.h"
#include "CloverOptimize.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::clover;

constexpr unsigned Rounds = 4, MaxSize = 48;

namespace {

class Unroller {
public:
  explicit Unroller(const Loop &L)
      : Body(*L.getHeader()), Preheader(*L.getLoopPreheader()),
        Latch(cast<BranchInst>(*Body.getTerminator())) {}

  /// Returns false if the loop's test cannot be made ahead of time.
  bool findTest() { return addToTest(Latch.getCondition()); }
  void run();

private:
  /// What each phi is as a round starts.
  using State = SmallDenseMap<Value *, Value *, 16>;

  bool addToTest(Value *V);
  Value *copyRound(IRBuilder<> &B, State &Phis, bool OnlyTest);
  Value *testAhead(IRBuilder<> &B, State Phis);

  BasicBlock &Body, &Preheader;
  BranchInst &Latch;
  /// All that the test depends on, in any round.
  SmallPtrSet<Instruction *, 8> Test;
};

} // namespace

bool Unroller::addToTest(Value *V) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || I->getParent() != &Body || !Test.insert(I).second)
    return true;
  if (auto *Phi = dyn_cast<PHINode>(I))
    return addToTest(Phi->getIncomingValueForBlock(&Body));
  return !I->mayReadFromMemory() && isSafeToSpeculativelyExecute(I) &&
         all_of(I->operands(), [&](Value *Part) { return addToTest(Part); });
}

/// Advances \p Phis, and returns the round's condition.
Value *Unroller::copyRound(IRBuilder<> &B, State &Phis, bool OnlyTest) {
  State Copies = Phis;
  for (Instruction &I :
       make_range(Body.getFirstNonPHIIt(), Latch.getIterator())) {
    if (OnlyTest && !Test.contains(&I))
      continue;
    Instruction *Copy = I.clone();
    Copies[&I] = Copy;
    Copy->insertInto(B.GetInsertBlock(), B.GetInsertPoint());
    // A restrict of an inlined function holds within one round.
    Copy->setMetadata(LLVMContext::MD_alias_scope, nullptr);
    Copy->setMetadata(LLVMContext::MD_noalias, nullptr);
    for (Use &Operand : Copy->operands())
      Operand.set(Copies.lookup_or(Operand.get(), Operand.get()));
  }
  for (PHINode &Phi : Body.phis()) {
    Value *Next = Phi.getIncomingValueForBlock(&Body);
    Phis[&Phi] = Copies.lookup_or(Next, Next);
  }
  return Copies.lookup_or(Latch.getCondition(), Latch.getCondition());
}

Value *Unroller::testAhead(IRBuilder<> &B, State Phis) {
  Value *All = nullptr;
  for (unsigned Round = 0; Round != Rounds; ++Round) {
    Value *GoesOn = copyRound(B, Phis, /*OnlyTest=*/true);
    if (Latch.getSuccessor(0) != &Body)
      GoesOn = B.CreateNot(GoesOn);
    // Past the last round, a test may be poison.
    All = All ? B.CreateAnd(All, B.CreateFreeze(GoesOn)) : GoesOn;
  }
  return All;
}

void Unroller::run() {
  Function *F = Body.getParent();
  auto *Ahead = BasicBlock::Create(F->getContext(), "ahead", F, &Body);
  auto *Rest = BasicBlock::Create(F->getContext(), "rest", F, &Body);
  State Start, Phis;
  IRBuilder<> B(Ahead);
  B.SetCurrentDebugLocation(Latch.getDebugLoc());
  for (PHINode &Phi : Body.phis()) {
    Start[&Phi] = Phi.getIncomingValueForBlock(&Preheader);
    Phis[&Phi] = B.CreatePHI(Phi.getType(), 2);
  }
  for (unsigned Round = 0; Round != Rounds; ++Round)
    copyRound(B, Phis, /*OnlyTest=*/false);
  B.CreateCondBr(testAhead(B, Phis), Ahead, Rest);

  Preheader.getTerminator()->eraseFromParent();
  B.SetInsertPoint(&Preheader);
  B.CreateCondBr(testAhead(B, Start), Ahead, Rest);

  B.SetInsertPoint(Rest);
  for (auto [Old, New] : zip(Body.phis(), Ahead->phis())) {
    PHINode *Joined = B.CreatePHI(Old.getType(), 2);
    for (PHINode *Phi : {&New, Joined}) {
      Phi->addIncoming(Start[&Old], &Preheader);
      Phi->addIncoming(Phis[&Old], Ahead);
    }
    Old.setIncomingValueForBlock(&Preheader, Joined);
    Old.replaceIncomingBlockWith(&Preheader, Rest);
  }
  B.CreateBr(&Body);
}

/// Whether the loads of later rounds could join those of the first.
static bool gathersFetches(Loop &L, FunctionAnalysisManager &FAM) {
  SmallVector<LoadInst *> Fetches;
  SmallVector<StoreInst *> Stores;
  for (Instruction &I : *L.getHeader()) {
    auto *Call = dyn_cast<CallBase>(&I);
    auto *Store = dyn_cast<StoreInst>(&I);
    if (Store && Store->isSimple() &&
        Store->getPointerAddressSpace() == AMDGPUAS::GLOBAL_ADDRESS)
      Stores.push_back(Store);
    else if (I.mayHaveSideEffects() || (Call && Call->isConvergent()))
      return false;
    // A loop that divides is busy with that, and does not wait for memory.
    if (I.isIntDivRem() && !isa<Constant>(I.getOperand(1)))
      return false;
    if (isa<LoadInst>(I) &&
        is_contained({AMDGPUAS::GLOBAL_ADDRESS, AMDGPUAS::CONSTANT_ADDRESS},
                     getLoadStoreAddressSpace(&I)))
      Fetches.push_back(cast<LoadInst>(&I));
  }
  if (Fetches.empty() || Stores.empty())
    return !Fetches.empty();
  // One that writes and strides by the launch's size mostly has few rounds.
  auto &SE =
      FAM.getResult<ScalarEvolutionAnalysis>(*L.getHeader()->getParent());
  return Stores.size() == 1 && SE.hasLoopInvariantBackedgeTakenCount(&L) &&
         all_of(Fetches, [&](LoadInst *Fetch) {
           return isForwardable(*Stores[0], *Fetch);
         });
}

PreservedAnalyses UnrollAheadPass::run(Function &F,
                                       FunctionAnalysisManager &FAM) {
  SmallVector<Unroller, 2> Chosen;
  for (Loop *L : FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    if (L->getNumBlocks() != 1 || L->getHeader()->size() > MaxSize ||
        !L->getLoopPreheader() || !L->getLatchCmpInst() ||
        hasUnrollTransformation(L) != TM_Unspecified ||
        !gathersFetches(*L, FAM))
      continue;
    if (Unroller U(*L); U.findTest())
      Chosen.push_back(std::move(U));
  }
  for (Unroller &U : Chosen)
    U.run();
  return preserveUnless(!Chosen.empty());
}

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Finds the reads of global memory that may be of the kernel's own writes.
/// Mesa binds that memory cached, so such a read may give what was there
/// before. Those of straight code are removed; any other hides the kernel.
///
/// Two arguments count as two buffers here, or nearly no kernel would be left.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverAnnotations.h"
#include "AMDGPUClover/Utils/CloverForwarding.h"
#include "AMDGPUClover/Utils/CloverInstructions.h"
#include "AMDGPUClover/Utils/CloverKernelRecords.h"
#include "CloverBufferAccesses.h"
#include "CloverLower.h"
#include "CloverOverlap.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace llvm::clover;

/// A kernel with more pairs of accesses counts as one that rereads.
constexpr unsigned MaxPairs = 1 << 16;
/// Each store that a load is moved above costs a comparison and a select.
constexpr unsigned MaxForwardedStores = 16;

namespace {

enum class Reread : uint8_t { Never, InOneBlock, Elsewhere };

class RereadRemover {
public:
  RereadRemover(Function &F, FunctionAnalysisManager &FAM);

  /// Returns false if some reread would be left.
  bool plan(const BufferAccesses &Accesses);
  void apply();

private:
  const Loop *findCommonLoop(const Instruction &One,
                             const Instruction &Other) const;
  bool reachesWithin(const Instruction &From, const Instruction &To,
                     const Loop *Around) const;
  bool reaches(const Instruction &From, const Instruction &To) const {
    return findCommonLoop(From, To) || reachesWithin(From, To, nullptr);
  }
  bool mayAlias(Instruction &Write, LoadInst &Read);
  Reread classify(Instruction &Write, LoadInst &Read);
  bool findStores(LoadInst &Read, Forwarding &Plan);

  const LoopInfo &Loops;
  ScalarEvolution &SE;
  BatchAAResults Aliases;
  /// After one of these, a work-item may read what another has written.
  SmallVector<FenceInst *> GlobalFences;
  bool IsReducible;
  /// In reverse post-order.
  DenseMap<const BasicBlock *, unsigned> Positions;
  unsigned Pairs = 0;
  MapVector<LoadInst *, Forwarding> Plans;
};

} // namespace

RereadRemover::RereadRemover(Function &F, FunctionAnalysisManager &FAM)
    : Loops(FAM.getResult<LoopAnalysis>(F)),
      SE(FAM.getResult<ScalarEvolutionAnalysis>(F)),
      Aliases(FAM.getResult<AAManager>(F)),
      GlobalFences(collect<FenceInst>(F, [](FenceInst &Fence) {
        return Fence.getSyncScopeID() != SyncScope::SingleThread;
      })) {
  Aliases.enableCrossIterationMode();
  ReversePostOrderTraversal<const Function *> Order(&F);
  IsReducible = !containsIrreducibleCFG<const BasicBlock *>(Order, Loops);
  for (const BasicBlock *Block : Order)
    Positions.try_emplace(Block, Positions.size());
}

const Loop *RereadRemover::findCommonLoop(const Instruction &One,
                                          const Instruction &Other) const {
  const Loop *Around = Loops.getLoopFor(One.getParent());
  while (Around && !Around->contains(&Other))
    Around = Around->getParentLoop();
  return Around;
}

/// In one iteration of \p Around, which is their common loop.
bool RereadRemover::reachesWithin(const Instruction &From,
                                  const Instruction &To,
                                  const Loop *Around) const {
  const BasicBlock *Earliest = From.getParent();
  if (Earliest == To.getParent())
    return From.comesBefore(&To);
  for (const Loop *Inner = Loops.getLoopFor(Earliest); Inner != Around;
       Inner = Inner->getParentLoop())
    Earliest = Inner->getHeader();
  // LLVM's search gives up after a few blocks.
  if (Positions.lookup(Earliest) > Positions.lookup(To.getParent()))
    return false;
  SmallPtrSet<BasicBlock *, 1> NextIteration;
  if (Around && Around->getHeader() != From.getParent())
    NextIteration.insert(Around->getHeader());
  return isPotentiallyReachable(&From, &To, &NextIteration);
}

bool RereadRemover::mayAlias(Instruction &Write, LoadInst &Read) {
  // The restrict of an inlined function says nothing of its other calls.
  MemoryLocation Written = MemoryLocation::get(&Write);
  Written.AATags.Scope = Written.AATags.NoAlias = nullptr;
  return !Aliases.isNoAlias(Written, MemoryLocation::get(&Read));
}

Reread RereadRemover::classify(Instruction &Write, LoadInst &Read) {
  // A volatile read is there to see the writes of others.
  if (!Read.isSimple() || !IsReducible)
    return Reread::Elsewhere;
  if (!reaches(Write, Read))
    return Reread::Never;
  auto IsBetween = [&](const FenceInst *Fence) {
    return ++Pairs > MaxPairs ||
           (reaches(Write, *Fence) && reaches(*Fence, Read));
  };
  if (any_of(GlobalFences, IsBetween))
    return Reread::Elsewhere;
  if (!mayAlias(Write, Read))
    return Reread::Never;

  const Loop *Innermost = findCommonLoop(Write, Read);
  Overlap Bytes(Write, Read, SE, Loops);
  for (const Loop *Around = Innermost; Around; Around = Around->getParentLoop())
    if (Bytes.isPossibleAcross(*Around))
      return Reread::Elsewhere;
  if (!reachesWithin(Write, Read, Innermost) ||
      !Bytes.isPossibleWithin(Innermost) || Bytes.needsRaceWithin(Innermost))
    return Reread::Never;
  return Write.getParent() == Read.getParent() ? Reread::InOneBlock
                                               : Reread::Elsewhere;
}

/// This heeds other buffers too, since our own runtime allows for one that is
/// passed twice.
bool RereadRemover::findStores(LoadInst &Read, Forwarding &Plan) {
  const Loop *Around = Loops.getLoopFor(Read.getParent());
  for (Instruction &I :
       make_range(Plan.FirstWrite->getIterator(), Read.getIterator())) {
    if (isNoModRef(Aliases.getModRefInfo(&I, MemoryLocation::get(&Read)) &
                   ModRefInfo::Mod))
      continue;
    auto *Store = dyn_cast<StoreInst>(&I);
    if (!Store)
      return false;
    if (!Overlap(*Store, Read, SE, Loops).isPossibleWithin(Around))
      continue;
    if (!isForwardable(*Store, Read) ||
        Plan.Stores.size() == MaxForwardedStores)
      return false;
    Plan.Stores.push_back(Store);
  }
  return true;
}

bool RereadRemover::plan(const BufferAccesses &Accesses) {
  for (LoadInst *Read : Accesses.findLateReads()) {
    Forwarding Plan;
    for (Instruction *Write : Accesses.Writes) {
      Reread Kind = classify(*Write, *Read);
      if (Kind == Reread::Elsewhere || ++Pairs > MaxPairs)
        return false;
      if (Kind == Reread::InOneBlock && !Plan.FirstWrite)
        Plan.FirstWrite = Write;
    }
    if (!Plan.FirstWrite)
      continue;
    // A load from either of two buffers would come here twice.
    if (!findStores(*Read, Plan) ||
        !Plan.findAddress(Read->getPointerOperand()) ||
        !Plans.try_emplace(Read, std::move(Plan)).second)
      return false;
  }
  return true;
}

void RereadRemover::apply() {
  for (auto &[Read, Plan] : Plans)
    Plan.apply(*Read);
}

static std::string nameArgument(const SourceArg &Source, unsigned N) {
  return Source.Name.empty() ? "argument " + utostr(N)
                             : "'" + Source.Name + "'";
}

PreservedAnalyses RemoveRereadsPass::run(Function &F,
                                         FunctionAnalysisManager &FAM) {
  // What Mesa does not list may reread as it likes.
  KernelMetadata Kernel = describeKernel(F);
  if (Kernel.Needs != 0)
    return PreservedAnalyses::all();

  SmallVector<BufferAccesses> Buffers(F.arg_size());
  for (Instruction &I : instructions(F))
    for (unsigned Buffer : findAccessedBuffers(I))
      if (auto *Read = dyn_cast<LoadInst>(&I))
        Buffers[Buffer].Reads.push_back(Read);
      else
        Buffers[Buffer].Writes.push_back(&I);

  std::optional<RereadRemover> Remover;
  for (auto [N, Accesses] : enumerate(Buffers)) {
    if (Accesses.Reads.empty() || Accesses.Writes.empty())
      continue;
    if (!Remover)
      Remover.emplace(F, FAM);
    if (!Remover->plan(Accesses)) {
      addNeeds(F, NeedsUncachedReads);
      setRereadArgument(F, nameArgument(Kernel.SourceArgs[N], N));
      return PreservedAnalyses::all();
    }
  }
  if (Remover)
    Remover->apply();
  return preserveCFG(Remover.has_value());
}

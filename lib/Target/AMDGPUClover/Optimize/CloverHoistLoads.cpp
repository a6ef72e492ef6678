//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Two arguments may be one buffer, so a read of one waits until a write to the
/// other is finished, and then for its own data. A comparison of the addresses
/// costs far less. This moves a few loads at a time above the stores of a
/// block.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverForwarding.h"
#include "AMDGPUClover/Utils/CloverInstructions.h"
#include "CloverOptimize.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::clover;

/// Of one load, each with a select.
constexpr unsigned MaxComparisons = 3;
constexpr unsigned MaxStores = 16;
/// Of the loads that go to one place, which all take registers.
constexpr unsigned MaxBytes = 64;

namespace {

/// The global stores since the last load that had to wait.
struct PendingStores {
  SmallVector<StoreInst *> Stores;
  uint64_t HoistedBytes = 0;

  bool hoist(LoadInst &Read, AAResults &Aliases);
};

} // namespace

bool PendingStores::hoist(LoadInst &Read, AAResults &Aliases) {
  HoistedBytes += Read.getDataLayout().getTypeStoreSize(Read.getType());
  if (!Read.isSimple() || HoistedBytes > MaxBytes || Stores.size() > MaxStores)
    return false;
  Forwarding Plan;
  Plan.FirstWrite = Stores.front();
  for (StoreInst *Store : Stores) {
    if (Aliases.isNoAlias(MemoryLocation::get(Store),
                          MemoryLocation::get(&Read)))
      continue;
    if (!isForwardable(*Store, Read) || Plan.Stores.size() == MaxComparisons)
      return false;
    Plan.Stores.push_back(Store);
  }
  if (!Plan.findAddress(Read.getPointerOperand()))
    return false;
  Plan.apply(Read);
  return true;
}

static bool isGlobal(const Instruction &I) {
  return isa<LoadInst, StoreInst>(I) &&
         getLoadStoreAddressSpace(&I) == AMDGPUAS::GLOBAL_ADDRESS;
}

PreservedAnalyses HoistLoadsPass::run(Function &F,
                                      FunctionAnalysisManager &FAM) {
  bool Changed = false;
  for (BasicBlock &Block : F) {
    PendingStores Pending;
    for (Instruction &I : make_early_inc_range(Block)) {
      auto *Store = dyn_cast<StoreInst>(&I);
      if (Store && Store->isSimple()) {
        if (isGlobal(I))
          Pending.Stores.push_back(Store);
      } else if (Pending.Stores.empty()) {
        continue;
      } else if (isa<LoadInst>(I) && isGlobal(I) &&
                 Pending.hoist(cast<LoadInst>(I),
                               FAM.getResult<AAManager>(F))) {
        Changed = true;
      } else if (isGlobal(I) || I.mayHaveSideEffects()) {
        Pending = {};
      }
    }
  }
  return preserveCFG(Changed);
}

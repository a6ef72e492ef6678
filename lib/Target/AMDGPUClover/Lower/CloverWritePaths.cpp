//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Whole dwords take a fast path to memory. Atomics and narrow stores take
/// another, with a cache of its own, and no source says that anything keeps the
/// two in step. So, as in AMD's compiler, a buffer that needs the second path
/// gets all its writes by it.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "CloverLower.h"

using namespace llvm;
using namespace llvm::clover;

/// The cache takes one dword at a time.
static void storeThroughCache(CallBase &Store, bool IsCayman) {
  Operation Single = *getOperation(Store);
  Single.Op = Opcode::Atomic;
  Single.Mode = getDwordStore(IsCayman);
  Builder B(&Store);
  ArrayRef<Use> Sources = getSources(Store);
  Value *Index = Sources.front();
  for (auto [N, Dword] : enumerate(drop_begin(Sources)))
    if (!isa<UndefValue>(Dword))
      B.createOperation(Single,
                        {B.CreateAdd(Index, B.getInt32(N)), Dword.get()});
  Store.eraseFromParent();
}

PreservedAnalyses UnifyWritePathsPass::run(Function &F,
                                           FunctionAnalysisManager &) {
  MemorySet Cached = 0;
  SmallVector<std::pair<CallBase *, MemorySet>> Stores;
  for (Instruction &I : instructions(F)) {
    std::optional<Operation> Op = getOperation(I);
    if (Op && Op->Op == Opcode::Atomic)
      Cached |= Op->Touches;
    if (Op && Op->Op == Opcode::Store)
      Stores.emplace_back(cast<CallBase>(&I), Op->Touches);
  }
  // A store that may be to either of two buffers ties them together.
  for (MemorySet Before = 0; std::exchange(Before, Cached) != Cached;)
    for (auto [Store, Touches] : Stores)
      if (Touches & Cached)
        Cached |= Touches;
  for (auto [Store, Touches] : Stores)
    if (Touches & Cached)
      storeThroughCache(*Store, Target.has(Chip::Cayman));
  return preserveCFG(Cached != 0);
}

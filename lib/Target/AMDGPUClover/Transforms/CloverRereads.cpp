//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Finds a read of global memory that may be of the kernel's own write. Mesa
/// binds that memory cached, so the read may give what was there before.
//
//===----------------------------------------------------------------------===//

#include "CloverBuilder.h"
#include "CloverTransforms.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::clover;

/// Such as p[i] += x in a loop, which goes on to another element.
static bool isUpdateInPassing(Instruction &Load, Instruction &Store,
                              const DominatorTree &Tree,
                              const LoopInfo &Loops) {
  Value *Pointer = getLoadStorePointerOperand(&Load);
  const Loop *L = Loops.getLoopFor(Load.getParent());
  return Pointer == getLoadStorePointerOperand(&Store) &&
         Tree.dominates(&Load, &Store) && L && !L->isLoopInvariant(Pointer);
}

const Argument *clover::findReread(Function &F, FunctionAnalysisManager &FAM) {
  // Buffers that were passed twice are beyond knowing.
  MapVector<const Argument *, std::array<SmallVector<Instruction *>, 2>>
      Accesses;
  for (Instruction &I : instructions(F)) {
    std::optional<MemoryLocation> Place = MemoryLocation::getOrNone(&I);
    if (!Place || Place->Ptr->getType()->getPointerAddressSpace() !=
                      AMDGPUAS::GLOBAL_ADDRESS)
      continue;
    SmallVector<const Value *> Objects;
    getUnderlyingObjects(Place->Ptr, Objects);
    for (const Value *Object : make_filter_range(Objects, IsaPred<Argument>))
      Accesses[cast<Argument>(Object)][!isa<LoadInst>(I)].push_back(&I);
  }

  // It is a warning, and not worth a quadratic search.
  unsigned Budget = 2000;
  for (auto &[Buffer, Kinds] : Accesses)
    for (Instruction *Load : reverse(Kinds[0]))
      for (Instruction *Write : Kinds[1]) {
        if (--Budget == 0)
          return nullptr;
        const auto &Tree = FAM.getResult<DominatorTreeAnalysis>(F);
        const auto &Loops = FAM.getResult<LoopAnalysis>(F);
        if (isPotentiallyReachable(Write, Load, nullptr, &Tree, &Loops) &&
            !isUpdateInPassing(*Load, *Write, Tree, Loops) &&
            !FAM.getResult<AAManager>(F).isNoAlias(MemoryLocation::get(Load),
                                                   MemoryLocation::get(Write)))
          return Buffer;
      }
  return nullptr;
}

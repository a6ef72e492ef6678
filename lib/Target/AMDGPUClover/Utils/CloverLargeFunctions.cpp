//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Prepares a large function for LLVM's passes whose time grows faster than it.
//
//===----------------------------------------------------------------------===//

#include "CloverLargeFunctions.h"
#include "CloverInstructions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace llvm::clover;

bool clover::splitLongBlocks(Function &F, unsigned MaxLength) {
  bool Changed = false;
  for (BasicBlock *Block : to_vector(make_pointer_range(F))) {
    // From the end, so that each instruction moves once.
    SmallVector<Instruction *> Starts;
    unsigned Length = 0;
    for (Instruction &I : reverse(*Block)) {
      if (isa<PHINode, AllocaInst>(I))
        break;
      // The results of an operation stay with it.
      if (++Length > MaxLength && !isa<ExtractValueInst>(I)) {
        Starts.push_back(&I);
        Length = 0;
      }
    }
    for (Instruction *Start : Starts)
      Block->splitBasicBlock(Start);
    Changed |= !Starts.empty();
  }
  return Changed;
}

/// Such as the counter of a loop. With one write, SROA is quick by itself.
static bool isBriefVariable(AllocaInst &Variable) {
  constexpr unsigned ManyUses = 32;
  return !Variable.hasNUsesOrMore(ManyUses) &&
         count_if(Variable.users(), IsaPred<StoreInst>) > 1 &&
         all_of(Variable.users(),
                [&](User *U) {
                  return isa<LifetimeIntrinsic>(U) ||
                         (isa<LoadInst, StoreInst>(U) &&
                          getLoadStoreType(U) == Variable.getAllocatedType());
                }) &&
         isAllocaPromotable(&Variable);
}

/// Looks only at the blocks between the writes and the reads.
static void promote(AllocaInst &Variable) {
  SmallVector<Instruction *> Accesses;
  for (User *U : make_early_inc_range(Variable.users())) {
    if (isa<LifetimeIntrinsic>(U))
      cast<Instruction>(U)->eraseFromParent();
    else
      Accesses.push_back(cast<Instruction>(U));
  }
  SSAUpdater Values;
  LoadAndStorePromoter(
      SmallVector<const Instruction *>(Accesses.begin(), Accesses.end()),
      Values)
      .run(Accesses);
  Variable.eraseFromParent();
}

void clover::prepareForSROA(Function &F) {
  // For each variable, it scans each block that writes it, and then visits all
  // the blocks below those.
  constexpr unsigned MaxLength = 256, ManyBlocks = 256;
  bool HasManyBlocks = F.size() >= ManyBlocks;
  splitLongBlocks(F, MaxLength);
  if (HasManyBlocks)
    for (AllocaInst *Variable : collect<AllocaInst>(F, isBriefVariable))
      promote(*Variable);
}

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// An unrolled "p += pitch" leaves each pointer derived from the one before.
/// Alias analysis follows such a chain back for every pair of accesses, so the
/// passes that ask it take time by the cube of its length. Every so often, a
/// link is made the sum of the chain's base and an integer instead.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverInstructions.h"
#include "CloverOptimize.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace llvm::clover;

constexpr unsigned MaxLinks = 16;

namespace {

class ChainShortener {
public:
  /// Takes each link after the one that it derives from. Returns whether it was
  /// changed.
  bool visit(GetElementPtrInst &Link);

private:
  struct Position {
    Value *Base;
    Value *Offset;
  };
  Position locate(Value *Pointer);

  /// The number of links from the base.
  DenseMap<const Value *, unsigned> Depths;
  DenseMap<const Value *, Position> Positions;
};

} // namespace

ChainShortener::Position ChainShortener::locate(Value *Pointer) {
  if (auto Known = Positions.find(Pointer); Known != Positions.end())
    return Known->second;
  auto *Link = dyn_cast<GetElementPtrInst>(Pointer);
  if (!Link)
    return {Pointer, nullptr};

  auto [Base, Before] = locate(Link->getPointerOperand());
  IRBuilder<> B(Link);
  Value *Step =
      emitGEPOffset(&B, Link->getDataLayout(), Link, /*NoAssumptions=*/true);
  return Positions[Link] = {Base, Before ? B.CreateAdd(Before, Step) : Step};
}

bool ChainShortener::visit(GetElementPtrInst &Link) {
  unsigned Depth = Depths.lookup(Link.getPointerOperand()) + 1;
  if (Depth <= MaxLinks) {
    Depths[&Link] = Depth;
    return false;
  }
  Position Here = locate(&Link);
  Value *Direct = IRBuilder<>(&Link).CreatePtrAdd(Here.Base, Here.Offset);
  Positions.erase(&Link);
  replaceAndErase(Link, Direct);
  Positions[Direct] = Here;
  Depths[Direct] = 1;
  return true;
}

PreservedAnalyses ShortenPointerChainsPass::run(Function &F,
                                                FunctionAnalysisManager &) {
  ChainShortener Shortener;
  bool Changed = false;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : make_early_inc_range(*Block))
      if (isa<GetElementPtrInst>(I) && I.getType()->isPointerTy())
        Changed |= Shortener.visit(cast<GetElementPtrInst>(I));
  return preserveCFG(Changed);
}

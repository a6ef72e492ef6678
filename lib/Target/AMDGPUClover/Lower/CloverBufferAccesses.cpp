//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Follows pointers back to the arguments.
//
//===----------------------------------------------------------------------===//

#include "CloverBufferAccesses.h"
#include "AMDGPUClover/Utils/CloverInstructions.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::clover;

const Value *clover::findBufferPointer(const Instruction &I) {
  const Value *Pointer = isa<AtomicRMWInst, AtomicCmpXchgInst>(I)
                             ? I.getOperand(0)
                             : getLoadStorePointerOperand(&I);
  bool MayBeInBuffer =
      Pointer &&
      is_contained({AMDGPUAS::GLOBAL_ADDRESS, AMDGPUAS::CONSTANT_ADDRESS},
                   Pointer->getType()->getPointerAddressSpace());
  return MayBeInBuffer ? Pointer : nullptr;
}

SmallVector<unsigned> clover::findAccessedBuffers(const Instruction &I) {
  const Value *Pointer = findBufferPointer(I);
  if (!Pointer)
    return {};
  SmallVector<unsigned> Found;
  for (const Value *Object : getObjects(Pointer)) {
    if (const auto *Arg = dyn_cast<Argument>(Object))
      Found.push_back(Arg->getArgNo());
    else if (!isa<GlobalVariable, ConstantData>(Object))
      return to_vector(seq<unsigned>(I.getFunction()->arg_size()));
  }
  return Found;
}

MemorySet clover::findGlobalParts(const Value *Pointer) {
  MemorySet Parts = 0;
  for (const Value *Object : getObjects(Pointer)) {
    const auto *Arg = dyn_cast<Argument>(Object);
    Parts |= !Arg ? Memory::Global
             : Arg->hasNoAliasAttr()
                 ? 2 << (Arg->getArgNo() % (Memory::NumGlobalParts - 1))
                 : 1;
  }
  // A pointer that derives from itself alone is never used.
  return Parts ? Parts : Memory::Global;
}

SmallVector<LoadInst *> BufferAccesses::findLateReads() const {
  DenseMap<const BasicBlock *, const Instruction *> FirstWrites;
  df_iterator_default_set<const BasicBlock *> AfterWrite;
  for (const Instruction *Write : Writes) {
    FirstWrites.try_emplace(Write->getParent(), Write);
    for (const BasicBlock *Next : successors(Write->getParent()))
      for ([[maybe_unused]] auto *Reached : depth_first_ext(Next, AfterWrite))
        ;
  }
  return filter_to_vector(Reads, [&](const LoadInst *Read) {
    const Instruction *Write = FirstWrites.lookup(Read->getParent());
    return !Read->isSimple() || AfterWrite.contains(Read->getParent()) ||
           (Write && Write->comesBefore(Read));
  });
}

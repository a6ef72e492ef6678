//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Finds what a kernel does to each buffer. With the arguments of a launch,
/// that tells the driver whether a read may be of the launch's own write.
//
//===----------------------------------------------------------------------===//

#include "CloverBuilder.h"
#include "CloverTransforms.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::clover;

static bool mayBeInBuffer(const Value *V) {
  Type *Ty = V->getType();
  return Ty->isPointerTy() &&
         is_contained({AMDGPUAS::GLOBAL_ADDRESS, AMDGPUAS::CONSTANT_ADDRESS},
                      Ty->getPointerAddressSpace());
}

static void addUse(MutableArrayRef<uint32_t> Uses, const Value *Pointer,
                   uint32_t Use) {
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Pointer, Objects, nullptr, /*MaxLookup=*/0);
  for (const Value *Object : Objects) {
    if (const auto *Arg = dyn_cast<Argument>(Object))
      Uses[Arg->getArgNo()] |= Use;
    else if (!isa<GlobalVariable, ConstantData>(Object))
      for (uint32_t &Any : Uses)
        Any |= Use;
  }
}

/// Returns null unless \p I reads or writes a buffer.
static const Value *findPointer(const Instruction &I) {
  const Value *Pointer = isa<AtomicRMWInst, AtomicCmpXchgInst>(I)
                             ? I.getOperand(0)
                             : getLoadStorePointerOperand(&I);
  return Pointer && mayBeInBuffer(Pointer) ? Pointer : nullptr;
}

/// A volatile read is there to see the writes of others.
static bool countsAsWrite(const Instruction &I) {
  return findPointer(I) && (!isa<LoadInst>(I) || !cast<LoadInst>(I).isSimple());
}

std::vector<uint32_t> clover::findBufferUses(const Function &F) {
  df_iterator_default_set<const BasicBlock *> AfterWrite;
  for (const BasicBlock &Block : F)
    if (any_of(Block, countsAsWrite))
      for (const BasicBlock *Next : successors(&Block))
        for ([[maybe_unused]] const BasicBlock *Reached :
             depth_first_ext(Next, AfterWrite))
          ;

  std::vector<uint32_t> Uses(F.arg_size());
  for (const BasicBlock &Block : F) {
    bool HasWritten = AfterWrite.contains(&Block);
    for (const Instruction &I : Block) {
      bool Writes = countsAsWrite(I);
      HasWritten |= Writes;
      if (const Value *Pointer = HasWritten ? findPointer(I) : nullptr)
        addUse(Uses, Pointer,
               (Writes ? BufferWritten : 0U) |
                   (isa<LoadInst>(I) ? BufferReadLate : 0U));
    }
  }
  return Uses;
}

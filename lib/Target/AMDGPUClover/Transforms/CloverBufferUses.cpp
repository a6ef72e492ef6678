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

/// The numbers of the arguments whose buffers \p Pointer may lead into.
static SmallVector<unsigned> findBuffers(const Function &F,
                                         const Value *Pointer) {
  SmallVector<unsigned> Found;
  for (const Value *Object : getObjects(Pointer)) {
    if (const auto *Arg = dyn_cast<Argument>(Object))
      Found.push_back(Arg->getArgNo());
    else if (!isa<GlobalVariable, ConstantData>(Object))
      return to_vector(seq<unsigned>(F.arg_size()));
  }
  return Found;
}

/// Returns null unless \p I reads or writes a buffer.
static const Value *findPointer(const Instruction &I) {
  const Value *Pointer = isa<AtomicRMWInst, AtomicCmpXchgInst>(I)
                             ? I.getOperand(0)
                             : getLoadStorePointerOperand(&I);
  return Pointer && mayBeInBuffer(Pointer) ? Pointer : nullptr;
}

SmallVector<unsigned> clover::findAccessedBuffers(const Instruction &I) {
  const Value *Pointer = findPointer(I);
  return Pointer ? findBuffers(*I.getFunction(), Pointer)
                 : SmallVector<unsigned>();
}

/// A volatile read is there to see the writes of others.
static bool countsAsWrite(const Instruction &I) {
  return findPointer(I) && (!isa<LoadInst>(I) || !cast<LoadInst>(I).isSimple());
}

std::vector<uint32_t>
clover::findBufferUses(const Function &F,
                       SmallPtrSetImpl<const Instruction *> &Rereads) {
  df_iterator_default_set<const BasicBlock *> AfterWrite;
  for (const BasicBlock &Block : F)
    if (any_of(Block, countsAsWrite))
      for (const BasicBlock *Next : successors(&Block))
        for ([[maybe_unused]] const BasicBlock *Reached :
             depth_first_ext(Next, AfterWrite))
          ;

  std::vector<uint32_t> Uses(F.arg_size());
  SmallVector<const Instruction *> EarlyReads, LateReads;
  for (const BasicBlock &Block : F) {
    bool HasWritten = AfterWrite.contains(&Block);
    for (const Instruction &I : Block) {
      if (countsAsWrite(I)) {
        HasWritten = true;
        for (unsigned Buffer : findBuffers(F, findPointer(I)))
          Uses[Buffer] |= BufferWritten;
      }
      if (isa<LoadInst>(I) && findPointer(I))
        (HasWritten ? LateReads : EarlyReads).push_back(&I);
    }
  }

  // A read has a mark if it may be of a buffer with one of these uses.
  auto Classify = [&](const Instruction *Read, uint32_t Marking) {
    SmallVector<unsigned> Buffers = findBuffers(F, findPointer(*Read));
    bool IsMarked =
        any_of(Buffers, [&](unsigned N) { return Uses[N] & Marking; });
    if (IsMarked)
      Rereads.insert(Read);
    for (unsigned Buffer : Buffers)
      Uses[Buffer] |= IsMarked ? BufferReread : BufferReadLate;
  };
  for (const Instruction *Read : LateReads)
    Classify(Read, BufferWritten);
  // No source says that an uncached read passes by a line that an earlier read
  // has left in the cache. So before one, early reads count as late ones.
  if (!Rereads.empty())
    for (const Instruction *Read : EarlyReads)
      Classify(Read, BufferReread);
  return Uses;
}

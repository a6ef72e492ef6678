//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Cayman grants a work-group 128 bytes less than the local memory that OpenCL
/// promises. A kernel whose arrays need those has them in a buffer, where each
/// group has a part, and each of its local accesses chooses by the address.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Format/Executable.h"
#include "CloverBuilder.h"
#include "CloverTransforms.h"
#include "llvm/IR/IntrinsicsR600.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::clover;

static unsigned getPointerIndex(const Instruction &I) {
  return isa<StoreInst>(I) ? StoreInst::getPointerOperandIndex() : 0;
}

static bool isLocalAccess(Instruction &I) {
  return isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I) &&
         I.getOperand(getPointerIndex(I))
                 ->getType()
                 ->getPointerAddressSpace() == AMDGPUAS::LOCAL_ADDRESS;
}

/// Leaves only accesses that lie on one side of the border.
static void splitAccess(Instruction &I) {
  const DataLayout &DL = I.getDataLayout();
  Align Alignment =
      std::min(getLoadStoreAlignment(&I), Align(LocalOverflowBytes));
  if (DL.getTypeStoreSize(getLoadStoreType(&I)) <= Alignment.value())
    return;

  Builder B(&I);
  auto ForEachPiece = [&](Type *Ty, uint64_t Offset, auto Visit) {
    uint64_t Size = DL.getTypeStoreSize(Ty);
    Align Step = commonAlignment(Alignment, Offset | Size | 4);
    for (uint64_t At = 0; At != Size; At += Step.value())
      Visit(B.CreatePtrAdd(getLoadStorePointerOperand(&I),
                           B.getInt32(Offset + At)),
            At, Step);
  };
  if (isa<LoadInst>(I))
    return replaceAndErase(
        I, B.assemble(I.getType(), [&](Type *Ty, uint64_t Offset) {
          Bits Pieces;
          ForEachPiece(Ty, Offset, [&](Value *Pointer, uint64_t, Align Step) {
            Pieces.push_back(B.CreateAlignedLoad(
                B.getIntNTy(Step.value() * 8), Pointer, Step, I.isVolatile()));
          });
          return B.fromBits(Pieces, Ty);
        }));
  B.disassemble(I.getOperand(0), [&](Value *V, uint64_t Offset) {
    Bits Parts = B.toBits(V);
    // One that is poison must not spoil the rest of its piece.
    for (Value *&Part : Parts)
      Part = B.CreateFreeze(Part);
    ForEachPiece(
        V->getType(), Offset, [&](Value *Pointer, uint64_t At, Align Step) {
          B.CreateAlignedStore(B.extractBits(Parts, At * 8, Step.value() * 8),
                               Pointer, Step, I.isVolatile());
        });
  });
  I.eraseFromParent();
}

/// Returns the address of this work-group's part.
static Value *addBuffer(Function &F, KernelMetadata &Kernel) {
  using namespace Intrinsic;
  Builder B(&*F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Value *Start = B.createParameter(layOutArguments(Kernel.Symbol.Args).back());
  ArgRecord &Buffer = Kernel.Symbol.Args.emplace_back();
  Buffer.Type = ArgType::Global;
  Buffer.Semantic = ArgSemantic::LocalOverflow;

  Value *Group = B.CreateIntrinsic(r600_read_tgid_z, {});
  for (auto [Count, Id] : {std::pair(r600_read_ngroups_y, r600_read_tgid_y),
                           {r600_read_ngroups_x, r600_read_tgid_x}}) {
    Group = B.CreateMul(Group, B.CreateIntrinsic(Count, {}));
    Group = B.CreateAdd(Group, B.CreateIntrinsic(Id, {}));
  }
  return B.CreateAdd(Start, B.CreateMul(Group, B.getInt32(LocalOverflowBytes)));
}

void clover::overflowLocalMemory(Function &F, KernelMetadata &Kernel) {
  Kernel.Needs |= NeedsLocalOverflow;
  for (Instruction *I : collect<Instruction>(F, isLocalAccess))
    if (isa<LoadInst, StoreInst>(I))
      splitAccess(*I);

  Value *Part = addBuffer(F, Kernel);
  for (Instruction *I : collect<Instruction>(F, isLocalAccess)) {
    Builder B(I);
    Value *Address = B.createAddress(I->getOperand(getPointerIndex(*I)));
    Instruction *Copy = duplicateUnder(
        *I, B.CreateICmpUGE(Address,
                            B.getInt32(MaxLocalBytes - LocalOverflowBytes)));
    Builder Beyond(Copy);
    Value *Offset = Beyond.CreateAnd(Address, LocalOverflowBytes - 1);
    Copy->setOperand(
        getPointerIndex(*I),
        Beyond.CreateIntToPtr(Beyond.CreateAdd(Part, Offset),
                              B.getPtrTy(AMDGPUAS::GLOBAL_ADDRESS)));
  }
  for (FenceInst *Fence : collect<FenceInst>(F))
    Fence->setSyncScopeID(SyncScope::System);
}

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Keeps the memory layout of a spir64 module, whose pointers become 32-bit.
/// Its front end has already folded sizes and offsets into constants, so each
/// pointer in memory must go on taking eight bytes.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "CloverLink.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace llvm::clover;

static Error refuse(const Twine &What) {
  return createStringError(What +
                           ", so its layout depends on the size of a pointer; "
                           "compile it for spir and not for spir64");
}

/// The importer widens the pointers inside arrays and structs, so only the bare
/// ones are left to do here.
static Error widenPointers(Instruction &I) {
  Builder B(&I);
  Type *Wide = B.getInt64Ty();
  if (auto *Slot = dyn_cast<AllocaInst>(&I);
      Slot && Slot->getAllocatedType()->isPointerTy())
    Slot->setAllocatedType(Wide);
  if (auto *GEP = dyn_cast<GetElementPtrInst>(&I);
      GEP && GEP->getResultElementType()->isPointerTy()) {
    if (GEP->getSourceElementType()->isPointerTy())
      GEP->setSourceElementType(Wide);
    GEP->setResultElementType(Wide);
  }
  if (auto *Store = dyn_cast<StoreInst>(&I);
      Store && Store->getValueOperand()->getType()->isPointerTy())
    Store->setOperand(0, B.CreatePtrToInt(Store->getValueOperand(), Wide));
  if (isa<ExtractValueInst, InsertValueInst>(I) &&
      holdsPointer(I.getOperand(0)->getType()))
    return refuse("'" + I.getFunction()->getName() +
                  "' has a struct value with a pointer in it");

  if (auto *Load = dyn_cast<LoadInst>(&I);
      Load && Load->getType()->isPointerTy()) {
    Value *Integer = B.CreateAlignedLoad(Wide, Load->getPointerOperand(),
                                         Load->getAlign(), Load->isVolatile());
    replaceAndErase(I, B.CreateIntToPtr(Integer, Load->getType()));
  }
  return Error::success();
}

Error clover::fixPointerLayout(Module &M) {
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    // A pointer that never was in memory still shows what it points to.
    DominatorTree Dominators(F);
    PromoteMemToReg(
        collect<AllocaInst>(
            F, [](AllocaInst &Slot) { return isAllocaPromotable(&Slot); }),
        Dominators);
    for (Instruction *I : collect<Instruction>(F))
      if (Error E = widenPointers(*I))
        return E;
  }
  return Error::success();
}

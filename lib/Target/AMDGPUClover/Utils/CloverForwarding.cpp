//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Compares the addresses of a load and of the stores that it has passed.
//
//===----------------------------------------------------------------------===//

#include "CloverForwarding.h"
#include "CloverBuilder.h"

using namespace llvm;
using namespace llvm::clover;

bool clover::isForwardable(const StoreInst &Store, const LoadInst &Read) {
  uint64_t Size = Read.getDataLayout().getTypeStoreSize(Read.getType());
  return Store.isSimple() && getLoadStoreType(&Store) == Read.getType() &&
         Store.getPointerOperandType() == Read.getPointerOperandType() &&
         std::min(Store.getAlign(), Read.getAlign()) >= Size;
}

bool Forwarding::findAddress(Value *V) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || I->getParent() != FirstWrite->getParent() ||
      I->comesBefore(FirstWrite) || Address.contains(I))
    return true;
  if (I->mayReadOrWriteMemory() ||
      !all_of(I->operands(), [&](Value *Part) { return findAddress(Part); }))
    return false;
  Address.insert(I);
  return true;
}

void Forwarding::apply(LoadInst &Read) {
  Builder B(&Read);
  Instruction *Early = Read.clone();
  for (Instruction *Part : Address)
    if (FirstWrite->comesBefore(Part))
      Part->moveBefore(FirstWrite->getIterator());
  Early->insertBefore(FirstWrite->getIterator());
  // What the memory has before the stores may be anything.
  Early->dropUnknownNonDebugMetadata();
  Value *Result = Early;
  for (StoreInst *Store : Stores)
    Result = B.CreateSelect(
        B.CreateICmpEQ(Store->getPointerOperand(), Read.getPointerOperand()),
        Store->getValueOperand(), Result);
  replaceAndErase(Read, Result);
}

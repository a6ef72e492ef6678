//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// In SPIR, older releases of Clang keep the initializers of some private arrays
/// in variables of the program that are private too.
//
//===----------------------------------------------------------------------===//

#include "CloverLink.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;

static bool isDerivedPointer(const User *U) {
  return isa<GEPOperator, BitCastOperator>(U);
}

static bool isOnlyRead(const Value &Pointer) {
  return all_of(Pointer.users(), [](const User *U) {
    return isDerivedPointer(U) ? isOnlyRead(*U) : isa<LoadInst, MemCpyInst>(U);
  });
}

/// Gives what is derived from \p Pointer the new address space of that.
static void updateUsers(Value &Pointer) {
  for (User *U : to_vector(Pointer.users())) {
    if (isDerivedPointer(U)) {
      U->mutateType(Pointer.getType());
      updateUsers(*U);
    } else if (auto *Copy = dyn_cast<MemCpyInst>(U)) {
      Copy->setCalledFunction(Intrinsic::getOrInsertDeclaration(
          Copy->getModule(), Copy->getIntrinsicID(),
          {Copy->getRawDest()->getType(), Pointer.getType(),
           Copy->getLength()->getType()}));
    }
  }
}

void clover::makeInitializersConstant(Module &SPIR) {
  enum { PrivateSpace = 0, ConstantSpace = 2 };
  for (GlobalVariable &GV : SPIR.globals()) {
    if (GV.getAddressSpace() != PrivateSpace || !GV.isConstant() ||
        !GV.hasLocalLinkage() || !isOnlyRead(GV))
      continue;
    convertUsersOfConstantsToInstructions({&GV});
    GV.removeDeadConstantUsers();
    GV.mutateType(PointerType::get(SPIR.getContext(), ConstantSpace));
    updateUsers(GV);
  }
}

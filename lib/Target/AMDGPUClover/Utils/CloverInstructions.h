//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Finds, follows and replaces instructions.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERINSTRUCTIONS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERINSTRUCTIONS_H

#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

namespace llvm::clover {

/// Unlike a range, the result stays valid while instructions come and go.
template <typename T>
SmallVector<T *> collect(Function &F,
                         function_ref<bool(T &)> Filter = nullptr) {
  SmallVector<T *> Found;
  for (Instruction &I : instructions(F))
    if (auto *Match = dyn_cast<T>(&I); Match && (!Filter || Filter(*Match)))
      Found.push_back(Match);
  return Found;
}

/// \p With may be null if \p I has no result.
void replaceAndErase(Instruction &I, Value *With);

/// Replaces each instruction for which \p Lower returns a value. Returns
/// whether there was one.
template <typename T>
bool replaceEach(Function &F, function_ref<Value *(T &)> Lower) {
  bool Changed = false;
  for (T *I : collect<T>(F))
    if (Value *Replacement = Lower(*I)) {
      replaceAndErase(*I, Replacement);
      Changed = true;
    }
  return Changed;
}

inline StringRef getCalleeName(const CallBase &Call) {
  return Call.getCalledFunction() ? Call.getCalledFunction()->getName() : "";
}

/// A scalar has one.
inline unsigned countElements(Type *Ty) {
  return Ty->isVectorTy() ? cast<FixedVectorType>(Ty)->getNumElements() : 1;
}

/// All that \p Pointer may lead into.
SmallVector<const Value *> getObjects(const Value *Pointer);

/// The values that \p V may be, looking through selects and phis.
SmallVector<Value *, 2> getAlternatives(Value *V);

/// Runs a copy of \p I where \p Condition holds, and \p I elsewhere. Returns
/// the copy.
Instruction *duplicateUnder(Instruction &I, Value *Condition);

/// Splits a call until its argument \p N has one alternative in each part.
SmallVector<CallBase *, 1> specializeArgument(CallBase &Call, unsigned N);

/// Without the data layout, the front end leaves casts of constants unfolded,
/// also inside vectors and aggregates.
void foldConstants(Function &F);

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERINSTRUCTIONS_H

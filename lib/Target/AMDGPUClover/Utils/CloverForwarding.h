//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Moves a load above stores that it may overlap. It then takes the value of
/// the last store whose address is its own.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERFORWARDING_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERFORWARDING_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"

namespace llvm::clover {

/// Whether the two have either all their bytes in common, or none.
bool isForwardable(const StoreInst &Store, const LoadInst &Read);

struct Forwarding {
  /// The load goes before this, which is in its block.
  Instruction *FirstWrite = nullptr;
  /// Those on the way that it may overlap, in order.
  SmallVector<StoreInst *> Stores;
  /// What computes the load's address and must move along, operands first.
  SmallSetVector<Instruction *, 8> Address;

  /// Returns false if \p V cannot be computed before FirstWrite.
  bool findAddress(Value *V);
  void apply(LoadInst &Read);
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERFORWARDING_H

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Follows uninitialized bits through a kernel's values.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_INSTRUMENT_CLOVERSHADOWS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_INSTRUMENT_CLOVERSHADOWS_H

#include "llvm/IR/IRBuilder.h"

namespace llvm::clover {

/// A value's shadow has its shape, in integers, and a one for each bit that
/// has no value. Null stands for a shadow that is known to be all zeros.
class Shadows {
public:
  explicit Shadows(const DataLayout &DL) : DL(DL) {}

  /// Null for a type whose values are not followed.
  Type *getType(Type *Ty) const;
  Value *get(Value *V) const { return Known.lookup(V); }
  void set(Value *V, Value *Shadow) { Known[V] = Shadow; }
  /// Gives \p I its shadow, from those of its operands.
  void propagate(Instruction &I);
  /// Completes the shadows of the phis.
  void finish();

  /// An i1 that says whether any bit of \p Shadow is set.
  static Value *reduce(IRBuilder<> &B, Value *Shadow);

private:
  Value *getOrZero(Value *V) const;
  Value *smear(IRBuilder<> &B, Value *Shadow, Type *To) const;
  Value *mix(IRBuilder<> &B, Instruction &I) const;
  Value *derive(IRBuilder<> &B, Instruction &I) const;

  const DataLayout &DL;
  DenseMap<Value *, Value *> Known;
  SmallVector<PHINode *> Phis;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_INSTRUMENT_CLOVERSHADOWS_H

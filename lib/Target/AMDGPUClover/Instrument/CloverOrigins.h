//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Follows each pointer of a kernel to the array or the argument that it came
/// from.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_INSTRUMENT_CLOVERORIGINS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_INSTRUMENT_CLOVERORIGINS_H

#include "AMDGPUClover/Utils/CloverKernelRecords.h"
#include "CloverProbes.h"

namespace llvm::clover {

inline unsigned getSpace(const Value *Pointer) {
  return Pointer->getType()->getPointerAddressSpace();
}

/// Where a pointer leads, as two dwords.
struct Origin {
  Value *Object = nullptr;
  Value *Offset = nullptr;
};

class Origins {
public:
  Origins(Function &Kernel, ProbeWriter &Writer);

  /// Gives the pointer \p I its origin, from those of its operands.
  void follow(Instruction &I);
  /// Declares the object to the card, if that is new.
  Origin find(Value *Pointer, Instruction &User);
  /// Completes the origins of the phis.
  void finish();

  /// Takes an argument or a variable.
  std::string findName(Value *Object) const;

private:
  unsigned declare(Value *Object);

  const DataLayout &DL;
  ProbeWriter &Writer;
  KernelMetadata Records;
  /// The declarations go before this, and so ahead of all other probes.
  Instruction *Start;
  DenseMap<Value *, unsigned> Objects;
  DenseMap<Value *, Origin> Known;
  SmallVector<PHINode *> PointerPhis;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_INSTRUMENT_CLOVERORIGINS_H

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What the lowering steps build IR with.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_TRANSFORMS_CLOVERBUILDER_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_TRANSFORMS_CLOVERBUILDER_H

#include "AMDGPUClover/CloverOperations.h"
#include "llvm/Analysis/InstSimplifyFolder.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

namespace llvm::clover {

/// Integers of any widths, which stand for one string of bits, lowest first.
using Bits = SmallVector<Value *, 4>;

class Builder : public IRBuilder<InstSimplifyFolder> {
public:
  explicit Builder(Instruction *Before);

  const DataLayout &getDataLayout() const {
    return GetInsertBlock()->getDataLayout();
  }

  /// Takes and gives dwords.
  Bits createOperation(Operation Op, ArrayRef<Value *> Sources,
                       unsigned NumResults = 0);
  /// Reads a dword of the parameter buffer.
  Value *createParameter(uint64_t ByteOffset);
  Value *createAddress(Value *Pointer) {
    return CreatePtrToInt(Pointer, getInt32Ty());
  }

  /// \p V is a scalar or a vector.
  Bits toBits(Value *V);
  /// Bits past the end are zero.
  Value *extractBits(ArrayRef<Value *> From, uint64_t Offset, unsigned Width);
  Value *fromBits(ArrayRef<Value *> From, Type *Ty);
  Bits toDwords(Value *V);

  /// Builds a value of any type, calling \p Leaf for each scalar or vector in
  /// it, with its offset in bytes.
  Value *assemble(Type *Ty, function_ref<Value *(Type *, uint64_t)> Leaf,
                  uint64_t Offset = 0);
  void disassemble(Value *V, function_ref<void(Value *, uint64_t)> Leaf,
                   uint64_t Offset = 0);
};

/// What \p I does, if Builder::createOperation made it.
std::optional<Operation> getOperation(const Instruction &I);
void setOperation(Instruction &I, const Operation &Op);

/// \p With may be null if \p I has no result.
void replaceAndErase(Instruction &I, Value *With);

/// All that \p Pointer may lead into.
SmallVector<const Value *> getObjects(const Value *Pointer);

/// The values that \p V may be, looking through selects and phis.
SmallVector<Value *, 2> getAlternatives(Value *V);

/// Runs a copy of \p I where \p Condition holds, and \p I elsewhere. Returns
/// the copy.
Instruction *duplicateUnder(Instruction &I, Value *Condition);

/// Splits a call until its argument \p N has one alternative in each part.
SmallVector<CallBase *, 1> specializeArgument(CallBase &Call, unsigned N);

template <typename T>
SmallVector<T *> collect(Function &F,
                         function_ref<bool(T &)> Filter = nullptr) {
  SmallVector<T *> Found;
  for (Instruction &I : instructions(F))
    if (auto *Match = dyn_cast<T>(&I); Match && (!Filter || Filter(*Match)))
      Found.push_back(Match);
  return Found;
}

inline StringRef getCalleeName(const CallBase &Call) {
  return Call.getCalledFunction() ? Call.getCalledFunction()->getName() : "";
}

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_TRANSFORMS_CLOVERBUILDER_H

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What the passes build IR with.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERBUILDER_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERBUILDER_H

#include "CloverInstructions.h"
#include "CloverOperationCalls.h"
#include "llvm/Analysis/InstSimplifyFolder.h"
#include "llvm/IR/IRBuilder.h"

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
  /// For an operation with no fields and one result.
  Value *createALU(Opcode Op, ArrayRef<Value *> Sources) {
    return createOperation({Op}, Sources, 1).front();
  }
  /// The upper half of the exact product.
  Value *createMulHigh(Value *X, Value *Y, bool IsSigned);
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

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERBUILDER_H

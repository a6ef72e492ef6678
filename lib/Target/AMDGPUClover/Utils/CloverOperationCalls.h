//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// An Operation in LLVM IR is a call of "clover.op.NAME", with the name from
/// CloverOpcodes.def. If the call has fewer sources or results than the table,
/// their numbers follow the name.
///
/// The arguments are dwords: the resource, the mode, the offset and the memory,
/// unless it is a plain ALU instruction, and then the sources.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVEROPERATIONCALLS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVEROPERATIONCALLS_H

#include "AMDGPUClover/CloverOperations.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Instructions.h"

namespace llvm {

class IRBuilderBase;

namespace clover {

constexpr StringLiteral OperationPrefix = "clover.op.";

/// Several results come in a struct.
CallInst *createOperationCall(IRBuilderBase &B, const Operation &Op,
                              ArrayRef<Value *> Sources, unsigned NumResults);

/// Returns nothing unless \p V is such a call.
std::optional<Operation> getOperation(const Value &V);
inline bool isOperation(const Value &V, Opcode Wanted) {
  std::optional<Operation> Op = getOperation(V);
  return Op && Op->Op == Wanted;
}
unsigned countFieldArguments(const Operation &Op);
/// Changes the fields, but not the opcode.
void setFields(CallBase &Call, const Operation &Op);
MutableArrayRef<Use> getSources(CallBase &Call);

/// Tells the later passes what the one result of \p Call can be.
inline Value *withRange(Value *Call, const ConstantRange &Range) {
  if (!Range.isFullSet())
    cast<CallBase>(Call)->addRangeRetAttr(Range);
  return Call;
}

/// The dwords from 0 to \p Max.
inline ConstantRange getRangeUpTo(uint32_t Max) {
  return ConstantRange::getNonEmpty(APInt(32, 0), APInt(32, Max) + 1);
}

} // namespace clover
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVEROPERATIONCALLS_H

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Arithmetic on numbers that are lists of dwords, with the lowest first. Both
/// operands, and the result, have the same number of them.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_LOWER_CLOVERDWORDS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_LOWER_CLOVERDWORDS_H

#include "AMDGPUClover/Utils/CloverBuilder.h"

namespace llvm::clover {

/// Whether values of \p Ty are neither a whole register nor a condition.
inline bool needsDwords(const Type *Ty) {
  return Ty->isHalfTy() || Ty->isDoubleTy() ||
         (Ty->isIntegerTy() && !Ty->isIntegerTy(1) && !Ty->isIntegerTy(32));
}

inline bool involvesDwords(const Instruction &I) {
  return needsDwords(I.getType()) || any_of(I.operands(), [](const Use &U) {
           return needsDwords(U->getType());
         });
}

Bits addDwords(Builder &B, const Bits &X, const Bits &Y);
Bits subtractDwords(Builder &B, const Bits &X, const Bits &Y);
Bits multiplyDwords(Builder &B, const Bits &X, const Bits &Y);
/// \p Amount is a dword, and less than the number of bits.
Bits shiftDwords(Builder &B, Instruction::BinaryOps Kind, Bits X,
                 Value *Amount);
Value *compareDwords(Builder &B, CmpInst::Predicate Relation, const Bits &X,
                     const Bits &Y);

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_LOWER_CLOVERDWORDS_H

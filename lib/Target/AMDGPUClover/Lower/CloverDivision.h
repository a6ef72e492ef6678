//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What the two passes for the division of integers share.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_LOWER_CLOVERDIVISION_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_LOWER_CLOVERDIVISION_H

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/KnownBits.h"

namespace llvm::clover {

struct Division {
  explicit Division(BinaryOperator &I)
      : Dividend(I.getOperand(0)), Divisor(I.getOperand(1)),
        IsSigned(is_contained({Instruction::SDiv, Instruction::SRem},
                              I.getOpcode())),
        IsRemainder(is_contained({Instruction::SRem, Instruction::URem},
                                 I.getOpcode())) {
    const DataLayout &DL = I.getDataLayout();
    for (const Value *Operand : I.operands())
      Width = std::max(
          Width, IsSigned ? ComputeMaxSignificantBits(Operand, DL)
                          : computeKnownBits(Operand, DL).countMaxActiveBits());
  }

  Value *Dividend;
  Value *Divisor;
  bool IsSigned;
  bool IsRemainder;
  /// Both operands are known to fit so many bits, with their signs.
  unsigned Width = 1;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_LOWER_CLOVERDIVISION_H

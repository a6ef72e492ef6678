//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// In OpenCL C, a division by zero and a conversion out of range give some
/// value, and the program goes on. In LLVM's IR the first is undefined and the
/// second is poison, so the optimizer would delete the code around them.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "CloverPrepare.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace llvm::clover;

static void avoidZeroDivisor(Instruction &Division) {
  Value *Divisor = Division.getOperand(1);
  if (isKnownNonZero(Divisor, Division.getDataLayout()))
    return;
  Builder B(&Division);
  Value *One = ConstantInt::get(Divisor->getType(), 1);
  Division.setOperand(1, B.CreateSelect(B.CreateIsNull(Divisor), One, Divisor));
}

static void freezeResult(Instruction &Conversion) {
  if (all_of(Conversion.users(), IsaPred<FreezeInst>))
    return;
  IRBuilder<> B(Conversion.getNextNode());
  B.SetCurrentDebugLocation(Conversion.getDebugLoc());
  Value *Frozen = B.CreateFreeze(&Conversion);
  Conversion.replaceUsesWithIf(Frozen,
                               [&](Use &U) { return U.getUser() != Frozen; });
}

PreservedAnalyses GuardUnspecifiedPass::run(Function &F,
                                            FunctionAnalysisManager &) {
  for (Instruction &I : instructions(F))
    if (I.isIntDivRem())
      avoidZeroDivisor(I);
    else if (isa<FPToSIInst, FPToUIInst>(I))
      freezeResult(I);
  return preserveCFG();
}

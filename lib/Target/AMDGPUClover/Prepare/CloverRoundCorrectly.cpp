//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Implements -cl-fp32-correctly-rounded-divide-sqrt. Clang only leaves out
/// !fpmath for it, which optimizers drop and SPIR-V never has. So the driver
/// and the linker mark the functions.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "CloverPrepare.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::clover;

/// Returns the built-in that is to do the work of \p I, if any.
static StringRef findReplacement(const Instruction &I) {
  // The fast-math options still allow less.
  if (!I.getType()->getScalarType()->isFloatTy() || !isa<FPMathOperator>(I) ||
      I.hasApproxFunc())
    return "";
  if (I.getOpcode() == Instruction::FDiv)
    return I.hasAllowReciprocal() ? "" : "__clover_divide_f32";
  const auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  bool IsRoot = Callee && Callee->isDeclaration() && Call->arg_size() == 1 &&
                Call->getArgOperand(0)->getType() == I.getType() &&
                (Callee->getIntrinsicID() == Intrinsic::sqrt ||
                 Callee->getName().starts_with("_Z4sqrt"));
  return IsRoot ? "__clover_sqrt_f32" : "";
}

static Value *callInstead(Instruction &I) {
  StringRef Name = findReplacement(I);
  if (Name.empty())
    return nullptr;
  Builder B(&I);
  SmallVector<Value *, 2> Operands(isa<CallInst>(I) ? cast<CallInst>(I).args()
                                                    : I.operands());
  FunctionCallee Callee = I.getModule()->getOrInsertFunction(
      Name,
      FunctionType::get(B.getFloatTy(),
                        SmallVector<Type *, 2>(Operands.size(), B.getFloatTy()),
                        /*isVarArg=*/false));
  auto *Vector = dyn_cast<FixedVectorType>(I.getType());
  if (!Vector)
    return B.CreateCall(Callee, Operands);
  Value *Result = PoisonValue::get(Vector);
  for (unsigned N = 0; N != Vector->getNumElements(); ++N) {
    SmallVector<Value *, 2> Lanes;
    for (Value *Operand : Operands)
      Lanes.push_back(B.CreateExtractElement(Operand, N));
    Result = B.CreateInsertElement(Result, B.CreateCall(Callee, Lanes), N);
  }
  return Result;
}

PreservedAnalyses RoundCorrectlyPass::run(Function &F,
                                          FunctionAnalysisManager &) {
  if (!F.hasFnAttribute(option::RoundCorrectly))
    return PreservedAnalyses::all();
  F.removeFnAttr(option::RoundCorrectly);
  return preserveCFG(replaceEach<Instruction>(F, callInstead));
}

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Each kind of memory has instructions of its own, so an access must know its
/// address space when it is compiled.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverDiagnostics.h"
#include "CloverPrepare.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Transforms/Scalar/InferAddressSpaces.h"

using namespace llvm;
using namespace llvm::clover;
using namespace llvm::AMDGPUAS;

PreservedAnalyses
ResolveGenericPointersPass::run(Function &F, FunctionAnalysisManager &FAM) {
  return InferAddressSpacesPass(FLAT_ADDRESS).run(F, FAM);
}

static bool isAccessible(unsigned Space, bool IsLoad) {
  if (is_contained({GLOBAL_ADDRESS, LOCAL_ADDRESS, PRIVATE_ADDRESS}, Space))
    return true;
  return IsLoad && is_contained({CONSTANT_ADDRESS, PARAM_I_ADDRESS}, Space);
}

static bool isOfOpenCL(const AtomicRMWInst &Update) {
  using RMW = AtomicRMWInst;
  // libclc counts with a bound that no value is beyond.
  if (is_contained({RMW::UIncWrap, RMW::UDecWrap}, Update.getOperation())) {
    const auto *Bound = dyn_cast<ConstantInt>(Update.getValOperand());
    return Bound && Bound->isMinusOne();
  }
  return is_contained({RMW::Xchg, RMW::Add, RMW::Sub, RMW::And, RMW::Or,
                       RMW::Xor, RMW::Max, RMW::Min, RMW::UMax, RMW::UMin},
                      Update.getOperation());
}

static bool isSupportedAtomic(const Instruction &I, unsigned Space) {
  const auto *Update = dyn_cast<AtomicRMWInst>(&I);
  return is_contained({GLOBAL_ADDRESS, LOCAL_ADDRESS}, Space) &&
         I.getOperand(1)->getType()->isIntegerTy(32) &&
         (!Update || isOfOpenCL(*Update));
}

/// Returns nothing if there is none.
static std::string findProblem(const Instruction &I) {
  bool IsAtomic = isa<AtomicRMWInst, AtomicCmpXchgInst>(I);
  const Value *Pointer =
      IsAtomic ? I.getOperand(0) : getLoadStorePointerOperand(&I);
  if (!Pointer)
    return "";
  unsigned Space = Pointer->getType()->getPointerAddressSpace();
  if (Space == FLAT_ADDRESS)
    return "cannot tell whether this generic pointer leads to global, local "
           "or private memory";
  if (IsAtomic && !isSupportedAtomic(I, Space))
    return "atomics are those of OpenCL 1.2: on 32-bit integers, in global or "
           "local memory";
  if (!isAccessible(Space, isa<LoadInst>(I)))
    return (Twine("cannot ") + I.getOpcodeName() + " in address space " +
            Twine(Space))
        .str();
  return "";
}

PreservedAnalyses CheckAccessesPass::run(Function &F,
                                         FunctionAnalysisManager &) {
  for (const Instruction &I : instructions(F))
    if (std::string Problem = findProblem(I); !Problem.empty()) {
      reportError(F, Problem, I.getDebugLoc());
      break;
    }
  return PreservedAnalyses::all();
}

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Clover passes a launch's sizes and its global offset in the parameter
/// buffer.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverAnnotations.h"
#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "AMDGPUClover/Utils/CloverKernelRecords.h"
#include "AMDGPUClover/Utils/CloverQueries.h"
#include "CloverLower.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::clover;

static bool sharesMemory(const Instruction &I) {
  return isa<LoadInst, StoreInst>(I) &&
         getLoadStoreAddressSpace(&I) == AMDGPUAS::LOCAL_ADDRESS;
}

static bool readsGroupSize(const Instruction &I) {
  std::optional<Query> Asked = getQuery(&I);
  return Asked && Asked->Kind == Query::LocalSize;
}

PreservedAnalyses LowerQueriesPass::run(Function &F,
                                        FunctionAnalysisManager &) {
  // Mesa picks a size of its own if the host gives none, whatever the kernel
  // requires. No host can want that of a kernel that shares local memory, or
  // never asks for the size.
  if (none_of(instructions(F), sharesMemory) &&
      any_of(instructions(F), readsGroupSize))
    setAdaptsToGroupSize(F);

  uint64_t FirstImplicit =
      findImplicitArguments(describeKernel(F), ArgSemantic::WorkDimension)
          .front();
  auto Lower = [&](IntrinsicInst &Call) -> Value * {
    Builder B(&Call);
    if (Call.getIntrinsicID() == Intrinsic::r600_implicitarg_ptr)
      return B.CreateIntToPtr(B.getInt32(FirstImplicit), Call.getType());
    std::optional<Query> Asked = getQuery(&Call);
    if (!Asked || !Asked->isSize())
      return nullptr;
    Value *Size = B.createParameter(Asked->getOffset());
    std::optional<ConstantRange> Range = Call.getRange();
    return Range ? withRange(Size, *Range) : Size;
  };
  return preserveCFG(replaceEach<IntrinsicInst>(F, Lower));
}

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Clover passes a kernel's arguments in the parameter buffer.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Format/Executable.h"
#include "AMDGPUClover/Utils/CloverAnnotations.h"
#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "AMDGPUClover/Utils/CloverDiagnostics.h"
#include "AMDGPUClover/Utils/CloverKernelRecords.h"
#include "AMDGPUClover/Utils/CloverProgram.h"
#include "CloverLower.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::clover;

static Value *readArgument(Builder &B, Type *Ty, uint64_t Start) {
  return B.assemble(
      Ty,
      [&](Type *Leaf, uint64_t Offset) {
        uint64_t Size = B.getDataLayout().getTypeStoreSize(Leaf);
        Bits Dwords;
        for (uint64_t At = alignDown(Offset, 4); At < Offset + Size; At += 4)
          Dwords.push_back(B.createParameter(At));
        if (Offset % 4 == 0)
          return B.fromBits(Dwords, Leaf);
        Bits Bytes;
        for (uint64_t N = 0; N != Size; ++N)
          Bytes.push_back(B.extractBits(Dwords, ((Offset % 4) + N) * 8, 8));
        return B.fromBits(Bytes, Leaf);
      },
      Start);
}

static void lowerArguments(Function &F) {
  KernelMetadata Kernel = describeKernel(F);
  Builder B(&*F.getEntryBlock().getFirstInsertionPt());
  B.SetCurrentDebugLocation({});
  std::vector<uint64_t> Offsets = layOutArguments(Kernel.Symbol.Args);
  for (auto [Arg, Record, Offset] :
       zip(F.args(), Kernel.Symbol.Args, Offsets)) {
    Value *Read = readArgument(B, Arg.getType(), Offset);
    if (Record.Type == ArgType::Local)
      Read = B.CreatePtrAdd(Read, B.getInt32(Kernel.LocalArgBase));
    Arg.replaceAllUsesWith(Read);
  }

  Function *Bare = Function::Create(
      FunctionType::get(B.getVoidTy(), /*isVarArg=*/false), F.getLinkage());
  F.getParent()->getFunctionList().insert(F.getIterator(), Bare);
  Bare->takeName(&F);
  Bare->setCallingConv(CallingConv::AMDGPU_KERNEL);
  Bare->addFnAttrs(AttrBuilder(F.getContext(), F.getAttributes().getFnAttrs()));
  Bare->setSubprogram(F.getSubprogram());
  Bare->setMetadata("reqd_work_group_size",
                    F.getMetadata("reqd_work_group_size"));
  saveRecords(*Bare, Kernel);
  Bare->splice(Bare->begin(), &F);
  F.replaceAllUsesWith(Bare);
  F.eraseFromParent();
}

PreservedAnalyses LowerArgumentsPass::run(Module &M,
                                          ModuleAnalysisManager &AM) {
  AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager().clear();
  for (Function *F : getKernels(M)) {
    if (isPastLimits(*F))
      emptyKernel(*F);
    lowerArguments(*F);
  }
  return PreservedAnalyses::none();
}

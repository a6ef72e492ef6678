//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Lays out a kernel's local memory.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverAnnotations.h"
#include "AMDGPUClover/Utils/CloverDiagnostics.h"
#include "AMDGPUClover/Utils/CloverInstructions.h"
#include "AMDGPUClover/Utils/CloverKernelRecords.h"
#include "AMDGPUClover/Utils/CloverProgram.h"
#include "CloverLower.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::clover;

/// No constant expression may refer to the arrays any more.
static uint64_t placeStaticArrays(Function &F) {
  const DataLayout &DL = F.getDataLayout();
  DenseMap<GlobalVariable *, uint64_t> Addresses;
  uint64_t End = 0;
  for (Instruction &I : instructions(F))
    for (Use &U : I.operands()) {
      auto *Array = dyn_cast<GlobalVariable>(U);
      if (!Array || Array->getAddressSpace() != AMDGPUAS::LOCAL_ADDRESS)
        continue;
      Type *Ty = Array->getValueType();
      auto [Entry, IsNew] = Addresses.try_emplace(
          Array,
          alignTo(End, DL.getValueOrABITypeAlignment(Array->getAlign(), Ty)));
      if (IsNew)
        End = Entry->second + DL.getTypeAllocSize(Ty);
      U = ConstantExpr::getIntToPtr(
          ConstantInt::get(Type::getInt32Ty(F.getContext()),
                           uint32_t(Entry->second)),
          Array->getType());
    }
  return End;
}

/// Whether the kernel may use less than a whole dword of the block that comes
/// last in local memory.
static bool mayEndInPartOfDword(Function &F) {
  auto IsLocal = [](const Value &V) {
    return V.getType() ==
           PointerType::get(V.getContext(), AMDGPUAS::LOCAL_ADDRESS);
  };
  auto Arguments = reverse(F.args());
  auto Last = find_if(Arguments, IsLocal);
  if (Last == Arguments.end())
    return false;
  auto MayBeLast = [&](const Value *Object) {
    return Object == &*Last || !isa<Argument, Constant>(Object);
  };
  return any_of(instructions(F), [&](const Instruction &I) {
    const Value *Pointer = getLoadStorePointerOperand(&I);
    if (!Pointer || !IsLocal(*Pointer))
      return false;
    uint64_t Bytes = F.getDataLayout().getTypeStoreSize(getLoadStoreType(&I));
    return commonAlignment(getLoadStoreAlignment(&I), Bytes) < 4 &&
           any_of(getObjects(Pointer), MayBeLast);
  });
}

/// Clover numbers the blocks of local arguments from 0, where the static arrays
/// also start, and allocates the sum of both. No record can express a base, so
/// the code adds it.
static void allocate(Function &F, const Chip &Target) {
  uint64_t Bytes = placeStaticArrays(F);
  if (Bytes > MaxLocalBytes) {
    // The kernel gets no code to declare the size, but a host asks for it.
    setLocalArgBase(F, std::min<uint64_t>(Bytes, UINT32_MAX));
    return reportLimit(F, "kernel '" + F.getName() + "' has " + Twine(Bytes) +
                              " bytes of local memory; " + Target.Name +
                              " has " + Twine(MaxLocalBytes));
  }

  KernelMetadata Kernel = describeKernel(F);
  for (const ArgRecord &Record : Kernel.Symbol.Args)
    if (Record.Type == ArgType::Local) {
      Bytes = alignTo(Bytes, std::max<uint64_t>(Record.TargetAlign, 4));
      setLocalArgBase(F, Bytes);
    }
  Bytes = std::min<uint64_t>(Bytes, MaxLocalBytes);
  if (Target.has(Chip::Cayman) && Bytes > MesaCaymanLocalBytes)
    addNeeds(F, NeedsAllLocalMemory);
  // Mesa rounds the sum of the arguments down to dwords.
  if (Bytes < MaxLocalBytes && mayEndInPartOfDword(F))
    Bytes += 4;
  F.addFnAttr("amdgpu-lds-size", utostr(Bytes));
}

PreservedAnalyses AllocateLocalMemoryPass::run(Module &M,
                                               ModuleAnalysisManager &) {
  SmallVector<Constant *> Arrays;
  for (GlobalVariable &GV : M.globals())
    if (GV.getAddressSpace() == AMDGPUAS::LOCAL_ADDRESS)
      Arrays.push_back(&GV);
  convertUsersOfConstantsToInstructions(Arrays);
  for (Function *F : getKernels(M))
    allocate(*F, Target);
  return PreservedAnalyses::none();
}

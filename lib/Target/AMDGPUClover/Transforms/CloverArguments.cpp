//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Fits a kernel to Clover's launch: its arguments, and its local memory.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Format/Executable.h"
#include "CloverBuilder.h"
#include "CloverTransforms.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/TargetParser/CloverTargetParser.h"

using namespace llvm;
using namespace llvm::clover;

static Instruction *getStart(Function &F) {
  return &*F.getEntryBlock().getFirstInsertionPt();
}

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
void clover::layOutLocalMemory(Function &F, KernelMetadata &Kernel,
                               StringRef Chip) {
  uint64_t Bytes = placeStaticArrays(F);
  if (Bytes > MaxLocalBytes) {
    // The kernel gets no code to declare the size, but a host asks for it.
    Kernel.LocalArgBase = std::min<uint64_t>(Bytes, UINT32_MAX);
    return reportLimit(F, "kernel '" + F.getName() + "' has " + Twine(Bytes) +
                              " bytes of local memory; " + Chip + " has " +
                              Twine(MaxLocalBytes));
  }

  for (const ArgRecord &Record : Kernel.Symbol.Args)
    if (Record.Type == ArgType::Local)
      Kernel.LocalArgBase = Bytes =
          alignTo(Bytes, std::max<uint64_t>(Record.TargetAlign, 4));
  Bytes = std::min<uint64_t>(Bytes, MaxLocalBytes);
  if (isCayman(Chip) && Bytes > MesaCaymanLocalBytes)
    Kernel.Needs |= NeedsAllLocalMemory;
  // Mesa rounds the sum of the arguments down to dwords.
  if (Bytes < MaxLocalBytes && mayEndInPartOfDword(F))
    Bytes += 4;
  F.addFnAttr("amdgpu-lds-size", utostr(Bytes));
}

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

Function &clover::lowerArguments(Function &F, const KernelMetadata &Kernel) {
  Builder B(getStart(F));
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
  Bare->splice(Bare->begin(), &F);
  F.replaceAllUsesWith(Bare);
  F.eraseFromParent();
  return *Bare;
}

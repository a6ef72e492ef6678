//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Fits each kernel to Clover's launch, and leaves its records for the object
/// writer.
//
//===----------------------------------------------------------------------===//

#include "CloverTransforms.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/TargetParser/CloverTargetParser.h"

using namespace llvm;
using namespace llvm::clover;

static constexpr StringLiteral LDSSizeAttribute = "amdgpu-lds-size";

static void offsetPointer(Argument &Arg, uint64_t Offset) {
  IRBuilder<> B(
      &*Arg.getParent()->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Value *Moved = B.CreatePtrAdd(&Arg, B.getInt32(Offset));
  Arg.replaceUsesWithIf(Moved, [&](Use &U) { return U.getUser() != Moved; });
}

/// Clover numbers the blocks of local arguments from 0, where the static arrays
/// also start, and allocates the sum of both. No record can express a base, so
/// the code adds it.
static void placeLocalArguments(Function &F, KernelMetadata &Kernel,
                                StringRef Chip) {
  uint64_t StaticBytes = F.getFnAttributeAsParsedInteger(LDSSizeAttribute);
  if (StaticBytes > getMaxLDSBytes(Chip))
    return reportError(F, "kernel '" + F.getName() + "' has " +
                              Twine(StaticBytes) + " bytes of local memory; " +
                              Chip + " has " + Twine(getMaxLDSBytes(Chip)));

  SmallVector<Argument *, 4> Locals;
  Align BaseAlign(4);
  bool MayEndInsideDword = false;
  for (auto [Arg, Record] : zip(F.args(), Kernel.Symbol.Args)) {
    if (Record.Type != ArgType::Local)
      continue;
    Locals.push_back(&Arg);
    BaseAlign = std::max(BaseAlign, Align(Record.TargetAlign));
    MayEndInsideDword = Arg.getParamAlign().valueOrOne() < Align(4);
  }
  if (Locals.empty())
    return;

  Kernel.LocalArgBase = alignTo(StaticBytes, BaseAlign);
  if (Kernel.LocalArgBase != 0)
    for (Argument *Arg : Locals)
      offsetPointer(*Arg, Kernel.LocalArgBase);
  // Mesa rounds the arguments' total down to dwords; a spare one makes up.
  F.addFnAttr(LDSSizeAttribute,
              utostr(Kernel.LocalArgBase + (MayEndInsideDword ? 4 : 0)));
}

static GlobalVariable *appendConstant(Module &M, StringRef Name,
                                      StringRef Bytes) {
  Constant *Value =
      ConstantDataArray::getString(M.getContext(), Bytes, /*AddNull=*/false);
  auto *GV = new GlobalVariable(M, Value->getType(), /*isConstant=*/true,
                                GlobalValue::PrivateLinkage, Value, Name,
                                nullptr, GlobalValue::NotThreadLocal,
                                AMDGPUAS::CONSTANT_ADDRESS);
  GV->setAlignment(Align(4));
  return GV;
}

void clover::finalizeKernels(Module &M, StringRef Chip) {
  clover::Metadata Program;
  for (Function &F : make_filter_range(M, isKernel))
    placeLocalArguments(F, Program.Kernels.emplace_back(describeKernel(F)),
                        Chip);
  if (hadError(M))
    return;

  // Mesa uploads whole dwords only, so the last table must not end inside one.
  appendConstant(M, "clover.text.end", "");
  appendConstant(M, "clover.metadata", writeMetadata(Program))
      ->setSection(MetadataSectionName);
}

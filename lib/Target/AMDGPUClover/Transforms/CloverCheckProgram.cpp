//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Refuses, with the reason, the programs that cannot become a Clover
/// executable.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/CloverOperations.h"
#include "AMDGPUClover/Format/Executable.h"
#include "AMDGPUClover/Link/CloverLink.h"
#include "CloverTransforms.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/TargetParser/CloverTargetParser.h"
#include "llvm/TargetParser/TargetParser.h"

using namespace llvm;
using namespace llvm::clover;

/// Returns what the source calls an intrinsic that these chips cannot do.
static StringRef nameUnsupported(Intrinsic::ID ID) {
  switch (ID) {
  case Intrinsic::debugtrap:
  case Intrinsic::trap:
  case Intrinsic::ubsantrap:
    return "a trap";
  case Intrinsic::frameaddress:
  case Intrinsic::returnaddress:
    return "the address of a call frame";
  case Intrinsic::get_rounding:
  case Intrinsic::set_rounding:
    return "a variable rounding mode";
  default:
    return "";
  }
}

static void checkCalls(const Function &F) {
  SmallPtrSet<const Value *, 4> Reported;
  for (const Instruction &I : instructions(F)) {
    const auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || !Reported.insert(Call->getCalledOperand()).second)
      continue;
    if (Intrinsic::ID ID = Call->getIntrinsicID()) {
      if (StringRef What = nameUnsupported(ID); !What.empty())
        reportError(F, What + " is not supported", I.getDebugLoc());
      continue;
    }
    const Function *Callee = Call->getCalledFunction();
    // These are lowered later.
    if (Callee && Callee->isDeclaration() &&
        (Callee->getName() == "printf" ||
         Callee->getName().starts_with("__clover_image_") ||
         Callee->getName().starts_with(OperationPrefix)))
      continue;
    std::string Name = Callee ? getSourceName(Callee->getName()) : "";
    if (Call->isInlineAsm())
      reportError(F, "inline assembly is not supported", I.getDebugLoc());
    else if (!Callee)
      reportError(F, "indirect calls are not supported", I.getDebugLoc());
    else if (Callee->isDeclaration())
      reportError(F,
                  "undefined function '" + Name + "' in kernel '" +
                      F.getName() + "'",
                  I.getDebugLoc());
    else
      reportError(F,
                  "cannot inline '" + Name +
                      "': recursion and variable arguments are not supported",
                  I.getDebugLoc());
  }
}

static void checkPrivateArrays(const Function &F) {
  for (const Instruction &I : instructions(F))
    if (const auto *Array = dyn_cast<AllocaInst>(&I);
        Array && !Array->getAllocationSize(F.getDataLayout()))
      reportError(F,
                  "kernel '" + F.getName() +
                      "' has a private array whose size is not a constant",
                  I.getDebugLoc());
}

static void checkInterface(Function &F) {
  SymbolRecord Symbol = describeKernel(F).Symbol;
  ArrayRef<ArgRecord> Explicit = ArrayRef(Symbol.Args).take_front(F.arg_size());
  uint64_t Bytes = 0;
  for (const ArgRecord &Arg : Explicit)
    Bytes += Arg.TargetSize;
  if (Bytes > MaxArgumentBytes)
    reportLimit(F, "the arguments of kernel '" + F.getName() + "' take " +
                       Twine(Bytes) + " bytes; the limit is " +
                       Twine(MaxArgumentBytes));

  if (any_of(F.args(), std::mem_fn(&Argument::hasPointeeInMemoryValueAttr)))
    reportError(F, "kernel '" + F.getName() +
                       "' must take its structs as values or byref, not byval");

  uint64_t Items = 1;
  for (uint64_t Size : Symbol.ReqdWorkGroupSize)
    Items = SaturatingMultiply(Items, Size);
  if (Items > MaxWorkGroupSize)
    reportLimit(F, "kernel '" + F.getName() + "' requires work-groups of " +
                       Twine(Items) + " items; the limit is " +
                       Twine(MaxWorkGroupSize));
}

/// The file names one chip, so a kernel must not ask for another.
static void checkChip(const Function &F, StringRef Chip) {
  StringRef Wanted = F.getFnAttribute("target-cpu").getValueAsString();
  if (!Wanted.empty() &&
      AMDGPU::parseArchR600(Wanted) != AMDGPU::parseArchR600(Chip))
    reportError(F, "kernel '" + F.getName() + "' is for " + Wanted + ", not " +
                       Chip + "; pass -mcpu=" + Wanted);
}

static void checkVariable(const GlobalVariable &GV) {
  LLVMContext &Context = GV.getContext();
  if (GV.getName().starts_with("llvm.") ||
      GV.getAddressSpace() == AMDGPUAS::LOCAL_ADDRESS)
    return;
  if (GV.isDeclaration())
    Context.emitError("undefined variable '" + GV.getName() + "'");
  else if (GV.getAddressSpace() != AMDGPUAS::CONSTANT_ADDRESS)
    Context.emitError("program-scope variable '" + GV.getName() +
                      "' must be in the constant address space");
}

void clover::emptyKernel(Function &F) {
  for (BasicBlock &Block : F)
    Block.dropAllReferences();
  while (!F.empty())
    F.begin()->eraseFromParent();
  ReturnInst::Create(F.getContext(),
                     BasicBlock::Create(F.getContext(), "", &F));
}

void clover::checkSizes(Module &M) {
  // The address of an ALU clause reaches no more.
  constexpr uint64_t MaxInstructions = 1 << 22;
  DenseMap<const Function *, uint64_t> Sizes = measureInlined(M);
  for (Function *F : getKernels(M))
    if (Sizes[F] > MaxInstructions) {
      reportLimit(*F,
                  "kernel '" + F->getName() + "' has " + Twine(Sizes[F]) +
                      " operations once its calls are inlined; the limit is " +
                      Twine(MaxInstructions));
      emptyKernel(*F);
    }

  uint64_t Bytes = 0;
  for (const GlobalVariable &GV : M.globals())
    if (!GV.isDeclaration() &&
        GV.getAddressSpace() == AMDGPUAS::CONSTANT_ADDRESS)
      Bytes = SaturatingAdd<uint64_t>(
          Bytes, M.getDataLayout().getTypeAllocSize(GV.getValueType()));
  if (Bytes > MaxBinaryBytes)
    M.getContext().emitError("the program has " + Twine(Bytes) +
                             " bytes of constant tables; the limit is " +
                             Twine(MaxBinaryBytes));
}

void clover::checkProgram(Module &M, StringRef Chip) {
  for (Function &F : make_filter_range(M, isKernel)) {
    checkChip(F, Chip);
    checkCalls(F);
    checkPrivateArrays(F);
    if (!isPastLimits(F))
      checkInterface(F);
  }
  for_each(M.globals(), checkVariable);
  if (!M.getModuleInlineAsm().empty())
    M.getContext().emitError("inline assembly is not supported");
}

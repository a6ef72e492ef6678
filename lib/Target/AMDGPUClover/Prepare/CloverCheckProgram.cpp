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

#include "AMDGPUClover/Utils/CloverDiagnostics.h"
#include "AMDGPUClover/Utils/CloverKernelRecords.h"
#include "AMDGPUClover/Utils/CloverOperationCalls.h"
#include "AMDGPUClover/Utils/CloverProgram.h"
#include "CloverPrepare.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"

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
    bool IsLoweredLater =
        Callee && Callee->isDeclaration() && !needsDefinition(*Callee);
    if (IsLoweredLater &&
        (!Callee->getName().starts_with(OperationPrefix) || getOperation(I)))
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

  uint64_t Items = getRequiredItems(F);
  if (Items > MaxWorkGroupSize)
    reportLimit(F, "kernel '" + F.getName() + "' requires work-groups of " +
                       Twine(Items) + " items; the limit is " +
                       Twine(MaxWorkGroupSize));
}

/// The file names one chip, so a kernel must not ask for another.
static void checkChip(const Function &F, const Chip &Target) {
  StringRef Wanted = F.getFnAttribute("target-cpu").getValueAsString();
  const Chip *Named = findChip(Wanted);
  if (!Wanted.empty() && (!Named || Named->ELFMachine != Target.ELFMachine))
    reportError(F, "kernel '" + F.getName() + "' is for " + Wanted + ", not " +
                       Target.Name + "; pass -mcpu=" + Wanted);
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

PreservedAnalyses CheckSizesPass::run(Module &M, ModuleAnalysisManager &) {
  // The address of an ALU clause reaches no more.
  constexpr uint64_t MaxInstructions = 1 << 22;
  DenseMap<const Function *, uint64_t> Sizes = measureInlined(M);
  bool Changed = false;
  for (Function *F : getKernels(M))
    if (Sizes[F] > MaxInstructions) {
      reportLimit(*F,
                  "kernel '" + F->getName() + "' has " + Twine(Sizes[F]) +
                      " operations once its calls are inlined; the limit is " +
                      Twine(MaxInstructions));
      emptyKernel(*F);
      Changed = true;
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
  return preserveUnless(Changed);
}

PreservedAnalyses CheckProgramPass::run(Module &M, ModuleAnalysisManager &) {
  for (Function &F : make_filter_range(M, isKernel)) {
    checkChip(F, Target);
    checkCalls(F);
    checkPrivateArrays(F);
    if (!isPastLimits(F))
      checkInterface(F);
  }
  for_each(M.globals(), checkVariable);
  if (!M.getModuleInlineAsm().empty())
    M.getContext().emitError("inline assembly is not supported");
  for (const Function &F : M)
    if (!hadError(M) && !F.isDeclaration() && !isKernel(F))
      reportError(F, "cannot take the address of '" +
                         getSourceName(F.getName()) + "'");
  return PreservedAnalyses::all();
}

PreservedAnalyses CheckTargetPass::run(Module &M, ModuleAnalysisManager &) {
  if (Error E = checkTarget(M.getTargetTriple(), ChipName))
    M.getContext().emitError(toString(std::move(E)));
  return PreservedAnalyses::all();
}

PreservedAnalyses DiscardOnErrorPass::run(Module &M,
                                          ModuleAnalysisManager &AM) {
  if (!hadError(M))
    return PreservedAnalyses::all();
  AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager().clear();
  StripDebugInfo(M);
  M.setModuleInlineAsm("");
  for (Function &F : M) {
    F.deleteBody();
    F.setComdat(nullptr);
  }
  InternalizeProgramPass().run(M, AM);
  GlobalDCEPass().run(M, AM);
  return PreservedAnalyses::none();
}

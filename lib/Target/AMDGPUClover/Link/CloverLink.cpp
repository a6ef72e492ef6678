//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Reads the inputs of a link, and joins them.
//
//===----------------------------------------------------------------------===//

#include "CloverLink.h"
#include "AMDGPUClover/Format/Module.h"
#include "AMDGPUClover/Utils/CloverDiagnostics.h"
#include "AMDGPUClover/Utils/CloverInstructions.h"
#include "AMDGPUClover/Utils/CloverProgram.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TargetParser/CloverTargetParser.h"

using namespace llvm;
using namespace llvm::clover;

/// Lets the verifier accept an older module whose kernels call each other.
static void permitKernelCalls(Function &F) {
  for (CallBase *Call : collect<CallBase>(F))
    if (isKernelConvention(Call->getCallingConv()))
      Call->setCallingConv(CallingConv::C);
}

/// The reader's last step verifies a module with debug information.
static Error materialize(Module &M) {
  for (Function &F : M) {
    if (Error E = F.materialize())
      return E;
    permitKernelCalls(F);
  }
  return M.materializeAll();
}

static Expected<std::unique_ptr<Module>> parseModule(StringRef Bytes,
                                                     LLVMContext &Context) {
  SMDiagnostic Problem;
  std::unique_ptr<Module> M =
      getLazyIRModule(MemoryBuffer::getMemBufferCopy(Bytes), Problem, Context);
  if (!M)
    return createStringError("cannot read the IR: " + Problem.getMessage());
  if (Error E = materialize(*M))
    return createStringError("cannot read the IR: " + toString(std::move(E)));
  std::string Faults;
  raw_string_ostream OS(Faults);
  if (verifyModule(*M, &OS))
    return createStringError("the IR is invalid: " +
                             StringRef(Faults).split('\n').first);
  return std::move(M);
}

static Expected<std::string> readBytes(StringRef Path) {
  auto File = MemoryBuffer::getFileOrSTDIN(Path);
  if (!File)
    return errorCodeToError(File.getError());
  if ((*File)->getBufferSize() > MaxBinaryBytes)
    return createStringError("the file is larger than 256 MiB");
  return (*File)->getBuffer().str();
}

/// Takes a file of any kind.
static Expected<std::unique_ptr<Module>>
readIR(StringRef Path, const LinkOptions &Options, LLVMContext &Context) {
  Expected<std::string> Bytes = readBytes(Path);
  if (!Bytes)
    return Bytes.takeError();
  if (isBitcode(*Bytes) || Path.ends_with(".ll"))
    return parseModule(*Bytes, Context);
  if (isSPIRV(*Bytes))
    return Options.ReadSPIRV(*Bytes);
  Expected<StringRef> Bitcode = readModule(*Bytes);
  if (!Bitcode)
    return Bitcode.takeError();
  return parseModule(*Bitcode, Context);
}

static Expected<std::unique_ptr<Module>>
readInput(StringRef Path, const LinkOptions &Options, const Module &Target) {
  Expected<std::unique_ptr<Module>> M =
      readIR(Path, Options, Target.getContext());
  if (!M)
    return M;
  Triple TT((*M)->getTargetTriple());
  if (TT.isSPIR() || TT.getArch() == Triple::spirv32 ||
      TT.getArch() == Triple::spirv64)
    return importSPIR(**M, Target, Options.BuiltinsArchive);
  if (TT.getArch() != Triple::r600 && !TT.str().empty())
    return createStringError("the IR is for " + TT.str() +
                             ", and not for r600, spir or spir64");
  (*M)->setTargetTriple(Target.getTargetTriple());
  (*M)->setDataLayout(Target.getDataLayout());
  return M;
}

static void applyOptions(Function &F, ArrayRef<std::string> Attributes) {
  for (StringRef Name : option::ForOneRun)
    F.removeFnAttr(Name);
  for (StringRef Text : Attributes) {
    auto [Name, Value] = Text.split('=');
    F.addFnAttr(Name, Value);
  }
}

Expected<std::unique_ptr<Module>> clover::linkFiles(ArrayRef<std::string> Paths,
                                                    const LinkOptions &Options,
                                                    LLVMContext &Context) {
  // It has no name, so the output does not depend on those of temporary files.
  auto M = std::make_unique<Module>("", Context);
  M->setTargetTriple(Triple("r600-clover"));
  M->setDataLayout(M->getTargetTriple().computeDataLayout());
  Linker L(*M);
  StringMap<StringRef> Origins;
  for (StringRef Path : Paths) {
    Expected<std::unique_ptr<Module>> Input = readInput(Path, Options, *M);
    if (!Input)
      return createFileError(Path, Input.takeError());
    for (GlobalObject &GO : (*Input)->global_objects()) {
      // An inline definition is only for the file that has it.
      if (isa<Function>(GO) && GO.hasAvailableExternallyLinkage())
        hide(GO);
      if (GO.hasExternalLinkage() && !GO.isDeclaration() &&
          !Origins.try_emplace(GO.getName(), Path).second)
        return createStringError("'" + getSourceName(GO.getName()) +
                                 "' is defined twice, in " +
                                 Origins[GO.getName()] + " and in " + Path);
    }
    if (L.linkInModule(std::move(*Input)))
      return createFileError(Path, createStringError("it does not link"));
  }
  if (Options.IsWholeProgram)
    makeTablesConstant(*M);
  if (Error E = adaptCalls(*M))
    return std::move(E);
  for (Function &F : *M)
    if (!F.isDeclaration())
      applyOptions(F, Options.Attributes);
  return std::move(M);
}

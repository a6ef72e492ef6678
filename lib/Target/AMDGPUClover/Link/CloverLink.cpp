//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Links the inputs, and makes a whole program, an object or a library.
//
//===----------------------------------------------------------------------===//

#include "CloverLink.h"
#include "AMDGPUClover/CloverOptions.h"
#include "AMDGPUClover/Format/Module.h"
#include "AMDGPUClover/Transforms/CloverTransforms.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TargetParser/CloverTargetParser.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"

using namespace llvm;
using namespace llvm::clover;

static void hide(GlobalObject &GO) {
  GO.setLinkage(GlobalValue::InternalLinkage);
  GO.setComdat(nullptr);
}

void clover::internalize(Module &M) {
  for (StringRef Name :
       {"llvm.used", "llvm.compiler.used", "llvm.global.annotations"})
    if (GlobalVariable *Used = M.getGlobalVariable(Name))
      Used->eraseFromParent();
  for (GlobalAlias &Alias : make_early_inc_range(M.aliases())) {
    Alias.replaceAllUsesWith(Alias.getAliasee());
    Alias.eraseFromParent();
  }
  for (GlobalVariable &GV : M.globals()) {
    if (GV.isDeclaration() || GV.getName().starts_with("llvm."))
      continue;
    if (!GV.hasLocalLinkage())
      hide(GV);
    GV.setSection("");
  }
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    hide(F);
    F.setSection("");
    if (isKernel(F))
      F.setLinkage(GlobalValue::ExternalLinkage);
    F.removeFnAttr(Attribute::OptimizeNone);
    F.removeFnAttr(Attribute::NoInline);
    F.addFnAttr(Attribute::AlwaysInline);
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        Call->removeFnAttr(Attribute::NoInline);
  }
}

std::string clover::getSourceName(StringRef Symbol) {
  static constexpr StringLiteral Spellings[][2] = {
      {" vector\\[([0-9]+)\\]", "\\1"},
      {"unsigned ", "u"},
      {" AS1", " global"},
      {" AS3", " local"},
      {" AS4", " constant"},
      {" AS5", ""},
      {"ocl_(sampler|event)", "\\1_t"},
      {"ocl_(image[0-9a-z_]*)_[rw]o", "\\1_t"}};
  std::string Name = demangle(Symbol);
  for (auto [Pattern, Replacement] : Spellings)
    for (Regex R(Pattern); R.match(Name);)
      Name = R.sub(Replacement, Name);
  return Name;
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

/// Returns the bitcode or the assembly in a file of any kind.
static Expected<std::string> readIR(StringRef Path) {
  Expected<std::string> Bytes = readBytes(Path);
  if (!Bytes || isBitcode(*Bytes) || Path.ends_with(".ll"))
    return Bytes;
  if (isSPIRV(*Bytes))
    return translateSPIRV(*Bytes, SpecializationConstants);
  Expected<StringRef> Bitcode = readModule(*Bytes);
  if (!Bitcode)
    return Bitcode.takeError();
  return Bitcode->str();
}

static Expected<std::unique_ptr<Module>> readInput(StringRef Path,
                                                   const Module &Target) {
  Expected<std::string> IR = readIR(Path);
  if (!IR)
    return IR.takeError();
  Expected<std::unique_ptr<Module>> M = parseModule(*IR, Target.getContext());
  if (!M)
    return M;
  Triple TT((*M)->getTargetTriple());
  if (TT.isSPIR() || TT.getArch() == Triple::spirv32 ||
      TT.getArch() == Triple::spirv64)
    return importSPIR(**M, Target);
  if (TT.getArch() != Triple::r600 && !TT.str().empty())
    return createStringError("the IR is for " + TT.str() +
                             ", and not for r600, spir or spir64");
  (*M)->setTargetTriple(Target.getTargetTriple());
  (*M)->setDataLayout(Target.getDataLayout());
  return M;
}

static Error linkInputs(Module &M) {
  Linker L(M);
  StringMap<StringRef> Origins;
  for (StringRef Path : Inputs) {
    Expected<std::unique_ptr<Module>> Input = readInput(Path, M);
    if (!Input)
      return createFileError(Path, Input.takeError());
    for (GlobalObject &GO : (*Input)->global_objects()) {
      // An inline definition is only for the file that has it.
      if (GO.hasAvailableExternallyLinkage())
        hide(GO);
      if (GO.hasExternalLinkage() && !GO.isDeclaration() &&
          !Origins.try_emplace(GO.getName(), Path).second)
        return createStringError("'" + getSourceName(GO.getName()) +
                                 "' is defined twice, in " +
                                 Origins[GO.getName()] + " and in " + Path);
    }
    // The output does not depend on the names of temporary files.
    M.setSourceFileName("");
    if (L.linkInModule(std::move(*Input)))
      return createFileError(Path, createStringError("it does not link"));
  }
  return Error::success();
}

/// The IR stays as the front end wrote it, since it is optimized as a whole.
static Expected<std::string> writeModule(const Module &M) {
  Expected<Layout> L = getOutputLayout();
  if (!L)
    return L.takeError();
  std::string Bitcode;
  raw_string_ostream OS(Bitcode);
  WriteBitcodeToFile(M, OS, /*ShouldPreserveUseListOrder=*/true);
  return wrapModule(Bitcode,
                    Output == OutputKind::Library ? SectionType::Library
                                                  : SectionType::Object,
                    *L);
}

static Expected<std::string> writeConstantList() {
  std::string Text = "id bytes\n";
  for (StringRef Path : Inputs) {
    Expected<std::string> Bytes = readBytes(Path);
    auto Sizes =
        Bytes ? listSpecializationConstants(*Bytes) : Bytes.takeError();
    if (!Sizes)
      return createFileError(Path, Sizes.takeError());
    for (auto [ID, Size] : *Sizes)
      Text += (Twine(ID) + " " + Twine(Size) + "\n").str();
  }
  return Text;
}

static Error replaceWithFile(Module &M, ModuleAnalysisManager &AM,
                             Expected<std::string> File) {
  if (!File)
    return File.takeError();
  discardProgram(M, AM);
  Constant *Bytes =
      ConstantDataArray::getString(M.getContext(), *File, /*AddNull=*/false);
  (new GlobalVariable(M, Bytes->getType(), /*isConstant=*/true,
                      GlobalValue::ExternalLinkage, Bytes, FinishedFileName,
                      nullptr, GlobalValue::NotThreadLocal,
                      AMDGPUAS::CONSTANT_ADDRESS))
      ->setSection(FinishedFileSection);
  return Error::success();
}

static Error link(Module &M, ModuleAnalysisManager &AM) {
  if (Output == OutputKind::ConstantList)
    return replaceWithFile(M, AM, writeConstantList());
  if (Error E = linkInputs(M))
    return E;
  if (Output != OutputKind::Executable)
    return replaceWithFile(M, AM, writeModule(M));

  normalizeKernels(
      M, AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager());
  // Hiding the program's functions first keeps them from standing in for those
  // that the built-ins call.
  internalize(M);
  GlobalDCEPass().run(M, AM);
  linkBuiltins(M, DefaultChip);
  internalize(M);
  return Error::success();
}

PreservedAnalyses LinkPass::run(Module &M, ModuleAnalysisManager &AM) {
  if (Output == OutputKind::Unlinked)
    return PreservedAnalyses::all();
  if (Error E = link(M, AM)) {
    M.getContext().emitError(toString(std::move(E)));
    discardProgram(M, AM);
  }
  return PreservedAnalyses::none();
}

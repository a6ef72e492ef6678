//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Takes the built-ins that a program calls from their archive.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverBuiltinArchive.h"
#include "AMDGPUClover/Utils/CloverProgram.h"
#include "CloverPrepare.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::clover;

/// In Clang's resource directory, also for llc.
static std::string getInstalledArchive(const Chip &Target) {
  SmallString<128> Path(sys::fs::getMainExecutable(nullptr, nullptr));
  sys::path::remove_filename(Path);
  sys::path::append(Path, "../lib/clang", Twine(LLVM_VERSION_MAJOR),
                    Target.builtinsFile());
  return Path.str().str();
}

static Error linkArchive(Module &M, StringRef Path) {
  Expected<BuiltinArchive> Library = BuiltinArchive::open(Path);
  return Library ? Library->linkInto(M) : Library.takeError();
}

/// Several chips share an archive, whose code asks which one it is for.
static void defineChipQuery(Module &M, const Chip &Target) {
  Function *Query = M.getFunction("__clover_is_cayman");
  if (!Query || !Query->isDeclaration() ||
      !Query->getReturnType()->isIntegerTy())
    return;
  ReturnInst::Create(
      M.getContext(),
      ConstantInt::get(Query->getReturnType(), Target.has(Chip::Cayman)),
      BasicBlock::Create(M.getContext(), "", Query));
}

PreservedAnalyses LinkBuiltinsPass::run(Module &M, ModuleAnalysisManager &) {
  if (none_of(M, needsDefinition) ||
      getProgramOption(M, option::NoBuiltins).isValid())
    return PreservedAnalyses::all();

  SmallPtrSet<const GlobalObject *, 32> Own;
  for (const GlobalObject &GO : M.global_objects())
    if (!GO.isDeclaration())
      Own.insert(&GO);

  std::string Path = Archive.empty() ? getInstalledArchive(Target) : Archive;
  if (Error E = linkArchive(M, Path))
    M.getContext().emitError("cannot link the built-ins: " +
                             toString(std::move(E)));
  defineChipQuery(M, Target);

  for (Function &F : M)
    if (!F.isDeclaration() && !Own.contains(&F))
      F.addFnAttr(BuiltinAttribute);
  for (GlobalVariable &GV : M.globals())
    if (!GV.isDeclaration() && !Own.contains(&GV))
      GV.addAttribute(BuiltinAttribute);
  return PreservedAnalyses::none();
}

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Makes a whole program of a module, as a linker would.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/CloverOperations.h"
#include "AMDGPUClover/CloverOptions.h"
#include "CloverTransforms.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/CloverTargetParser.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Object/Archive.h"

using namespace llvm;

static void hide(GlobalValue &GV) {
  GV.setLinkage(GlobalValue::InternalLinkage);
  if (auto *Object = dyn_cast<GlobalObject>(&GV))
    Object->setComdat(nullptr);
}

void clover::internalize(Module &M) {
  for (StringRef Name : {"llvm.used", "llvm.compiler.used"})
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
    if (isKernel(F)) {
      F.setLinkage(GlobalValue::ExternalLinkage);
      F.setComdat(nullptr);
      F.setSection("");
    } else {
      hide(F);
    }
    F.removeFnAttr(Attribute::OptimizeNone);
    F.removeFnAttr(Attribute::NoInline);
    F.addFnAttr(Attribute::AlwaysInline);
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        Call->removeFnAttr(Attribute::NoInline);
  }
}

static Error linkMember(Linker &L, Module &M,
                        const object::Archive::Child &Member) {
  Expected<MemoryBufferRef> Bitcode = Member.getMemoryBufferRef();
  if (!Bitcode)
    return Bitcode.takeError();
  Expected<std::unique_ptr<Module>> Library =
      getLazyBitcodeModule(*Bitcode, M.getContext());
  if (!Library)
    return Library.takeError();
  (*Library)->setTargetTriple(M.getTargetTriple());
  // The program's own flags and identification stand.
  if (Error E = (*Library)->materializeMetadata())
    return E;
  for (NamedMDNode &Node : make_early_inc_range((*Library)->named_metadata()))
    Node.eraseFromParent();
  if (L.linkInModule(std::move(*Library), Linker::LinkOnlyNeeded))
    return createStringError("a member does not link");
  return Error::success();
}

/// Parses only the members that are needed, and of those only the functions
/// that are: loading the whole library would take longer than most kernels do.
static Error linkArchive(Module &M, const object::Archive &Archive) {
  Linker L(M);
  StringSet<> Tried;
  while (true) {
    StringSet<> Wanted;
    for (const GlobalObject &GO : M.global_objects())
      if (GO.isDeclaration() && !GO.getName().starts_with("llvm.") &&
          Tried.insert(GO.getName()).second)
        Wanted.insert(GO.getName());
    if (Wanted.empty())
      return Error::success();

    for (const object::Archive::Symbol &Symbol : Archive.symbols()) {
      if (!Wanted.contains(Symbol.getName()) ||
          !M.getNamedValue(Symbol.getName())->isDeclaration())
        continue;
      Expected<object::Archive::Child> Member = Symbol.getMember();
      if (!Member)
        return Member.takeError();
      if (Error E = linkMember(L, M, *Member))
        return E;
    }
  }
}

static Error linkArchive(Module &M, StringRef Path) {
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    return errorCodeToError(File.getError());
  auto Archive = object::Archive::create(**File);
  return Archive ? linkArchive(M, **Archive) : Archive.takeError();
}

/// Without the driver, they are where it would look.
static std::string findBuiltins(StringRef Chip) {
  if (clover::BuiltinsArchive.getNumOccurrences() != 0)
    return clover::BuiltinsArchive;
  SmallString<128> Path(sys::fs::getMainExecutable(nullptr, nullptr));
  sys::path::remove_filename(Path);
  sys::path::append(Path, "../lib/clang", Twine(LLVM_VERSION_MAJOR), clover::getBuiltinsFile(Chip));
  return sys::fs::exists(Path) ? Path.str().str() : "";
}

void clover::linkBuiltins(Module &M, StringRef Chip) {
  bool NeedsAny = any_of(M, [](const Function &F) {
    return F.isDeclaration() && !F.isIntrinsic() && !F.getName().starts_with(OperationPrefix);
  });
  std::string Path = NeedsAny ? findBuiltins(Chip) : "";
  if (Path.empty())
    return;
  if (Error E = linkArchive(M, Path))
    M.getContext().emitError("cannot link the built-ins in '" + Path + "': " + toString(std::move(E)));
}

PreservedAnalyses clover::LinkPass::run(Module &M, ModuleAnalysisManager &AM) {
  if (!IsWholeProgram)
    return PreservedAnalyses::all();
  // Hiding the program's functions first keeps them from standing in for those
  // that the built-ins call.
  internalize(M);
  GlobalDCEPass().run(M, AM);
  linkBuiltins(M, DefaultChip);
  internalize(M);
  return PreservedAnalyses::none();
}

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Makes a module the whole program: its kernels, with the built-ins and with
/// every call inlined.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Link/CloverLink.h"
#include "CloverBuilder.h"
#include "CloverTransforms.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/TargetParser/CloverTargetParser.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::clover;

static cl::opt<std::string>
    BuiltinsArchive("amdgpu-clover-builtins", cl::value_desc("archive"),
                    cl::desc("Take the built-ins from this bitcode archive"));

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
  }
}

/// Without the driver, they are where it would look.
static std::string findArchive(StringRef Chip) {
  if (BuiltinsArchive.getNumOccurrences() != 0)
    return BuiltinsArchive;
  SmallString<128> Path(sys::fs::getMainExecutable(nullptr, nullptr));
  sys::path::remove_filename(Path);
  sys::path::append(Path, "../lib/clang", Twine(LLVM_VERSION_MAJOR),
                    getBuiltinsFile(Chip));
  return sys::fs::exists(Path) ? Path.str().str() : "";
}

void clover::linkBuiltins(Module &M, StringRef Chip) {
  roundCorrectly(M);
  if (none_of(M, [](const Function &F) {
        return F.isDeclaration() && !F.isIntrinsic() &&
               !F.getName().starts_with(OperationPrefix);
      }))
    return;
  TimeTraceScope Scope("link built-ins");
  Expected<Builtins> Library = Builtins::open(findArchive(Chip));
  if (Error E = Library ? Library->linkInto(M) : Library.takeError())
    M.getContext().emitError("cannot link the built-ins: " +
                             toString(std::move(E)));
  // Several chips share an archive.
  if (Function *Query = M.getFunction("__clover_is_cayman");
      Query && Query->isDeclaration() && Query->getReturnType()->isIntegerTy())
    ReturnInst::Create(M.getContext(),
                       ConstantInt::get(Query->getReturnType(), isCayman(Chip)),
                       BasicBlock::Create(M.getContext(), "", Query));
  internalize(M);
}

static SmallVector<CallBase *> collectCalls(Function &F) {
  return collect<CallBase>(F, [](CallBase &Call) {
    return Call.getCalledFunction() &&
           !Call.getCalledFunction()->isDeclaration();
  });
}

SetVector<Function *> clover::orderCalleesFirst(ArrayRef<Function *> Roots) {
  SetVector<Function *> Order;
  SmallPtrSet<Function *, 16> Entered;
  // With each function, the calls that are still to be followed.
  SmallVector<std::pair<Function *, SmallVector<CallBase *>>> Path;
  auto Enter = [&](Function *F) {
    if (!Entered.insert(F).second)
      return;
    // A part of a program reads only the bodies that it needs.
    cantFail(F->materialize());
    Path.emplace_back(F, collectCalls(*F));
  };
  for (Function *Root : Roots)
    for (Enter(Root); !Path.empty();) {
      if (auto &Calls = Path.back().second; !Calls.empty())
        Enter(Calls.pop_back_val()->getCalledFunction());
      else
        Order.insert(Path.pop_back_val().first);
    }
  return Order;
}

DenseMap<const Function *, uint64_t> clover::measureInlined(Module &M) {
  DenseMap<const Function *, uint64_t> Sizes;
  for (Function *F : orderCalleesFirst(getKernels(M))) {
    uint64_t Size = F->getInstructionCount();
    for (CallBase *Call : collectCalls(*F))
      Size = SaturatingAdd(Size, Sizes.lookup(Call->getCalledFunction()));
    Sizes[F] = Size;
  }
  return Sizes;
}

/// Also those that come with the inlined bodies. Returns whether there were
/// any.
static bool inlineInto(Function &F, const SmallPtrSetImpl<Function *> &Ready) {
  TimeTraceScope Scope("inline", F.getName());
  bool HasInlined = false;
  // From the end, so that splitting a block moves few instructions.
  for (SmallVector<CallBase *> Calls = collectCalls(F); !Calls.empty();) {
    CallBase &Call = *Calls.pop_back_val();
    InlineFunctionInfo Info;
    if (Ready.contains(Call.getCalledFunction()))
      HasInlined |=
          InlineFunction(Call, Info, /*MergeAttributes=*/true).isSuccess();
    append_range(Calls, Info.InlinedCallSites);
  }
  return HasInlined;
}

void clover::inlineCalls(ArrayRef<Function *> Kernels,
                         function_ref<void(Function &, bool)> Simplify) {
  SmallPtrSet<Function *, 16> Ready;
  for (Function *F : orderCalleesFirst(Kernels)) {
    // The calls of a function that is used once can wait, which saves copying.
    Simplify(*F, !F->hasOneUse() && inlineInto(*F, Ready));
    if (isInlineViable(*F).isSuccess())
      Ready.insert(F);
  }
}

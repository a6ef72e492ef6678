//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Leaves the kernels as the only symbols, and drops what would keep other code
/// apart or alive.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverProgram.h"
#include "CloverPrepare.h"

using namespace llvm;
using namespace llvm::clover;

PreservedAnalyses InternalizeProgramPass::run(Module &M,
                                              ModuleAnalysisManager &) {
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
  return PreservedAnalyses::none();
}

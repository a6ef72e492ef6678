//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Puts the Clover transformations into the optimizer's and the code
/// generator's pipelines.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover.h"
#include "CloverOptions.h"
#include "CloverTransforms.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/IPO/AlwaysInliner.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Scalar.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

struct CloverLinkPass : PassInfoMixin<CloverLinkPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM) {
    // Hiding the program's functions first keeps them from standing in for
    // those that the built-ins call.
    internalize(M);
    GlobalDCEPass().run(M, AM);
    linkBuiltins(M, BuiltinsArchive);
    internalize(M);
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
};

/// Runs one transformation under the code generator's pass manager.
class TransformPass final : public ModulePass {
public:
  static char ID;

  TransformPass(StringRef Name, std::function<void(Module &)> Transform)
      : ModulePass(ID), Name(Name), Transform(std::move(Transform)) {}

  StringRef getPassName() const override { return Name; }
  bool runOnModule(Module &M) override {
    Transform(M);
    return true;
  }

private:
  StringRef Name;
  std::function<void(Module &)> Transform;
};

} // namespace

char TransformPass::ID = 0;

void clover::registerOptimizerPasses(PassBuilder &PB) {
  PB.registerPipelineStartEPCallback(
      [](ModulePassManager &PM, OptimizationLevel) {
        if (!BuiltinsArchive.empty())
          PM.addPass(CloverLinkPass());
      });
}

void clover::addEarlyIRPasses(function_ref<void(Pass *)> AddPass,
                              const TargetMachine &TM) {
  AddPass(new TransformPass("Clover: internalize", internalize));
  AddPass(createAlwaysInlinerLegacyPass());
  // Even at -O0, variables belong in registers: Mesa provides no stack.
  AddPass(createSROAPass(/*PreserveCFG=*/false));
  AddPass(new TransformPass("Clover: check program", [&TM](Module &M) {
    checkProgram(M, TM.getTargetTriple(), TM.getTargetCPU());
  }));
}

void clover::addLateIRPasses(function_ref<void(Pass *)> AddPass,
                             const TargetMachine &TM) {
  AddPass(new TransformPass("Clover: finalize kernels", [&TM](Module &M) {
    finalizeKernels(M, TM.getTargetCPU());
  }));
}

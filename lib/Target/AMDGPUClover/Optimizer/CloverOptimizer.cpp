//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Makes a module the whole program, and optimizes it.
//
//===----------------------------------------------------------------------===//

#include "CloverOptimizer.h"
#include "AMDGPUClover/Link/CloverLink.h"
#include "AMDGPUClover/Transforms/CloverTransforms.h"
#include "CloverProbes.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Scalar/WarnMissedTransforms.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

struct WholeProgramPass : PassInfoMixin<WholeProgramPass> {
  WholeProgramPass(TargetMachine &TM, bool Optimize)
      : TM(TM), Optimize(Optimize) {}
  static bool isRequired() { return true; }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM) {
    auto &FAM =
        AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
    normalizeKernels(M, FAM);
    FAM.clear();
    // Hiding the program's functions first keeps them from standing in for
    // those that the built-ins call.
    internalize(M);
    GlobalDCEPass().run(M, AM);
    OwnCode Own;
    for (GlobalObject &GO : M.global_objects())
      if (!GO.isDeclaration())
        Own.insert(&GO);
    linkBuiltins(M, TM.getTargetCPU());
    checkSizes(M);
    if (shouldCheck() && !hadError(M)) {
      addProbes(M, Own, FAM);
      GlobalDCEPass().run(M, AM);
    }
    if (hadError(M))
      discardProgram(M, AM);
    else if (Optimize)
      transformInParts(M, TM, optimizeKernels);
    GlobalDCEPass().run(M, AM);
    return PreservedAnalyses::none();
  }

  TargetMachine &TM;
  bool Optimize;
};

} // namespace

void clover::registerPipeline(PassBuilder &PB, TargetMachine &TM) {
  PB.registerPipelineStartEPCallback(
      [](ModulePassManager &PM, OptimizationLevel) {
        PM.addPass(createModuleToFunctionPassAdaptor(UnspecifiedValuesPass()));
      });
  PB.registerPipelineParsingCallback(
      [&](StringRef Name, ModulePassManager &PM,
          ArrayRef<PassBuilder::PipelineElement>) {
        std::optional<OptimizationLevel> Level =
            StringSwitch<std::optional<OptimizationLevel>>(Name)
                .Case("clover<O0>", OptimizationLevel::O0)
                .Case("clover<O1>", OptimizationLevel::O1)
                .Case("clover<O2>", OptimizationLevel::O2)
                .Case("clover<O3>", OptimizationLevel::O3)
                .Default(std::nullopt);
        if (!Level)
          return false;
        bool Optimize = Level != OptimizationLevel::O0;
        PB.invokePipelineStartEPCallbacks(PM, *Level);
        PM.addPass(WholeProgramPass(TM, Optimize));
        if (Optimize)
          PM.addPass(createModuleToFunctionPassAdaptor(
              WarnMissedTransformationsPass()));
        PB.invokeOptimizerLastEPCallbacks(PM, *Level, ThinOrFullLTOPhase::None);
        return true;
      });
}

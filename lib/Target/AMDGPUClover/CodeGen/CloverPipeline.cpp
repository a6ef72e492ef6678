//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The passes of the Clover target: the optimizer's, and the code generator's.
///
/// The backend's instruction selector is used as it is. What it has after that
/// cannot spill, and nests only some control flow, so the steps of
/// CloverKernel.h take its place.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUAliasAnalysis.h"
#include "AMDGPUClover/AMDGPUClover.h"
#include "AMDGPUClover/Link/CloverLink.h"
#include "AMDGPUClover/Transforms/CloverTransforms.h"
#include "CloverKernel.h"
#include "R600.h"
#include "R600MachineFunctionInfo.h"
#include "R600Subtarget.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/CloverTargetParser.h"

using namespace llvm;
using namespace llvm::clover;

/// Tries ever harder to make the values fit, starting with the best code.
static std::optional<KernelCode> fitIntoRegisters(const KernelCode &Original) {
  struct Attempt {
    unsigned Window;
    /// How many values may be live; 0 for no spilling.
    unsigned Limit;
  };
  static constexpr Attempt Attempts[] = {{96, 0},   {24, 0},  {24, 400},
                                         {16, 320}, {8, 220}, {4, 100},
                                         {1, 48},   {1, 8}};
  for (auto [Window, Limit] : Attempts) {
    KernelCode K = Original;
    if (Limit != 0)
      spill(K, Limit);
    if (K.TotalScratchElements > MaxScratchElements)
      break;
    constrainAndCoalesce(K);
    insertWaits(K);
    schedule(K, Window);
    if (allocateRegisters(K))
      return K;
  }
  return std::nullopt;
}

static void reportResources(const MachineFunction &MF) {
  constexpr const char *PassName = "kernel-resource-usage";
  const Function &F = MF.getFunction();
  if (!F.getContext().getDiagHandlerPtr()->isAnalysisRemarkEnabled(PassName))
    return;
  const auto &Info = *MF.getInfo<R600MachineFunctionInfo>();
  using Argument = DiagnosticInfoOptimizationBase::Argument;
  OptimizationRemarkAnalysis Remark(PassName, "Resources", &F);
  Remark << Argument("Kernel", F.getName()) << ": "
         << Argument("GPRs", Info.NumGPRs.value_or(0)) << " GPRs, "
         << Argument("Stack", Info.CFStackSize) << " stack entries, "
         << Argument("LDS", Info.getLDSSize()) << " bytes of LDS, "
         << Argument("Scratch", Info.ScratchDwords.value_or(0) * 4)
         << " bytes of scratch";
  F.getContext().diagnose(Remark);
}

static void generateCode(MachineFunction &MF) {
  const Function &F = MF.getFunction();
  std::optional<KernelCode> K = readKernel(MF);
  if (K) {
    structurize(*K, MF);
    removeDeadCode(*K);
    K = fitIntoRegisters(*K);
    if (!K)
      reportError(
          F,
          "kernel '" + F.getName() +
              "' has more live values than registers and scratch memory hold");
  }
  // After an error, an empty program keeps the later passes content.
  KernelCode Empty;
  Empty.ST = &MF.getSubtarget<R600Subtarget>();
  emitKernel(K ? *K : Empty, MF);

  constexpr unsigned MaxStackEntries = 255;
  if (MF.getInfo<R600MachineFunctionInfo>()->CFStackSize > MaxStackEntries)
    reportError(F, "the control flow of kernel '" + F.getName() +
                       "' nests deeper than the hardware's stack");
  warnAboutMesa(F, K && K->TotalScratchElements != 0);
  reportResources(MF);
}

namespace {

class CloverLowering final : public ModulePass {
public:
  static char ID;

  explicit CloverLowering(TargetMachine &TM, bool Optimize)
      : ModulePass(ID), TM(TM), Optimize(Optimize) {}

  StringRef getPassName() const override { return "Clover IR lowering"; }
  bool runOnModule(Module &M) override {
    lowerProgram(M, TM, Optimize);
    return true;
  }

private:
  TargetMachine &TM;
  bool Optimize;
};

class CloverCodeGen final : public MachineFunctionPass {
public:
  static char ID;

  CloverCodeGen() : MachineFunctionPass(ID) {}

  StringRef getPassName() const override { return "Clover code generation"; }
  MachineFunctionProperties getSetProperties() const override {
    using Property = MachineFunctionProperties::Property;
    return MachineFunctionProperties()
        .set(Property::NoPHIs)
        .set(Property::NoVRegs);
  }
  /// The code is in the order of its addresses, and not that of execution.
  MachineFunctionProperties getClearedProperties() const override {
    using Property = MachineFunctionProperties::Property;
    return MachineFunctionProperties()
        .set(Property::IsSSA)
        .set(Property::TracksLiveness);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    generateCode(MF);
    MF.getProperties().reset(getClearedProperties());
    return true;
  }
};

class CloverPassConfig final : public TargetPassConfig {
public:
  CloverPassConfig(TargetMachine &TM, PassManagerBase &PM)
      : TargetPassConfig(TM, PM) {}

  void addIRPasses() override {
    addPass(new CloverLowering(*TM, getOptLevel() != CodeGenOptLevel::None));
  }
  void addCodeGenPrepare() override {}
  bool addInstSelector() override {
    addPass(createR600ISelDag(*TM, getOptLevel()));
    return false;
  }
  void addMachinePasses() override {
    addPass(new CloverCodeGen());
    printAndVerify("After Clover code generation");
  }
};

} // namespace

char CloverLowering::ID = 0;
char CloverCodeGen::ID = 0;

StringRef clover::getCPUOrDefault(const Triple &TT, StringRef CPU) {
  return TT.getVendor() == Triple::Clover && CPU.empty()
             ? StringRef(DefaultChip)
             : CPU;
}

TargetPassConfig *clover::createPassConfig(TargetMachine &TM,
                                           legacy::PassManagerBase &PM) {
  return new CloverPassConfig(TM, PM);
}

void clover::registerOptimizerPasses(PassBuilder &PB) {
  PB.registerAnalysisRegistrationCallback([](FunctionAnalysisManager &FAM) {
    FAM.registerPass([] { return AMDGPUAA(); });
  });
  PB.registerPipelineStartEPCallback(
      [](ModulePassManager &PM, OptimizationLevel) { PM.addPass(LinkPass()); });
}

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The code generator's pipeline.
///
/// The backend's instruction selector is used as it is. What it has after that
/// cannot spill, and nests only some control flow, so the passes of
/// CloverPasses.h take its place.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUAliasAnalysis.h"
#include "AMDGPUClover/AMDGPUClover.h"
#include "AMDGPUClover/CodeGen/Passes/CloverPasses.h"
#include "AMDGPUClover/Pipeline/CloverPipeline.h"
#include "AMDGPUClover/Utils/CloverAnnotations.h"
#include "AMDGPUClover/Utils/CloverDiagnostics.h"
#include "AMDGPUClover/Utils/CloverKernelRecords.h"
#include "CloverMIR.h"
#include "R600.h"
#include "R600MachineFunctionInfo.h"
#include "R600Subtarget.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/CloverTargetParser.h"

using namespace llvm;
using namespace llvm::clover;

// These options are for work on the code generator itself.

static cl::list<std::string> PrintAfter(
    "amdgpu-clover-print-after", cl::CommaSeparated, cl::value_desc("pass"),
    cl::desc("Print each kernel after these passes, after 'select', or 'all'"));

static cl::opt<bool>
    Verify("amdgpu-clover-verify",
           cl::desc("Verify each kernel after each pass; so does the "
                    "environment variable R600_CLOVER_VERIFY=1"));

static cl::opt<unsigned>
    GPRLimit("amdgpu-clover-gprs", cl::Hidden, cl::init(NumGPRs),
             cl::desc("Use so few GPRs, as a test of the spill code"));

static void setBudget(Kernel &K, const Function &F, const Chip &Target) {
  unsigned Budget =
      std::min<unsigned>(GPRLimit, Target.gprBudget(getGroupItems(F)));
  // The arrays have been placed by the same rule.
  K.GPRLimit = std::max(Budget, FirstIndexedGPR + *max_element(K.IndexedGPRs) +
                                    NumOperandGPRs);
}

static Error runKernelPasses(Kernel &K) {
  for (StringRef Name : PrintAfter)
    if (Name != "all" && Name != "select")
      if (Error E = checkPassName(Name))
        return E;
  PassOptions Options{*&PrintAfter, Verify || sys::Process::GetEnv(
                                                  "R600_CLOVER_VERIFY") == "1"};
  if (Error E = observe(K, "select", Options))
    return E;
  for (const KernelPass &Pass : getKernelPasses())
    if (Error E = runPass(Pass, K, Options))
      return E;
  return Error::success();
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
         << Argument("GPRs", Info.NumGPRs) << " GPRs, "
         << Argument("Stack", Info.CFStackSize) << " stack entries, "
         << Argument("LDS", Info.getLDSSize()) << " bytes of LDS, "
         << Argument("Scratch", Info.ScratchDwords * 4) << " bytes of scratch";
  F.getContext().diagnose(Remark);
}

static void checkUnderMesa(Function &F, const Kernel &K, unsigned MaxItems) {
  // Mesa ignores a required size when the host gives none.
  if (MaxItems < (adaptsToGroupSize(F) ? MaxWorkGroupSize : getGroupItems(F)))
    addNeeds(F, NeedsSmallGroups);
  uint32_t Needs = loadRecords(F).Needs;
  if (K.countScratchElements() != 0)
    Needs |= NeedsScratch;
  warnAboutMesa(F, Needs, MaxItems);
}

static void generateCode(MachineFunction &MF) {
  TimeTraceScope Scope("generate code");
  Function &F = MF.getFunction();
  SymbolTable Symbols;
  std::optional<Kernel> K = readKernel(MF, Symbols);
  const Chip &Target = *findChip(MF.getTarget().getTargetCPU());
  if (K)
    setBudget(*K, F, Target);
  if (Error E = K ? runKernelPasses(*K) : Error::success()) {
    handleAllErrors(std::move(E), [&](const ErrorInfoBase &Failure) {
      if (Failure.convertToErrorCode() == std::errc::not_enough_memory)
        reportLimit(F, Failure.message());
      else
        reportError(F, Failure.message());
    });
    K.reset();
  }
  // After an error, an empty program keeps the later passes content.
  if (!K)
    K.emplace();
  // The address of an ALU clause has 22 bits.
  constexpr uint64_t MaxCodeBytes = 8 << 22;
  if (uint64_t Bytes = writeKernel(*K, Symbols, MF); Bytes > MaxCodeBytes)
    reportLimit(F, "kernel '" + F.getName() + "' has " + Twine(Bytes) +
                       " bytes of code; the limit is " + Twine(MaxCodeBytes));

  constexpr unsigned MaxStackEntries = 255;
  unsigned Stack = MF.getInfo<R600MachineFunctionInfo>()->CFStackSize;
  unsigned MaxItems = Target.maxGroupSizeUnderMesa(K->countGPRs(), Stack);
  if (!isPastLimits(F) &&
      (Stack > MaxStackEntries || MaxItems < getRequiredItems(F)))
    reportLimit(F, "the control flow of kernel '" + F.getName() +
                       "' nests deeper than the hardware's stack");
  if (isPastLimits(F))
    writeKernel(Kernel(), Symbols, MF);
  else if (!hadError(*F.getParent()))
    checkUnderMesa(F, *K, MaxItems);
  reportResources(MF);
}

namespace {

class CloverLowering final : public ModulePass {
public:
  static char ID;

  explicit CloverLowering(TargetMachine &TM) : ModulePass(ID), TM(TM) {}

  StringRef getPassName() const override { return "Clover IR lowering"; }
  bool runOnModule(Module &M) override {
    runPasses("clover-lower", M, TM);
    return true;
  }

private:
  TargetMachine &TM;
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

  void addIRPasses() override { addPass(new CloverLowering(*TM)); }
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

void clover::registerOptimizerPasses(PassBuilder &PB, TargetMachine &TM) {
  PB.registerAnalysisRegistrationCallback([](FunctionAnalysisManager &FAM) {
    FAM.registerPass([] { return AMDGPUAA(); });
  });
  registerPasses(PB, TM);
}

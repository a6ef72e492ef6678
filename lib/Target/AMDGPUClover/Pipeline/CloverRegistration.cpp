//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Teaches LLVM's PassBuilder the names of the passes and of the pipelines.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Instrument/CloverInstrument.h"
#include "AMDGPUClover/Lower/CloverLower.h"
#include "AMDGPUClover/Optimize/CloverOptimize.h"
#include "AMDGPUClover/Prepare/CloverPrepare.h"
#include "CloverAdaptors.h"
#include "CloverPipeline.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"

using namespace llvm;
using namespace llvm::clover;

using Elements = ArrayRef<PassBuilder::PipelineElement>;

/// PassBuilder takes nested passes only as text.
static std::string print(Elements Passes) {
  std::string Text;
  ListSeparator Comma(",");
  for (const auto &[Name, Nested] : Passes) {
    Text += (StringRef(Comma) + Name).str();
    if (!Nested.empty())
      Text += "(" + print(Nested) + ")";
  }
  return Text;
}

namespace {

/// Makes the pass that one element of a pipeline names.
class PassParser {
public:
  PassParser(PassBuilder &PB, TargetMachine &TM, StringRef Element,
             Elements Inner);

  /// These return false for another's pass, and after printing a mistake.
  bool addTo(ModulePassManager &PM);
  bool addTo(FunctionPassManager &PM);

  void registerNames(PassInstrumentationCallbacks &Callbacks);

private:
  template <typename Manager> Manager parseNested();
  ModulePassManager modulePasses() { return parseNested<ModulePassManager>(); }
  FunctionPassManager functionPasses() {
    return parseNested<FunctionPassManager>();
  }
  unsigned parseCount();
  SmallVector<Condition, 3> parseConditions();
  bool addPipeline(ModulePassManager &PM);
  void check(Error E);

  PassBuilder &PB;
  TargetMachine &TM;
  const Chip &Target;
  StringRef Element;
  StringRef Name;
  StringRef Params;
  std::string Nested;
  bool Failed = false;
};

} // namespace

PassParser::PassParser(PassBuilder &PB, TargetMachine &TM, StringRef Element,
                       Elements Inner)
    : PB(PB), TM(TM), Target(findChipOrDefault(TM.getTargetCPU())),
      Element(Element), Nested(print(Inner)) {
  std::tie(Name, Params) = Element.split('<');
  Params.consume_back(">");
}

void PassParser::check(Error E) {
  if (!E)
    return;
  errs() << Name << ": " << toString(std::move(E)) << '\n';
  Failed = true;
}

template <typename Manager> Manager PassParser::parseNested() {
  Manager Passes;
  // PassBuilder first asks about the name alone.
  if (!Nested.empty())
    check(PB.parsePassPipeline(Passes, Nested));
  return Passes;
}

unsigned PassParser::parseCount() {
  unsigned Count = 0;
  if (!to_integer(Params, Count) || Count == 0)
    check(createStringError("expected a count in angle brackets"));
  return Count;
}

SmallVector<Condition, 3> PassParser::parseConditions() {
  SmallVector<Condition, 3> Conditions;
  check(parseConditionList(Params).moveInto(Conditions));
  return Conditions;
}

bool PassParser::addPipeline(ModulePassManager &PM) {
  std::string Passes = expandPipeline(Element);
  if (Passes.empty())
    return false;
  // Those of the optimizer give plugins their places, as LLVM's own do.
  const OptimizationLevel Levels[] = {
      OptimizationLevel::O0, OptimizationLevel::O1, OptimizationLevel::O2,
      OptimizationLevel::O3};
  const OptimizationLevel *Level =
      Name == "clover" ? &Levels[Params.back() - '0'] : nullptr;
  if (Level)
    PB.invokePipelineStartEPCallbacks(PM, *Level);
  check(PB.parsePassPipeline(PM, Passes));
  if (Level)
    PB.invokeOptimizerLastEPCallbacks(PM, *Level, ThinOrFullLTOPhase::None);
  return !Failed;
}

#define ADD_IF(MATCHES, CREATE_PASS)                                           \
  if (MATCHES) {                                                               \
    PM.addPass(CREATE_PASS);                                                   \
    return !Failed;                                                            \
  }

bool PassParser::addTo(ModulePassManager &PM) {
#define MODULE_PASS(NAME, CREATE)                                              \
  ADD_IF(Element == (NAME) && Nested.empty(), CREATE)
#define MODULE_PASS_WITH_PARAMS(NAME, CREATE) ADD_IF(Name == (NAME), CREATE)
#include "CloverPassRegistry.def"
  return addPipeline(PM);
}

bool PassParser::addTo(FunctionPassManager &PM) {
#define FUNCTION_PASS(NAME, CREATE)                                            \
  ADD_IF(Element == (NAME) && Nested.empty(), CREATE)
#define FUNCTION_PASS_WITH_PARAMS(NAME, CREATE) ADD_IF(Name == (NAME), CREATE)
#include "CloverPassRegistry.def"
  return false;
}

void PassParser::registerNames(PassInstrumentationCallbacks &Callbacks) {
#define ADD_NAME(NAME, CREATE)                                                 \
  Callbacks.addClassToPassName(decltype(CREATE)::name(), NAME);
#define MODULE_PASS ADD_NAME
#define MODULE_PASS_WITH_PARAMS ADD_NAME
#define FUNCTION_PASS ADD_NAME
#define FUNCTION_PASS_WITH_PARAMS ADD_NAME
#include "CloverPassRegistry.def"
}

template <typename Manager>
static void registerParser(PassBuilder &PB, TargetMachine &TM) {
  PB.registerPipelineParsingCallback(
      [&](StringRef Element, Manager &PM, Elements Inner) {
        return Element.starts_with("clover") &&
               PassParser(PB, TM, Element, Inner).addTo(PM);
      });
}

void clover::registerPasses(PassBuilder &PB, TargetMachine &TM) {
  registerParser<ModulePassManager>(PB, TM);
  registerParser<FunctionPassManager>(PB, TM);
  if (auto *Callbacks = PB.getPassInstrumentationCallbacks())
    Callbacks->registerClassToPassNameCallback([&PB, &TM, Callbacks] {
      PassParser(PB, TM, "", {}).registerNames(*Callbacks);
    });
  PB.registerPipelineStartEPCallback(
      [](ModulePassManager &PM, OptimizationLevel) {
        PM.addPass(createModuleToFunctionPassAdaptor(GuardUnspecifiedPass()));
      });
}

void clover::runPasses(StringRef Passes, Module &M, TargetMachine &TM) {
  LoopAnalysisManager LAM;
  FunctionAnalysisManager FAM;
  CGSCCAnalysisManager CGAM;
  ModuleAnalysisManager MAM;
  PassInstrumentationCallbacks Callbacks;
  StandardInstrumentations Standard(M.getContext(), /*DebugLogging=*/false);
  Standard.registerCallbacks(Callbacks, &MAM);

  PassBuilder PB(&TM, {}, std::nullopt, &Callbacks);
  PB.registerModuleAnalyses(MAM);
  PB.registerFunctionAnalyses(FAM);
  PB.registerLoopAnalyses(LAM);
  PB.crossRegisterProxies(LAM, FAM, CGAM, MAM);

  ModulePassManager PM;
  cantFail(PB.parsePassPipeline(PM, Passes));
  PM.run(M, MAM);
}

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// All calls are inlined, so only kernels are worth the whole pipeline. What
/// they call is tidied once, from the leaves up, before it is copied into them.
//
//===----------------------------------------------------------------------===//

#include "CloverOptimizer.h"
#include "AMDGPUClover/Link/CloverLink.h"
#include "AMDGPUClover/Transforms/CloverTransforms.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Scalar/WarnMissedTransforms.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

/// Many of LLVM's passes take time by the square of some measure of a function.
/// Those that only polish are left out where that measure is extreme.
enum Needs : unsigned {
  Loops = 1 << 0,
  PrivateArrays = 1 << 1,
  /// Queries climb the dominator tree.
  ShallowTree = 1 << 2,
  /// Each change to a loop walks the function.
  FewLoops = 1 << 3,
  /// Each phi of a loop walks the users of all.
  FewPhis = 1 << 4
};

struct Step {
  unsigned Needs;
  StringLiteral Passes;
};

} // namespace

#define COMBINE "instcombine<no-verify-fixpoint>"
#define TIDY_CFG "simplifycfg<switch-range-to-icmp>"

static constexpr Step KernelPipeline[] = {
    {ShallowTree, COMBINE "," TIDY_CFG},
    {PrivateArrays, "sroa"},
    {0, "early-cse<memssa>"},
    {ShallowTree, "jump-threading,correlated-propagation," TIDY_CFG
                  ",aggressive-instcombine,reassociate,constraint-elimination"},
    {Loops | FewLoops | FewPhis,
     "loop-mssa(loop-instsimplify,loop-simplifycfg,licm<no-allowspeculation>,"
     "loop-rotate,licm,simple-loop-unswitch)," TIDY_CFG "," COMBINE
     ",loop(loop-idiom,indvars,loop-deletion)"},
    {Loops | FewPhis, "loop(loop-unroll-full)"},
    {PrivateArrays, "sroa"},
    {ShallowTree, "vector-combine,mldst-motion,gvn,sccp,bdce," COMBINE
                  ",jump-threading,correlated-propagation,adce,memcpyopt,dse"},
    {Loops | FewLoops | FewPhis, "loop-mssa(licm),loop(loop-rotate,loop-deletion)"},
    {0, "lower-constant-intrinsics,"
        "simplifycfg<forward-switch-cond;switch-range-to-icmp;"
        "switch-to-arithmetic;switch-to-lookup;no-keep-loops;"
        "hoist-common-insts;sink-common-insts>"},
    {Loops | FewLoops | FewPhis, "loop-unroll"},
    {PrivateArrays, "sroa<preserve-cfg>"},
    {ShallowTree, "infer-alignment," COMBINE},
    {Loops | FewLoops | FewPhis, "loop-mssa(licm)"},
    {0, "instsimplify,div-rem-pairs,"
        "simplifycfg<switch-range-to-icmp;speculate-unpredictables>"}};

static unsigned classify(Function &F, FunctionAnalysisManager &FAM) {
  constexpr unsigned MaxDepth = 400, MaxPhis = 300;
  const DominatorTree &Tree = FAM.getResult<DominatorTreeAnalysis>(F);
  const LoopInfo &Nest = FAM.getResult<LoopAnalysis>(F);
  uint64_t NumLoops = 0;
  unsigned Depth = 0, Phis = 0;
  for (const BasicBlock &Block : F) {
    if (const DomTreeNode *Node = Tree.getNode(&Block))
      Depth = std::max(Depth, Node->getLevel());
    if (Nest.isLoopHeader(&Block)) {
      ++NumLoops;
      Phis = std::max<unsigned>(Phis, range_size(Block.phis()));
    }
  }
  return (NumLoops != 0 ? Loops : 0) |
         (any_of(F.getEntryBlock(), IsaPred<AllocaInst>) ? PrivateArrays : 0) |
         (Depth <= MaxDepth ? ShallowTree : 0) |
         (NumLoops * NumLoops <= 4ULL * F.getInstructionCount() ? FewLoops : 0) | (Phis <= MaxPhis ? FewPhis : 0);
}

namespace {

class Optimizer {
public:
  Optimizer(TargetMachine &TM);
  void simplify(Function &F);

private:
  void run(StringRef Passes, Function &F);

  LoopAnalysisManager LAM;
  FunctionAnalysisManager FAM;
  CGSCCAnalysisManager CGAM;
  ModuleAnalysisManager MAM;
  PassInstrumentationCallbacks Callbacks;
  TimeProfilingPassesHandler Times;
  PassBuilder PB;
  StringMap<FunctionPassManager> Parsed;
};

} // namespace

Optimizer::Optimizer(TargetMachine &TM) : PB(&TM, {}, std::nullopt, &Callbacks) {
  Times.registerCallbacks(Callbacks);
  PB.registerModuleAnalyses(MAM);
  PB.registerFunctionAnalyses(FAM);
  PB.registerLoopAnalyses(LAM);
  PB.crossRegisterProxies(LAM, FAM, CGAM, MAM);
}

void Optimizer::run(StringRef Passes, Function &F) {
  auto [Entry, IsNew] = Parsed.try_emplace(Passes);
  if (IsNew)
    cantFail(PB.parsePassPipeline(Entry->second, Passes));
  Entry->second.run(F, FAM);
}

void Optimizer::simplify(Function &F) {
  splitLongBlocks(F, MaxBlockForPromotion);
  run("lower-expect,sroa,early-cse,simplifycfg", F);
  if (isKernel(F)) {
    for (auto [Needs, Passes] : KernelPipeline)
      if (Needs == 0 || (Needs & ~classify(F, FAM)) == 0)
        run(Passes, F);
  } else if (!F.hasOneUse()) {
    run(COMBINE ",simplifycfg", F);
  }
  FAM.clear(F, F.getName());
}

static void optimizeKernels(ArrayRef<Function *> Kernels, TargetMachine &TM) {
  TimeTraceScope Scope("optimize kernels");
  Optimizer O(TM);
  inlineCalls(Kernels, [&](Function &F, bool) { O.simplify(F); });
}

namespace {

struct WholeProgramPass : PassInfoMixin<WholeProgramPass> {
  WholeProgramPass(TargetMachine &TM, bool Optimize) : TM(TM), Optimize(Optimize) {}
  static bool isRequired() { return true; }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM) {
    auto &FAM = AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
    normalizeKernels(M, FAM);
    FAM.clear();
    // Hiding the program's functions first keeps them from standing in for
    // those that the built-ins call.
    internalize(M);
    GlobalDCEPass().run(M, AM);
    linkBuiltins(M, TM.getTargetCPU());
    checkSizes(M);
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
          PM.addPass(
              createModuleToFunctionPassAdaptor(WarnMissedTransformationsPass()));
        PB.invokeOptimizerLastEPCallbacks(PM, *Level, ThinOrFullLTOPhase::None);
        return true;
      });
}

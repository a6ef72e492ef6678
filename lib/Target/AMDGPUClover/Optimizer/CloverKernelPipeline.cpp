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

#include "AMDGPUClover/Transforms/CloverTransforms.h"
#include "CloverOptimizer.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

/// What a kernel must be like for some passes to run. Many of LLVM's take time
/// by the square or the cube of some measure of a function, and are left out
/// where that is far beyond what real programs have.
enum Traits : unsigned {
  HasLoops = 1 << 0,
  HasArrays = 1 << 1,
  /// Queries climb the dominator tree, and compare all phis of a block.
  IsTractable = 1 << 2,
  /// The analysis of a loop gathers the conditions of all before it.
  HasFewLoops = 1 << 3,
  /// A change to a phi of a loop walks the users of all.
  HasFewPhis = 1 << 4,
  HasTameLoops = HasLoops | HasFewLoops | HasFewPhis
};

struct Step {
  unsigned Needs;
  StringLiteral Passes;
};

class Optimizer {
public:
  explicit Optimizer(TargetMachine &TM);
  void simplify(Function &F);

private:
  void run(StringRef Passes, Function &F);
  unsigned classify(Function &F);
  void optimize(Function &Kernel);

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

#define COMBINE "instcombine<no-verify-fixpoint>"
#define TIDY_CFG "simplifycfg<switch-range-to-icmp>"
// While it is there, it is told of every change.
#define FORGET_LOOPS "invalidate<scalar-evolution>"

/// LLVM's -O2, without what concerns calls, libraries and vector units, and
/// without the threading of jumps, after which lanes meet again later.
static constexpr Step KernelPipeline[] = {
    {IsTractable, COMBINE "," TIDY_CFG},
    {HasArrays, "sroa"},
    {0, "early-cse<memssa>"},
    {IsTractable,
     "correlated-propagation," TIDY_CFG ",aggressive-instcombine,reassociate,"
     "constraint-elimination," FORGET_LOOPS},
    {HasTameLoops,
     "loop-mssa(loop-instsimplify,loop-simplifycfg,licm<no-allowspeculation>,"
     "loop-rotate,licm,simple-loop-unswitch)," FORGET_LOOPS "," TIDY_CFG
     "," COMBINE ",loop(loop-idiom,indvars,loop-deletion)"},
    {HasLoops | HasFewPhis, "loop(loop-unroll-full)," FORGET_LOOPS},
    {HasArrays, "sroa"},
    {IsTractable, "vector-combine,mldst-motion,gvn,sccp,bdce," COMBINE
                  ",correlated-propagation,adce,memcpyopt,dse"},
    {HasTameLoops,
     "loop-mssa(licm),loop(loop-rotate,loop-deletion)," FORGET_LOOPS},
    {0, "lower-constant-intrinsics,"
        "simplifycfg<forward-switch-cond;switch-range-to-icmp;"
        "switch-to-arithmetic;switch-to-lookup;no-keep-loops;"
        "hoist-common-insts;sink-common-insts>"},
    {HasTameLoops, "loop-unroll," FORGET_LOOPS},
    {HasArrays, "sroa<preserve-cfg>"},
    {IsTractable, "infer-alignment," COMBINE},
    {HasTameLoops, "loop-mssa(licm)," FORGET_LOOPS},
    {0, "instsimplify,div-rem-pairs,"
        "simplifycfg<switch-range-to-icmp;bonus-inst-threshold=6>"}};

Optimizer::Optimizer(TargetMachine &TM)
    : PB(&TM, {}, std::nullopt, &Callbacks) {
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

unsigned Optimizer::classify(Function &F) {
  constexpr unsigned MaxDepth = 400, MaxPhis = 2000, MaxLoopPhis = 300;
  const DominatorTree &Tree = FAM.getResult<DominatorTreeAnalysis>(F);
  const LoopInfo &Nest = FAM.getResult<LoopAnalysis>(F);
  unsigned Found = IsTractable | HasFewPhis;
  uint64_t Loops = 0;
  for (const BasicBlock &Block : F) {
    size_t Phis = range_size(Block.phis());
    const DomTreeNode *Node = Tree.getNode(&Block);
    if (Phis > MaxPhis || (Node && Node->getLevel() > MaxDepth))
      Found &= ~IsTractable;
    if (!Nest.isLoopHeader(&Block))
      continue;
    ++Loops;
    if (Phis > MaxLoopPhis)
      Found &= ~HasFewPhis;
  }
  // Their time must stay in proportion to the kernel's size.
  if (Loops <= 32 || Loops * Loops <= 256 * F.getInstructionCount() / Loops)
    Found |= HasFewLoops;
  if (Loops != 0)
    Found |= HasLoops;
  if (any_of(F.getEntryBlock(), IsaPred<AllocaInst>))
    Found |= HasArrays;
  return Found;
}

static bool accessesArray(const BasicBlock *Block) {
  return any_of(*Block, [](const Instruction &I) {
    return isa<LoadInst, StoreInst>(I) &&
           getLoadStoreAddressSpace(&I) == AMDGPUAS::PRIVATE_ADDRESS;
  });
}

static bool testsAgainstConstant(BasicBlock *Block) {
  using namespace PatternMatch;
  BasicBlock *Taken = nullptr, *Other = nullptr;
  return match(Block->getTerminator(),
               m_Br(m_ICmp(m_Value(), m_ConstantInt()), Taken, Other));
}

/// Unrolling is what lets arrays become registers, so it runs however many
/// loops there are. This spares it the loops where it cannot do that.
static void keepOtherLoopsRolled(const LoopInfo &Nest) {
  for (Loop *L : Nest.getLoopsInPreorder()) {
    SmallVector<BasicBlock *> Exiting;
    L->getExitingBlocks(Exiting);
    if (hasUnrollTransformation(L) == TM_Unspecified &&
        (none_of(Exiting, testsAgainstConstant) ||
         none_of(L->blocks(), accessesArray)))
      L->setLoopAlreadyUnrolled();
  }
}

/// Returns the size of \p L once the pragmas in it are obeyed. They are hints,
/// and one that would make it huge is dropped.
static uint64_t limitUnrolling(Loop &L, ScalarEvolution &SE) {
  constexpr uint64_t MaxSize = 1 << 18;
  auto Measure = [](const Loop &Of) {
    return sum_of(map_range(Of.blocks(), std::mem_fn(&BasicBlock::size)),
                  uint64_t(0));
  };
  uint64_t Size = Measure(L);
  for (Loop *Inner : L)
    Size += limitUnrolling(*Inner, SE) - Measure(*Inner);
  if (hasUnrollTransformation(&L) != TM_ForcedByUser)
    return Size;
  uint64_t Trips = SE.getSmallConstantTripCount(&L);
  uint64_t Copies =
      getOptionalIntLoopAttribute(&L, "llvm.loop.unroll.count").value_or(Trips);
  Copies = std::max<uint64_t>(Trips ? std::min(Copies, Trips) : Copies, 1);
  if (Size * Copies <= MaxSize)
    return Size * Copies;
  L.setLoopAlreadyUnrolled();
  return Size;
}

/// A wavefront waits once for all the fetches of a clause. So a short loop that
/// reads memory, and writes none, does four rounds at a time.
static void unrollReadingLoops(const LoopInfo &Nest, ScalarEvolution &SE) {
  constexpr unsigned MaxSize = 32, Rounds = 4;
  auto Fetches = [](const Instruction &I) {
    return isa<LoadInst>(I) &&
           is_contained({AMDGPUAS::GLOBAL_ADDRESS, AMDGPUAS::CONSTANT_ADDRESS},
                        getLoadStoreAddressSpace(&I));
  };
  for (Loop *L : Nest.getLoopsInPreorder()) {
    const BasicBlock &Body = *L->getHeader();
    if (L->getNumBlocks() != 1 || Body.size() > MaxSize ||
        hasUnrollTransformation(L) != TM_Unspecified ||
        none_of(Body, Fetches) ||
        any_of(Body, std::mem_fn(&Instruction::mayWriteToMemory)))
      continue;
    const SCEV *Count = SE.getBackedgeTakenCount(L);
    if (!isa<SCEVCouldNotCompute, SCEVConstant>(Count))
      addStringMetadataToLoop(L, "llvm.loop.unroll.count", Rounds);
  }
}

void Optimizer::optimize(Function &Kernel) {
  for (auto [Needs, Passes] : KernelPipeline) {
    unsigned Found = Needs == 0 ? 0 : classify(Kernel);
    if (Needs & ~Found)
      continue;
    if ((Needs & HasLoops) && !(Found & HasFewLoops))
      keepOtherLoopsRolled(FAM.getResult<LoopAnalysis>(Kernel));
    if (Passes.contains("loop-unroll"))
      for (Loop *L : FAM.getResult<LoopAnalysis>(Kernel))
        limitUnrolling(*L, FAM.getResult<ScalarEvolutionAnalysis>(Kernel));
    if (Passes.starts_with("loop-unroll"))
      unrollReadingLoops(FAM.getResult<LoopAnalysis>(Kernel),
                         FAM.getResult<ScalarEvolutionAnalysis>(Kernel));
    run(Passes, Kernel);
  }
}

void Optimizer::simplify(Function &F) {
  prepareForSROA(F);
  run("lower-expect,sroa,early-cse,simplifycfg", F);
  if (isKernel(F)) {
    describeWorkItems(F);
    FAM.clear(F, F.getName());
    optimize(F);
  } else if (!F.hasOneUse() && (classify(F) & IsTractable)) {
    run(COMBINE ",simplifycfg", F);
  }
  FAM.clear(F, F.getName());
}

void clover::optimizeKernels(ArrayRef<Function *> Kernels, TargetMachine &TM) {
  TimeTraceScope Scope("optimize kernels");
  Optimizer O(TM);
  inlineCalls(Kernels, [&](Function &F, bool) { O.simplify(F); });
}

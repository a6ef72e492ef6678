//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Many of LLVM's passes take time by the square or the cube of some measure of
/// a function. They are left out where that is far beyond what real programs
/// have, and where they would have nothing to do.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Lower/CloverDwords.h"
#include "AMDGPUClover/Utils/CloverProgram.h"
#include "CloverAdaptors.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

/// Each member is a condition of clover-if.
struct Subject {
  Function &F;
  FunctionAnalysisManager &FAM;
  const TargetMachine &TM;

  bool isOptimized() const { return TM.getOptLevel() != CodeGenOptLevel::None; }
  bool isEntry() const { return isKernel(F); }
  /// Work on it saves that on several copies.
  bool isShared() const { return !isKernel(F) && !F.hasOneUse(); }
  bool hasArrays() const {
    return any_of(F.getEntryBlock(), IsaPred<AllocaInst>);
  }
  bool hasCasts() const {
    return any_of(instructions(F), IsaPred<AddrSpaceCastInst>);
  }
  bool hasVectors() const;
  bool hasOddWidths() const { return any_of(instructions(F), involvesDwords); }
  bool hasLoops() const { return !FAM.getResult<LoopAnalysis>(F).empty(); }
  bool hasFewLoops() const;
  bool hasFewPhis() const;
  bool isTractable() const;
};

} // namespace

bool Subject::hasVectors() const {
  auto IsVector = [](const Value *V) { return V->getType()->isVectorTy(); };
  return any_of(instructions(F), [&](const Instruction &I) {
    return IsVector(&I) || any_of(I.operands(), IsVector);
  });
}

/// The analysis of a loop gathers the conditions of all before it. That time
/// must stay in proportion to the function's size.
bool Subject::hasFewLoops() const {
  uint64_t Loops = FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder().size();
  return Loops <= 32 || Loops * Loops <= 256 * F.getInstructionCount() / Loops;
}

/// A change to a phi of a loop walks the users of all.
bool Subject::hasFewPhis() const {
  constexpr unsigned MaxPhis = 300;
  return all_of(FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder(),
                [](const Loop *L) {
                  return range_size(L->getHeader()->phis()) <= MaxPhis;
                });
}

/// Queries climb the dominator tree, and compare all phis of a block.
bool Subject::isTractable() const {
  constexpr unsigned MaxDepth = 400, MaxPhis = 2000;
  const DominatorTree &Tree = FAM.getResult<DominatorTreeAnalysis>(F);
  return all_of(F, [&](const BasicBlock &Block) {
    const DomTreeNode *Node = Tree.getNode(&Block);
    return range_size(Block.phis()) <= MaxPhis &&
           (!Node || Node->getLevel() <= MaxDepth);
  });
}

namespace {
struct NamedTest {
  StringLiteral Name;
  bool (Subject::*Holds)() const;
};
} // namespace

constexpr NamedTest Tests[] = {{"arrays", &Subject::hasArrays},
                               {"casts", &Subject::hasCasts},
                               {"few-loops", &Subject::hasFewLoops},
                               {"few-phis", &Subject::hasFewPhis},
                               {"kernel", &Subject::isEntry},
                               {"loops", &Subject::hasLoops},
                               {"odd-widths", &Subject::hasOddWidths},
                               {"optimize", &Subject::isOptimized},
                               {"shared", &Subject::isShared},
                               {"tractable", &Subject::isTractable},
                               {"vectors", &Subject::hasVectors}};

Expected<SmallVector<Condition, 3>> clover::parseConditionList(StringRef List) {
  auto Names = map_range(Tests, std::mem_fn(&NamedTest::Name));
  SmallVector<Condition, 3> Conditions;
  for (StringRef Name : split(List, ';')) {
    bool IsNegated = Name.consume_front("no-");
    auto Found = find(Names, Name);
    if (Found == Names.end())
      return createStringError("no condition is called '" + Name +
                               "'; there are " + join(Names, ", "));
    Conditions.push_back({unsigned(Found - Names.begin()), IsNegated});
  }
  return Conditions;
}

PreservedAnalyses ConditionalPassAdaptor::run(Function &F,
                                              FunctionAnalysisManager &FAM) {
  const Subject Tested{F, FAM, TM};
  for (auto [Test, IsNegated] : Conditions)
    if (std::invoke(Tests[Test].Holds, Tested) == IsNegated)
      return PreservedAnalyses::all();
  return Passes.run(F, FAM);
}

PreservedAnalyses RepeatPassAdaptor::run(Module &M, ModuleAnalysisManager &AM) {
  // No built-in needs a chain of others that is nearly so long.
  constexpr unsigned MaxRounds = 16;
  auto IsMissing = [](const Function &F) {
    return needsDefinition(F) && !F.use_empty();
  };
  for (unsigned Round = 0; Round != MaxRounds; ++Round) {
    Passes.run(M, AM);
    if (none_of(M, IsMissing))
      break;
  }
  return PreservedAnalyses::none();
}

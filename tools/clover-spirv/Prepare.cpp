// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Works on the IR between Clang and the back end.

#include "Convert.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace r600::tools {

void optimize(Module &M, unsigned Level) {
  PipelineTuningOptions Tuning;
  Tuning.LoopVectorization = Tuning.LoopInterleaving = Tuning.SLPVectorization =
      false;
  LoopAnalysisManager LAM;
  FunctionAnalysisManager FAM;
  CGSCCAnalysisManager CGAM;
  ModuleAnalysisManager MAM;
  PassBuilder PB(nullptr, Tuning);
  // There is no C library to call.
  TargetLibraryInfoImpl Library(M.getTargetTriple());
  Library.disableAllFunctions();
  FAM.registerPass([&] { return TargetLibraryAnalysis(Library); });
  PB.registerModuleAnalyses(MAM);
  PB.registerCGSCCAnalyses(CGAM);
  PB.registerFunctionAnalyses(FAM);
  PB.registerLoopAnalyses(LAM);
  PB.crossRegisterProxies(LAM, FAM, CGAM, MAM);

  ModulePassManager Passes;
  static constexpr StringLiteral Pipelines[] = {
      "no-op-module", "function(mem2reg,early-cse,simplifycfg,adce),globaldce",
      "default<O2>", "default<O3>"};
  cantFail(PB.parsePassPipeline(Passes, Pipelines[Level]));
  // SPIR names no native integers, so any width would seem as good as another.
  std::string Layout = M.getDataLayoutStr();
  M.setDataLayout(Layout + "-n8:16:32:64");
  Passes.run(M, MAM);
  M.setDataLayout(Layout);
}

/// SPIR-V indexes a vector of three, where OpenCL C has a value for any other
/// dimension.
static void guardDimensions(Module &M) {
  static constexpr std::pair<StringLiteral, unsigned> Queries[] = {
      {"_Z13get_global_idj", 0},   {"_Z12get_local_idj", 0},
      {"_Z12get_group_idj", 0},    {"_Z17get_global_offsetj", 0},
      {"_Z15get_global_sizej", 1}, {"_Z14get_local_sizej", 1},
      {"_Z14get_num_groupsj", 1}};
  for (auto [Name, Otherwise] : Queries) {
    Function *Query = M.getFunction(Name);
    if (!Query)
      continue;
    for (User *U : Query->users()) {
      auto *Call = cast<CallInst>(U);
      IRBuilder<> B(Call);
      Value *Axis = Call->getArgOperand(0);
      Value *Exists = B.CreateICmpULT(Axis, B.getInt32(3));
      if (Exists == B.getTrue())
        continue;
      Call->setArgOperand(0, B.CreateSelect(Exists, Axis, B.getInt32(0)));
      Instruction *Answer = SelectInst::Create(
          Exists, Call, ConstantInt::get(Call->getType(), Otherwise), "",
          std::next(Call->getIterator()));
      Call->replaceUsesWithIf(Answer,
                              [&](Use &Of) { return Of.getUser() != Answer; });
    }
  }
}

/// Before SPIR-V 1.4, a choice between vectors needs a vector of conditions.
static void splatConditions(Function &F) {
  for (Instruction &I : instructions(F))
    if (auto *Vector = dyn_cast<FixedVectorType>(I.getType());
        Vector && isa<SelectInst>(I) &&
        !I.getOperand(0)->getType()->isVectorTy())
      I.setOperand(0, IRBuilder<>(&I).CreateVectorSplat(
                          Vector->getNumElements(), I.getOperand(0)));
}

void prepareForBackend(Module &M) {
  guardDimensions(M);
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    splatConditions(F);
    EliminateUnreachableBlocks(F);
    BasicBlock *Previous = nullptr;
    ReversePostOrderTraversal<Function *> Order(&F);
    for (BasicBlock *Block : Order) {
      // In SPIR-V, a block must come after its dominators.
      if (Previous)
        Block->moveAfter(Previous);
      Previous = Block;
      // A hint would become an OpLoopMerge, which few of these loops can have.
      Block->getTerminator()->setMetadata(LLVMContext::MD_loop, nullptr);
    }
  }
}

} // namespace r600::tools

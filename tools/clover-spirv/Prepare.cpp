// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Works on the IR between Clang and the back end.

#include "Convert.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LowerMemIntrinsics.h"

using namespace llvm;

namespace r600::tools {

/// Clang makes a kernel a call to its body, which would hide from the back end
/// what the arguments point to.
static void inlineKernelBodies(Module &M) {
  for (Function &Body : make_early_inc_range(M)) {
    if (!Body.getName().starts_with("__clang_ocl_kern_imp_") ||
        Body.isDeclaration())
      continue;
    for (User *U : to_vector(Body.users()))
      if (auto *Call = dyn_cast<CallBase>(U)) {
        InlineFunctionInfo Info;
        InlineFunction(*Call, Info, /*MergeAttributes=*/false, nullptr,
                       /*InsertLifetime=*/false);
      }
    if (Body.use_empty())
      Body.eraseFromParent();
  }
}

void optimize(Module &M, unsigned Level) {
  inlineKernelBodies(M);
  // A table for a switch would be in global memory, which OpenCL 1.2 forbids.
  for (Function &F : M)
    F.addFnAttr("no-jump-tables", "true");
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
      "no-op-module",
      "function(mem2reg,early-cse,simplifycfg,adce,mem2reg),globaldce",
      "default<O2>", "default<O3>"};
  cantFail(PB.parsePassPipeline(Passes, Pipelines[Level]));
  // SPIR names no native integers, so any width would seem as good as another.
  std::string Layout = M.getDataLayoutStr();
  M.setDataLayout(Layout + "-n8:16:32:64");
  Passes.run(M, MAM);
  M.setDataLayout(Layout);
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

/// The back end would mask the first value without giving it the last one's
/// width.
static void foldExtendedTruncations(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Narrow =
        isa<ZExtInst>(I) ? dyn_cast<TruncInst>(I.getOperand(0)) : nullptr;
    if (!Narrow)
      continue;
    IRBuilder<> B(&I);
    I.replaceAllUsesWith(B.CreateAnd(
        B.CreateZExtOrTrunc(Narrow->getOperand(0), I.getType()),
        APInt::getLowBitsSet(I.getType()->getScalarSizeInBits(),
                             Narrow->getType()->getScalarSizeInBits())));
    I.eraseFromParent();
  }
}

/// The back end would copy from a table that lacks the fill's alignment.
static void copyFromTable(MemSetInst &Fill) {
  auto *Length = dyn_cast<ConstantInt>(Fill.getLength());
  auto *Byte = dyn_cast<ConstantInt>(Fill.getValue());
  if (!Length || !Byte || Length->isZero())
    return;
  constexpr unsigned UniformConstant = 2;
  std::vector<uint8_t> Bytes(Length->getZExtValue(), Byte->getZExtValue());
  Constant *Contents = ConstantDataArray::get(Fill.getContext(), Bytes);
  auto *Table = new GlobalVariable(
      *Fill.getModule(), Contents->getType(), /*isConstant=*/true,
      GlobalValue::InternalLinkage, Contents, "fill", /*InsertBefore=*/nullptr,
      GlobalValue::NotThreadLocal, UniformConstant);
  Table->setAlignment(Fill.getDestAlign());
  IRBuilder<>(&Fill).CreateMemCpy(Fill.getDest(), Fill.getDestAlign(), Table,
                                  Fill.getDestAlign(), Length,
                                  Fill.isVolatile());
  Fill.eraseFromParent();
}

/// The back end makes each of them a copy, whose ends must not overlap and
/// have one alignment. It takes that from the destination.
static void prepareMemIntrinsics(Function &F) {
  TargetTransformInfo Costs(F.getDataLayout());
  for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
    if (auto *Fill = dyn_cast<MemSetInst>(I))
      copyFromTable(*Fill);
    else if (auto *Move = dyn_cast<MemMoveInst>(I);
             Move && expandMemMoveAsLoop(Move, Costs))
      Move->eraseFromParent();
    else if (auto *Copy = dyn_cast<MemTransferInst>(I))
      Copy->setDestAlignment(std::min(Copy->getDestAlign().valueOrOne(),
                                      Copy->getSourceAlign().valueOrOne()));
  }
}

/// The back end would widen any other integer, and its loads and stores too.
static Error checkIntegerWidths(const Module &M) {
  for (const Function &F : M)
    for (const Instruction &I : instructions(F)) {
      SmallVector<const Value *> Values(I.operand_values());
      Values.push_back(&I);
      for (const Value *V : Values) {
        auto *Integer = dyn_cast<IntegerType>(V->getType()->getScalarType());
        if (Integer &&
            !is_contained({1U, 8U, 16U, 32U, 64U}, Integer->getBitWidth()))
          return createStringError("SPIR-V has no integer of " +
                                   Twine(Integer->getBitWidth()) + " bits");
      }
    }
  return Error::success();
}

Error prepareForBackend(Module &M) {
  if (Error E = checkIntegerWidths(M))
    return E;
  // The inliner adds these, and they would take no pointer with an offset.
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (I.isLifetimeStartOrEnd())
        I.eraseFromParent();
  for (Function &F : M)
    prepareMemIntrinsics(F);
  lowerBuiltins(M);
  showPointees(M);
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    foldExtendedTruncations(F);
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
  return Error::success();
}

} // namespace r600::tools

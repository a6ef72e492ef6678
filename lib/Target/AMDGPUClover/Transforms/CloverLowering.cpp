//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Puts the lowering steps in order.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Link/CloverLink.h"
#include "CloverBuilder.h"
#include "CloverTransforms.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/ExpandReductions.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/CloverTargetParser.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Scalar/ADCE.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/InferAddressSpaces.h"
#include "llvm/Transforms/Scalar/InstSimplifyPass.h"
#include "llvm/Transforms/Scalar/LowerConstantIntrinsics.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/Scalarizer.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/FixIrreducible.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LowerSwitch.h"
#include "llvm/Transforms/Utils/UnifyFunctionExitNodes.h"
#include "llvm/Transforms/Vectorize/LoadStoreVectorizer.h"

using namespace llvm;
using namespace llvm::clover;

constexpr StringLiteral MetadataName = "clover.metadata";

namespace {

class Lowering {
public:
  Lowering(Module &M, TargetMachine &TM, bool Optimize);
  void run();

private:
  /// The steps in between keep no analysis up to date.
  template <typename... Passes> void runPasses(Function &F, Passes... Each) {
    FAM.clear(F, F.getName());
    (FAM.invalidate(F, Each.run(F, FAM)), ...);
  }
  void removeUnused();
  void inlineAll();
  void scalarize();
  void prepareKernel(Function &F, clover::Metadata &Program);
  void tune(Function &F);
  void lower();

  Module &M;
  TargetMachine &TM;
  StringRef Chip;
  bool Optimize;
  LoopAnalysisManager LAM;
  FunctionAnalysisManager FAM;
  CGSCCAnalysisManager CGAM;
  ModuleAnalysisManager MAM;
  PassBuilder PB;
};

} // namespace

Lowering::Lowering(Module &M, TargetMachine &TM, bool Optimize)
    : M(M), TM(TM), Chip(TM.getTargetCPU()), Optimize(Optimize), PB(&TM) {
  PB.registerModuleAnalyses(MAM);
  PB.registerFunctionAnalyses(FAM);
  PB.crossRegisterProxies(LAM, FAM, CGAM, MAM);
}

void Lowering::removeUnused() {
  FAM.clear();
  GlobalDCEPass().run(M, MAM);
}

static bool isConstantQuery(IntrinsicInst &I) {
  return is_contained({Intrinsic::is_constant, Intrinsic::objectsize},
                      I.getIntrinsicID());
}

void Lowering::inlineAll() {
  internalize(M);
  removeUnused();
  linkBuiltins(M, Chip);
  checkSizes(M);
  if (hadError(M))
    return;
  // Even at -O0, variables belong in registers: Mesa provides no stack.
  inlineCalls(getKernels(M), [&](Function &F, bool HasInlined) {
    if (HasInlined || !Optimize || !collect<AllocaInst>(F).empty()) {
      prepareForSROA(F);
      runPasses(F, SROAPass(SROAOptions::ModifyCFG), EarlyCSEPass(),
                SimplifyCFGPass());
    }
    if (isKernel(F) && !collect<IntrinsicInst>(F, isConstantQuery).empty())
      runPasses(F, LowerConstantIntrinsicsPass());
  });
  removeUnused();
}

static bool hasVectors(Function &F) {
  return any_of(instructions(F), [](const Instruction &I) {
    return I.getType()->isVectorTy() || any_of(I.operands(), [](const Use &U) {
             return U->getType()->isVectorTy();
           });
  });
}

/// The built-ins that stand in for an operation may have such operations too.
void Lowering::scalarize() {
  for (bool CallsBuiltins = true; CallsBuiltins && !hadError(M);) {
    inlineAll();
    for (Function *F : getKernels(M))
      lowerInstructionCalls(*F);
    if (!hadError(M))
      checkProgram(M, Chip);
    CallsBuiltins = false;
    for (Function &F : make_filter_range(
             M, [&](Function &F) { return isKernel(F) && !hadError(M); })) {
      if (!collect<AddrSpaceCastInst>(F).empty())
        runPasses(F, InferAddressSpacesPass(AMDGPUAS::FLAT_ADDRESS),
                  SROAPass(SROAOptions::ModifyCFG), EarlyCSEPass());
      if (hasVectors(F)) {
        runPasses(F, ExpandReductionsPass());
        lowerVectorCasts(F);
        runPasses(F, ScalarizerPass());
      }
      lowerWideIntegers(F);
      CallsBuiltins |= lowerArithmetic(F, hasFMA(Chip));
    }
  }
}

void Lowering::prepareKernel(Function &F, clover::Metadata &Program) {
  KernelMetadata &Kernel = Program.Kernels.emplace_back(describeKernel(F));
  lowerImages(F, Kernel);
  lowerPrintf(F, Kernel, Program.Printfs);
  expandBlockOperations(F, TM.getTargetTransformInfo(F));
  splitLongBlocks(F, MaxBlockForVectorizing);
  if (Optimize)
    runPasses(F, LoadStoreVectorizerPass());
  lowerVectorCasts(F);
  layOutLocalMemory(F, Kernel, Chip);
  // Two addresses compare only if they are made of the same ids.
  if (!Optimize) {
    describeWorkItems(F);
    runPasses(F, EarlyCSEPass());
  }
}

static std::string nameArgument(const KernelMetadata &Kernel, unsigned N) {
  return N < Kernel.SourceArgs.size() && !Kernel.SourceArgs[N].Name.empty()
             ? "'" + Kernel.SourceArgs[N].Name + "'"
             : "argument " + utostr(N);
}

/// Mesa picks a size of its own if the host gives none, whatever the kernel
/// requires. No host can want that of a kernel that shares local memory, or
/// never asks for the size.
static bool adaptsToGroupSize(Function &F) {
  auto SharesMemory = [](const Instruction &I) {
    return isa<LoadInst, StoreInst>(I) &&
           getLoadStoreAddressSpace(&I) == AMDGPUAS::LOCAL_ADDRESS;
  };
  auto ReadsSize = [](const Instruction &I) {
    const auto *Call = dyn_cast<CallInst>(&I);
    return Call &&
           getCalleeName(*Call).starts_with("llvm.r600.read.local.size");
  };
  return none_of(instructions(F), SharesMemory) &&
         any_of(instructions(F), ReadsSize);
}

/// What is only there for speed.
void Lowering::tune(Function &F) {
  removeUnreachableBlocks(F);
  flattenShortBranches(F);
  runPasses(F, LoopSimplifyPass());
  hoistReciprocals(F, FAM);
  regroupSums(F, FAM);
  runPasses(F, ADCEPass(), EarlyCSEPass());
  narrowProducts(F, isCayman(Chip));
  bypassLongDivisions(F);
}

void Lowering::lower() {
  normalizeKernels(M, FAM);
  scalarize();
  if (hadError(M))
    return;

  SmallVector<Constant *> LocalArrays;
  for (GlobalVariable &GV : M.globals())
    if (GV.getAddressSpace() == AMDGPUAS::LOCAL_ADDRESS)
      LocalArrays.push_back(&GV);
  convertUsersOfConstantsToInstructions(LocalArrays);

  clover::Metadata Program;
  SmallVector<Function *> Kernels = getKernels(M);
  for (Function *F : Kernels)
    prepareKernel(*F, Program);
  tagConstantTables(M);
  for (auto [Original, Kernel] : zip(Kernels, Program.Kernels)) {
    if (hadError(M))
      return;
    FAM.clear(*Original, Original->getName());
    std::string Reread;
    // What Mesa does not list may reread as it likes.
    if (const Argument *Buffer =
            Kernel.Needs == 0 ? removeRereads(*Original, FAM) : nullptr) {
      Kernel.Needs |= NeedsUncachedReads;
      Reread = nameArgument(Kernel, Buffer->getArgNo());
    }
    bool SuitsAnyGroup = adaptsToGroupSize(*Original);
    if (Optimize) {
      runPasses(*Original, LoopSimplifyPass());
      stepAddresses(*Original, FAM);
    }
    lowerMemory(*Original, Kernel, Chip);
    if (hadError(M))
      return;
    FAM.clear(*Original, Original->getName());
    if (isPastLimits(*Original))
      emptyKernel(*Original);
    Function &F = lowerArguments(*Original, Kernel);
    KernelNotes Notes = makeNotes(Kernel);
    Notes.Reread = Reread;
    Notes.ItemsUnderMesa = SuitsAnyGroup ? MaxWorkGroupSize : Notes.getItems();
    Notes.write(F);
    removeUnreachableBlocks(F);
    splitAggregates(F);
    foldConstants(F);
    runPasses(F, InstSimplifyPass(), EarlyCSEPass(), ADCEPass());
    if (hasVectors(F))
      runPasses(F, ScalarizerPass());
    removeUnreachableBlocks(F);
    // The lanes of a vector may have had phis of their own beside it.
    for (BasicBlock &Block : F)
      EliminateDuplicatePHINodes(&Block);
    runPasses(F, LowerSwitchPass());
    if (Optimize)
      tune(F);
    runPasses(F, UnifyFunctionExitNodesPass(), FixIrreduciblePass(),
              LoopSimplifyPass());
    splitLongBlocks(F, MaxBlockForSelection);
  }
  removeUnused();

  LLVMContext &Context = M.getContext();
  NamedMDNode &Records = *M.getOrInsertNamedMetadata(MetadataName);
  Records.addOperand(
      MDNode::get(Context, MDString::get(Context, writeMetadata(Program))));
}

void Lowering::run() {
  // Only what is lowered here may describe the code.
  if (NamedMDNode *Given = M.getNamedMetadata(MetadataName))
    Given->eraseFromParent();
  if (Error E = checkTarget(TM.getTargetTriple(), Chip))
    M.getContext().emitError(toString(std::move(E)));
  else
    lower();
  if (hadError(M))
    discardProgram(M, MAM);
}

std::optional<clover::Metadata> clover::getProgramMetadata(const Module &M) {
  const NamedMDNode *Records = M.getNamedMetadata(MetadataName);
  if (!Records)
    return std::nullopt;
  return cantFail(readMetadata(
      cast<MDString>(Records->getOperand(0)->getOperand(0))->getString()));
}

void clover::discardProgram(Module &M, ModuleAnalysisManager &AM) {
  AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager().clear();
  StripDebugInfo(M);
  M.setModuleInlineAsm("");
  for (Function &F : M) {
    F.deleteBody();
    F.setComdat(nullptr);
  }
  internalize(M);
  GlobalDCEPass().run(M, AM);
}

void clover::lowerProgram(Module &M, TargetMachine &TM, bool Optimize) {
  Lowering(M, TM, Optimize).run();
}

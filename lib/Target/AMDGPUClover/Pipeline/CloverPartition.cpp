//===----------------------------------------------------------------------===//
//
// Partition of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Spreads the kernels of a program over the cores. They travel as bitcode,
/// since a context belongs to one thread.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverProgram.h"
#include "CloverAdaptors.h"
#include "CloverPipeline.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/PrintPasses.h"
#include "llvm/Linker/Linker.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Pass.h"
#include "llvm/Support/ThreadPool.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

struct Partition {
  /// In instructions, with all inlined.
  uint64_t Size = 0;
  std::vector<std::string> Kernels;
  std::string Result;
};

/// Hands the remarks about a partition to the program's context.
struct RemarkForwarder final : DiagnosticHandler {
  explicit RemarkForwarder(LLVMContext &To) : To(To) {}
  bool handleDiagnostics(const DiagnosticInfo &Remark) override {
    To.diagnose(Remark);
    return true;
  }
  bool isAnyRemarkEnabled() const override { return true; }

  LLVMContext &To;
};

} // namespace

/// The largest comes first. A partition must be worth the journey.
static std::vector<Partition> divide(Module &M) {
  constexpr uint64_t MinSize = 1500, MaxPartitions = 16;
  SmallVector<Function *> Kernels = getKernels(M);
  if (Kernels.size() <= 1)
    return {};
  DenseMap<const Function *, uint64_t> Sizes = measureInlined(M);
  stable_sort(Kernels,
              [&](Function *A, Function *B) { return Sizes[A] > Sizes[B]; });
  uint64_t Others = 0;
  for (Function *F : Kernels)
    Others += F == Kernels[0] ? 0 : Sizes[F];
  std::vector<Partition> Partitions(std::min<uint64_t>(
      {1 + (Others / MinSize), Kernels.size(), MaxPartitions}));
  for (Function *F : Kernels) {
    Partition &Least =
        *min_element(Partitions, [](const Partition &A, const Partition &B) {
          return A.Size < B.Size;
        });
    Least.Size += Sizes[F];
    Least.Kernels.push_back(F->getName().str());
  }
  return Partitions;
}

static std::string toBitcode(const Module &M) {
  TimeTraceScope Scope("write bitcode");
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  WriteBitcodeToFile(M, OS);
  return Bytes;
}

static void optimizePartition(Partition &P, StringRef Program,
                              const TargetMachine &Like, StringRef Passes,
                              LLVMContext *RemarksTo) {
  TimeTraceScope Scope("optimize a partition");
  LLVMContext Context;
  Context.setDiscardValueNames(true);
  if (RemarksTo)
    Context.setDiagnosticHandler(std::make_unique<RemarkForwarder>(*RemarksTo));
  std::unique_ptr<TargetMachine> TM(Like.getTarget().createTargetMachine(
      Like.getTargetTriple(), Like.getTargetCPU(),
      Like.getTargetFeatureString(), Like.Options, Like.getRelocationModel(),
      Like.getCodeModel(), Like.getOptLevel()));
  std::unique_ptr<Module> M =
      cantFail(getLazyBitcodeModule({Program, ""}, Context));
  cantFail(M->materializeMetadata());
  SmallVector<Function *> Kernels;
  for (StringRef Name : P.Kernels)
    Kernels.push_back(M->getFunction(Name));
  SetVector<Function *> Reached = orderCalleesFirst(Kernels);
  for (Function &F : *M)
    if (!Reached.contains(&F))
      F.deleteBody();
  cantFail(M->materializeAll());
  runPasses(Passes, *M, *TM);

  // The program has all the rest.
  for (Function &F : *M)
    if (!isKernel(F))
      F.deleteBody();
  for (GlobalVariable &GV : M->globals())
    if (!GV.hasLocalLinkage())
      GV.setInitializer(nullptr);
  for (NamedMDNode &Node : make_early_inc_range(M->named_metadata()))
    if (Node.getName() != "llvm.dbg.cu" && &Node != M->getModuleFlagsMetadata())
      Node.eraseFromParent();
  P.Result = toBitcode(*M);
}

static void takeBack(const Partition &P, Module &M, Linker &L) {
  TimeTraceScope Scope("take back a partition");
  std::unique_ptr<Module> Done =
      cantFail(parseBitcodeFile({P.Result, ""}, M.getContext()));
  // The optimizer may have raised an alignment, to rely on it.
  for (const GlobalVariable &GV : Done->globals())
    if (GlobalVariable *Shared = M.getGlobalVariable(GV.getName());
        Shared && GV.getAlign().valueOrOne() > Shared->getAlign().valueOrOne())
      Shared->setAlignment(GV.getAlign());
  for (StringRef Name : P.Kernels)
    M.getFunction(Name)->deleteBody();
  L.linkInModule(std::move(Done));
}

/// Each partition brought a copy of the debug information's units. Assembly can
/// have only one unit's line table.
static void mergeUnits(Module &M) {
  NamedMDNode *List = M.getNamedMetadata("llvm.dbg.cu");
  if (!List)
    return;
  DebugInfoFinder Found;
  Found.processModule(M);
  MapVector<DIFile *, DICompileUnit *> Originals;
  for (DICompileUnit *Unit : Found.compile_units())
    Originals.insert({Unit->getFile(), Unit});
  for (DISubprogram *Function : Found.subprograms())
    if (DICompileUnit *Unit = Function->getUnit())
      Function->replaceUnit(Originals[Unit->getFile()]);
  List->clearOperands();
  for (DICompileUnit *Unit : make_second_range(Originals))
    List->addOperand(Unit);
}

/// Zero stands for one on each core.
static unsigned getThreadCount(const Module &M) {
  unsigned Count = 0;
  to_integer(getProgramOption(M, option::Threads).getValueAsString(), Count);
  return Count;
}

/// Dumps and timings must come in order, and from one thread.
static bool arePassesObserved() {
  return TimePassesIsEnabled || timeTraceProfilerEnabled() ||
         shouldPrintBeforeSomePass() || shouldPrintAfterSomePass() ||
         PrintChanged != ChangePrinter::None;
}

PreservedAnalyses PartitionPassAdaptor::run(Module &M,
                                            ModuleAnalysisManager &AM) {
  std::vector<Partition> Partitions = divide(M);
  if (Partitions.size() <= 1)
    return Passes.run(M, AM);
  AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager().clear();

  // The partitions name what they share.
  std::vector<std::pair<GlobalObject *, GlobalValue::LinkageTypes>> Shared;
  for (GlobalObject &GO : M.global_objects())
    if (GO.hasLocalLinkage()) {
      Shared.emplace_back(&GO, GO.getLinkage());
      GO.setLinkage(GlobalValue::ExternalLinkage);
      if (!GO.hasName())
        GO.setName("shared");
    }
  std::vector<std::string> Order;
  for (Function *F : getKernels(M))
    Order.push_back(F->getName().str());
  std::string Program = toBitcode(M);

  LLVMContext &Context = M.getContext();
  bool HasRemarks = Context.getDiagHandlerPtr()->isAnyRemarkEnabled() ||
                    Context.getLLVMRemarkStreamer();
  DefaultThreadPool Pool(hardware_concurrency(getThreadCount(M)));
  std::vector<std::shared_future<void>> Work;
  for (Partition &P : Partitions) {
    auto Run = [&] {
      optimizePartition(P, Program, TM, Text, HasRemarks ? &Context : nullptr);
    };
    Work.push_back(HasRemarks || arePassesObserved()
                       ? std::async(std::launch::deferred, Run).share()
                       : Pool.async(Run));
  }
  Linker L(M);
  for (auto [P, Done] : zip(Partitions, Work)) {
    Done.wait();
    takeBack(P, M, L);
  }
  mergeUnits(M);

  for (auto [GO, Linkage] : Shared)
    GO->setLinkage(Linkage);
  for (StringRef Name : Order)
    M.getFunctionList().splice(M.end(), M.getFunctionList(),
                               M.getFunction(Name)->getIterator());
  return PreservedAnalyses::none();
}

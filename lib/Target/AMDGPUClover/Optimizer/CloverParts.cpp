//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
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

#include "AMDGPUClover/Transforms/CloverTransforms.h"
#include "CloverOptimizer.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/Linker/Linker.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/ThreadPool.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::clover;

static cl::opt<unsigned>
    Threads("amdgpu-clover-threads", cl::value_desc("count"),
            cl::desc("Optimize on so many threads; by default on all cores"));

namespace {

struct Part {
  /// In instructions, with all inlined.
  uint64_t Size = 0;
  std::vector<std::string> Kernels;
  std::string Result;
};

/// Hands the remarks about a part to the program's context.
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

/// The largest comes first. A part must be worth the journey.
static std::vector<Part> divide(Module &M) {
  constexpr uint64_t MinSize = 1500, MaxParts = 16;
  SmallVector<Function *> Kernels = getKernels(M);
  if (Kernels.size() <= 1)
    return {};
  DenseMap<const Function *, uint64_t> Sizes = measureInlined(M);
  stable_sort(Kernels,
              [&](Function *A, Function *B) { return Sizes[A] > Sizes[B]; });
  uint64_t Others = 0;
  for (Function *F : Kernels)
    Others += F == Kernels[0] ? 0 : Sizes[F];
  std::vector<Part> Parts(
      std::min<uint64_t>({1 + (Others / MinSize), Kernels.size(), MaxParts}));
  for (Function *F : Kernels) {
    Part &Least = *min_element(
        Parts, [](const Part &A, const Part &B) { return A.Size < B.Size; });
    Least.Size += Sizes[F];
    Least.Kernels.push_back(F->getName().str());
  }
  return Parts;
}

static std::string toBitcode(const Module &M) {
  TimeTraceScope Scope("write bitcode");
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  WriteBitcodeToFile(M, OS);
  return Bytes;
}

static void transformPart(Part &P, StringRef Program, const TargetMachine &Like,
                          KernelTransform Transform, LLVMContext *RemarksTo) {
  TimeTraceScope Scope("transform a part");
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
  Transform(Kernels, *TM);

  // The program has all the rest.
  SmallPtrSet<Function *, 4> Own(from_range, Kernels);
  for (Function &F : *M)
    if (!Own.contains(&F))
      F.deleteBody();
  for (GlobalVariable &GV : M->globals())
    if (!GV.hasLocalLinkage())
      GV.setInitializer(nullptr);
  cantFail(M->materializeAll());
  for (NamedMDNode &Node : make_early_inc_range(M->named_metadata()))
    if (Node.getName() != "llvm.dbg.cu" && &Node != M->getModuleFlagsMetadata())
      Node.eraseFromParent();
  P.Result = toBitcode(*M);
}

static void takeBack(const Part &P, Module &M, Linker &L) {
  TimeTraceScope Scope("take back a part");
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

/// Each part brought a copy of the debug information's units. Assembly can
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

void clover::transformInParts(Module &M, TargetMachine &TM,
                              KernelTransform Transform) {
  std::vector<Part> Parts = divide(M);
  if (Parts.size() <= 1)
    return Transform(getKernels(M), TM);

  // The parts name what they share.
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

  // Remarks and timings come in order, and from this thread.
  LLVMContext &Context = M.getContext();
  bool HasRemarks = Context.getDiagHandlerPtr()->isAnyRemarkEnabled() ||
                    Context.getLLVMRemarkStreamer();
  DefaultThreadPool Pool(hardware_concurrency(Threads));
  std::vector<std::shared_future<void>> Work;
  for (Part &P : Parts) {
    auto Run = [&] {
      transformPart(P, Program, TM, Transform, HasRemarks ? &Context : nullptr);
    };
    Work.push_back(HasRemarks || timeTraceProfilerEnabled()
                       ? std::async(std::launch::deferred, Run).share()
                       : Pool.async(Run));
  }
  Linker L(M);
  for (auto [P, Done] : zip(Parts, Work)) {
    Done.wait();
    takeBack(P, M, L);
  }
  mergeUnits(M);

  for (auto [GO, Linkage] : Shared)
    GO->setLinkage(Linkage);
  for (StringRef Name : Order)
    M.getFunctionList().splice(M.end(), M.getFunctionList(),
                               M.getFunction(Name)->getIterator());
}

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The list of the passes, and what happens around each.
//
//===----------------------------------------------------------------------===//

#include "CloverPasses.h"
#include "AMDGPUClover/CodeGen/IR/CloverText.h"
#include "AMDGPUClover/CodeGen/IR/CloverVerifier.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;
using namespace llvm::clover;

template <void Run(Kernel &)> static Error succeed(Kernel &K) {
  Run(K);
  return Error::success();
}

static constexpr KernelPass Passes[] = {
    {"expand-halves", Stage::Selected, Stage::Selected, succeed<expandHalves>},
    {"simplify", Stage::Selected, Stage::Selected, succeed<simplify>},
    {"structurize", Stage::Selected, Stage::Structured, succeed<structurize>},
    {"remove-dead-code", Stage::Structured, Stage::Structured,
     succeed<removeDeadCode>},
    {"merge-fetches", Stage::Structured, Stage::Structured,
     succeed<mergeFetches>},
    {"constrain", Stage::Structured, Stage::Constrained, succeed<constrain>},
    {"coalesce", Stage::Constrained, Stage::Constrained, succeed<coalesce>},
    {"speculate", Stage::Constrained, Stage::Constrained, succeed<speculate>},
    {"spill", Stage::Constrained, Stage::Constrained, spill},
    {"split-pairs", Stage::Constrained, Stage::Paired, succeed<splitPairs>},
    {"schedule", Stage::Paired, Stage::Scheduled, succeed<schedule>},
    {"form-clauses", Stage::Scheduled, Stage::InClauses, succeed<formClauses>},
    {"allocate-registers", Stage::InClauses, Stage::Allocated,
     succeed<allocateRegisters>},
    {"allocate-scratch", Stage::Allocated, Stage::Placed, allocateScratch},
    {"insert-waits", Stage::Placed, Stage::Final, succeed<insertWaits>}};

ArrayRef<KernelPass> clover::getKernelPasses() { return Passes; }

Error clover::checkPassName(StringRef Name) {
  auto Names = map_range(Passes, std::mem_fn(&KernelPass::Name));
  if (is_contained(Names, Name))
    return Error::success();
  return createStringError("no pass is called '" + Name + "'; there are " +
                           join(Names, ", "));
}

Error clover::observe(const Kernel &K, StringRef Name,
                      const PassOptions &Options) {
  if (is_contained(Options.PrintAfter, Name) ||
      is_contained(Options.PrintAfter, "all")) {
    buffer_ostream OS(errs());
    printKernel(OS << "; After " << Name << '\n', K);
  }
  if (Error E = Options.Verify ? verifyKernel(K) : Error::success())
    return createStringError("wrong code after " + Name + ": " +
                             toString(std::move(E)));
  return Error::success();
}

Error clover::runPass(const KernelPass &Pass, Kernel &K,
                      const PassOptions &Options) {
  if (K.Reached != Pass.Before)
    return createStringError(Pass.Name + " takes a kernel that is " +
                             StageNames[unsigned(Pass.Before)] + ", but '" +
                             K.Name + "' is " +
                             StageNames[unsigned(K.Reached)]);
  TimeTraceScope Scope(Pass.Name, K.Name);
  if (Error E = Pass.Run(K))
    return E;
  K.Reached = Pass.After;
  return observe(K, Pass.Name, Options);
}

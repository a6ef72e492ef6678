//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Warns where a kernel needs more than Mesa's driver sets up, and about the
/// arrays that will be slow.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/CloverOperations.h"
#include "Plugin.h"

using namespace clang;
using namespace clang::clover;

static void checkMesa(Program &P, const FunctionDecl &Kernel) {
  llvm::MapVector<StringRef, SourceLocation> Needs;
  for (const ParmVarDecl *Parameter : Kernel.parameters())
    if (Parameter->getType()->isImageType() ||
        Parameter->getType()->isSamplerT())
      Needs.insert({"images", Parameter->getLocation()});
  for (const FunctionDecl *F : P.reach(Kernel)) {
    const FunctionSummary &Summary = P.summarize(*F);
    if (Summary.GlobalAtomicWithResult)
      Needs.insert({"results of global atomics",
                    Summary.GlobalAtomicWithResult->getExprLoc()});
    if (Summary.Printf)
      Needs.insert({"printf", Summary.Printf->getExprLoc()});
  }
  for (auto [Feature, Loc] : Needs)
    P.warn("mesa", Loc,
           "kernel %0 needs %1, so Mesa will not list it; the r600-clover "
           "runtime runs it")
        << &Kernel << Feature;
}

static void checkArrays(Program &P, const FunctionDecl &F) {
  using llvm::clover::MaxBytesInChannel;
  for (auto [Array, Use] : P.summarize(F).VariableIndices) {
    uint64_t Bytes = P.getSize(Array->getType());
    if (Bytes <= MaxBytesInChannel)
      continue;
    P.warn("scratch", Array->getLocation(),
           "private array %0 takes %1 bytes and goes to slow scratch memory, "
           "since registers hold one of %2; "
           "make it smaller, or unroll the loops that index it")
        << Array << Bytes << MaxBytesInChannel;
    P.note(Use->getExprLoc(), "this index is not a constant")
        << Use->getSourceRange();
  }
}

void clover::checkDriverFeatures(Program &P) {
  llvm::DenseSet<const FunctionDecl *> Seen;
  for (const FunctionDecl *Kernel : P.Kernels) {
    if (P.isWarningOn("mesa"))
      checkMesa(P, *Kernel);
    for (const FunctionDecl *F : P.reach(*Kernel))
      if (P.isWarningOn("scratch") && Seen.insert(F).second)
        checkArrays(P, *F);
  }
}

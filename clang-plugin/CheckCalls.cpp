//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Finds the calls that cannot be inlined: those in a cycle, and those to a
/// function with no definition.
//
//===----------------------------------------------------------------------===//

#include "Plugin.h"
#include "clang/AST/Attr.h"

using namespace clang;
using namespace clang::clover;

namespace {
class CallChecker {
public:
  explicit CallChecker(Program &P) : P(P) {}
  void visit(const FunctionDecl &F);

private:
  void reportCycle(const FunctionDecl &Start, const CallExpr &Call);

  Program &P;
  std::vector<const FunctionDecl *> Path;
  llvm::DenseSet<const FunctionDecl *> Seen;
};
} // namespace

void CallChecker::reportCycle(const FunctionDecl &Start, const CallExpr &Call) {
  std::string Cycle;
  for (const FunctionDecl *F :
       llvm::make_range(llvm::find(Path, &Start), Path.end()))
    Cycle += F->getNameAsString() + " -> ";
  P.error(Call.getExprLoc(), "recursion is not supported, since the GPU has no "
                             "call stack: %0; use a loop")
      << Cycle + Start.getNameAsString() << Call.getSourceRange();
}

void CallChecker::visit(const FunctionDecl &F) {
  if (!Seen.insert(&F).second)
    return;
  Path.push_back(&F);
  for (auto [Callee, Call] : P.summarize(F).Calls) {
    if (llvm::is_contained(Path, Callee))
      reportCycle(*Callee, *Call);
    else if (Callee->hasBody())
      visit(*Callee);
    // An overload or a label may well name a built-in.
    else if (P.hasSwitch("executable") && !isBuiltin(*Callee) &&
             !Callee->isDefined() && !Callee->hasAttr<AsmLabelAttr>() &&
             !Callee->hasAttr<OverloadableAttr>() && Seen.insert(Callee).second)
      P.error(Call->getExprLoc(),
              "%0 is called and never defined; define it, name its file too, "
              "or compile with -c -flto and link later")
          << Callee << Call->getSourceRange();
  }
  Path.pop_back();
}

void clover::checkCalls(Program &P) {
  CallChecker Checker(P);
  for (const FunctionDecl *Kernel : P.Kernels)
    Checker.visit(*Kernel);
}

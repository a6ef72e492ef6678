//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Warns about a barrier under a condition that plainly depends on the work-
/// item's id: directly, or through variables that were initialized with it and
/// never assigned.
//
//===----------------------------------------------------------------------===//

#include "Plugin.h"

using namespace clang;
using namespace clang::clover;

namespace {
class BarrierChecker {
public:
  BarrierChecker(Program &P, const FunctionDecl &F) : P(P) {
    findAssignments(*F.getBody());
  }
  /// \p Divergent is the innermost condition around \p S that depends on the
  /// id.
  void visit(const Stmt &S, const Expr *Divergent);

private:
  void findAssignments(const Stmt &S);
  bool dependsOnID(const Stmt &S);

  Program &P;
  /// Whether each variable that was looked at depends on the id.
  llvm::DenseMap<const Decl *, bool> Variables;
};
} // namespace

static bool callsBuiltin(const Stmt &S,
                         std::initializer_list<StringRef> Names) {
  const auto *Call = dyn_cast<CallExpr>(&S);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return Callee && Callee->getIdentifier() &&
         llvm::is_contained(Names, Callee->getName()) && isBuiltin(*Callee);
}

/// A variable that is given a new value is not followed.
void BarrierChecker::findAssignments(const Stmt &S) {
  const Expr *Target = nullptr;
  if (const auto *Binary = dyn_cast<BinaryOperator>(&S);
      Binary && Binary->getOpcode() == BO_Assign)
    Target = Binary->getLHS();
  if (const auto *Unary = dyn_cast<UnaryOperator>(&S);
      Unary && Unary->getOpcode() == UO_AddrOf)
    Target = Unary->getSubExpr();
  if (const auto *Name =
          Target ? dyn_cast<DeclRefExpr>(Target->IgnoreParens()) : nullptr)
    Variables[Name->getDecl()] = false;
  forEachLiveChild(P.Context, S,
                   [&](const Stmt &Child) { findAssignments(Child); });
}

bool BarrierChecker::dependsOnID(const Stmt &S) {
  if (callsBuiltin(S, {"get_local_id", "get_global_id"}))
    return true;
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S)) {
    const auto *V = dyn_cast<VarDecl>(Name->getDecl());
    if (V && V->getInit() && Variables.try_emplace(V, false).second &&
        dependsOnID(*V->getInit()))
      Variables[V] = true;
    return Variables.lookup(V);
  }
  // What a call or memory gives may be the same for all.
  const auto *Unary = dyn_cast<UnaryOperator>(&S);
  if (isa<CallExpr, ArraySubscriptExpr, MemberExpr>(S) ||
      (Unary && Unary->getOpcode() == UO_Deref))
    return false;
  bool Depends = false;
  forEachLiveChild(P.Context, S, [&](const Stmt &Child) {
    Depends = Depends || dependsOnID(Child);
  });
  return Depends;
}

static const Expr *getCondition(const Stmt &S) {
  if (const auto *If = dyn_cast<IfStmt>(&S))
    return If->getCond();
  if (const auto *For = dyn_cast<ForStmt>(&S))
    return For->getCond();
  if (const auto *While = dyn_cast<WhileStmt>(&S))
    return While->getCond();
  if (const auto *Do = dyn_cast<DoStmt>(&S))
    return Do->getCond();
  const auto *Switch = dyn_cast<SwitchStmt>(&S);
  return Switch ? Switch->getCond() : nullptr;
}

void BarrierChecker::visit(const Stmt &S, const Expr *Divergent) {
  if (Divergent && callsBuiltin(S, {"barrier", "work_group_barrier"})) {
    P.warn("barrier", S.getBeginLoc(),
           "all items of a work-group must reach a barrier, or none; move this "
           "one out of its condition");
    P.note(Divergent->getExprLoc(),
           "the condition depends on the work-item's id")
        << Divergent->getSourceRange();
  }
  if (const Expr *Condition = getCondition(S);
      Condition && dependsOnID(*Condition))
    Divergent = Condition;
  forEachLiveChild(P.Context, S,
                   [&](const Stmt &Child) { visit(Child, Divergent); });
}

void clover::checkBarriers(Program &P) {
  llvm::DenseSet<const FunctionDecl *> Seen;
  for (const FunctionDecl *Kernel : P.Kernels)
    for (const FunctionDecl *F : P.reach(*Kernel))
      if (P.isWarningOn("barrier") && Seen.insert(F).second &&
          llvm::any_of(make_second_range(P.summarize(*F).Calls),
                       [](const CallExpr *Call) {
                         return callsBuiltin(*Call,
                                             {"barrier", "work_group_barrier"});
                       }))
        BarrierChecker(P, *F).visit(*F->getBody(), nullptr);
}

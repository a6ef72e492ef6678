//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Sums up what each function does, and reports diagnostics.
//
//===----------------------------------------------------------------------===//

#include "Plugin.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;
using namespace clang::clover;

Program::Program(ASTContext &Context, const llvm::StringSet<> &Switches)
    : Context(Context), Switches(Switches) {
  for (const Decl *D : Context.getTranslationUnitDecl()->decls())
    if (const auto *F = dyn_cast<FunctionDecl>(D);
        F && F->hasAttr<DeviceKernelAttr>() &&
        F->doesThisDeclarationHaveABody())
      Kernels.push_back(F);
}

StringRef Program::getChip() const {
  const std::string &Chip = Context.getTargetInfo().getTargetOpts().CPU;
  return Chip.empty() ? StringRef("cypress") : Chip;
}

DiagnosticBuilder Program::report(DiagnosticIDs::Level Level,
                                  SourceLocation Loc, StringRef Format) const {
  DiagnosticsEngine &Engine = Context.getDiagnostics();
  return Engine.Report(
      Loc, Engine.getDiagnosticIDs()->getCustomDiagID(Level, Format));
}

// Clang applies neither -w nor -Werror to a plugin's diagnostics.
bool Program::isWarningOn(StringRef Name) const {
  return !Context.getDiagnostics().getIgnoreAllWarnings() &&
         !hasSwitch(("no-" + Name).str());
}

DiagnosticBuilder Program::warn(StringRef Name, SourceLocation Loc,
                                StringRef Format) const {
  return report(Context.getDiagnostics().getWarningsAsErrors()
                    ? DiagnosticIDs::Error
                    : DiagnosticIDs::Warning,
                Loc, (Format + " [-Wclover-" + Name + "]").str());
}

bool clover::isBuiltin(const FunctionDecl &F) {
  const FunctionDecl &First = *F.getFirstDecl();
  return First.isImplicit() || F.getBuiltinID() != 0 ||
         F.getName() == "printf" ||
         F.getASTContext().getSourceManager().isInSystemHeader(
             First.getLocation());
}

static bool hasLabel(const Stmt *S) {
  return S && (isa<LabelStmt, SwitchCase>(S) ||
               llvm::any_of(S->children(), hasLabel));
}

/// Returns the side of a branch that never runs, if it has one.
template <typename Branch>
static const Stmt *findDeadSide(const ASTContext &Context, const Branch &B,
                                const Stmt *Then, const Stmt *Else) {
  bool Value = false;
  if (!B.getCond()->getType()->isScalarType() ||
      !B.getCond()->EvaluateAsBooleanCondition(Value, Context))
    return nullptr;
  const Stmt *Dead = Value ? Else : Then;
  return hasLabel(Dead) ? nullptr : Dead;
}

void clover::forEachLiveChild(const ASTContext &Context, const Stmt &S,
                              llvm::function_ref<void(const Stmt &)> Visit) {
  if (isa<UnaryExprOrTypeTraitExpr>(S))
    return;
  const Stmt *Dead = nullptr;
  if (const auto *If = dyn_cast<IfStmt>(&S))
    Dead = findDeadSide(Context, *If, If->getThen(), If->getElse());
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&S))
    Dead = findDeadSide(Context, *Choice, Choice->getTrueExpr(),
                        Choice->getFalseExpr());
  for (const Stmt *Child : S.children())
    if (Child && Child != Dead)
      Visit(*Child);
}

static const VarDecl *findArray(const Expr *E) {
  E = E->IgnoreParenImpCasts();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E);
      Element && E->getType()->isArrayType())
    return findArray(Element->getBase());
  const auto *Name = dyn_cast<DeclRefExpr>(E);
  return Name && Name->getType()->isArrayType()
             ? dyn_cast<VarDecl>(Name->getDecl())
             : nullptr;
}

static bool isGlobalAtomic(const CallExpr &Call, const FunctionDecl &Callee) {
  StringRef Name = Callee.getName();
  bool IsAtomic = Name.starts_with("atomic_") || Name.starts_with("atom_");
  if (!IsAtomic || Name == "atomic_load_explicit" || Call.getNumArgs() == 0)
    return false;
  QualType Pointer = Call.getArg(0)->getType();
  return Pointer->isPointerType() &&
         Pointer->getPointeeType().getAddressSpace() == LangAS::opencl_global;
}

/// Whether \p Parent takes the value of its child \p Child.
static bool usesValue(const Stmt &Parent, const Stmt &Child,
                      bool ParentIsUsed) {
  if (const auto *Comma = dyn_cast<BinaryOperator>(&Parent);
      Comma && Comma->isCommaOp())
    return ParentIsUsed && &Child == Comma->getRHS();
  if (isa<ParenExpr, CastExpr>(Parent))
    return ParentIsUsed && !cast<Expr>(Parent).getType()->isVoidType();
  if (const auto *If = dyn_cast<IfStmt>(&Parent))
    return &Child == If->getCond();
  if (const auto *For = dyn_cast<ForStmt>(&Parent))
    return &Child == For->getCond();
  if (const auto *While = dyn_cast<WhileStmt>(&Parent))
    return &Child == While->getCond();
  if (const auto *Do = dyn_cast<DoStmt>(&Parent))
    return &Child == Do->getCond();
  // The last statement of a statement expression is its value.
  if (const auto *Block = dyn_cast<CompoundStmt>(&Parent))
    return ParentIsUsed && &Child == Block->body_back();
  return !isa<LabelStmt, SwitchCase, AttributedStmt>(Parent) &&
         !(isa<SwitchStmt>(Parent) && !isa<Expr>(Child));
}

static void addCall(FunctionSummary &Summary, const CallExpr &Call,
                    bool IsUsed) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee || !Callee->getIdentifier())
    return;
  if (const FunctionDecl *Definition = Callee->getDefinition())
    Callee = Definition;
  Summary.Calls.insert({Callee, &Call});
  if (Callee->hasBody() || !isBuiltin(*Callee))
    return;
  if (!Summary.Printf && Callee->getName() == "printf")
    Summary.Printf = &Call;
  if (!Summary.GlobalAtomicWithResult && IsUsed &&
      isGlobalAtomic(Call, *Callee))
    Summary.GlobalAtomicWithResult = &Call;
}

static void add(const ASTContext &Context, FunctionSummary &Summary,
                const Stmt &S, bool IsUsed) {
  if (const auto *Call = dyn_cast<CallExpr>(&S))
    addCall(Summary, *Call, IsUsed);
  if (const auto *Declarations = dyn_cast<DeclStmt>(&S))
    for (const Decl *D : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        Summary.Variables.push_back(Variable);
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S);
      Name && Name->getType()->isSamplerT())
    if (const auto *Sampler = dyn_cast<VarDecl>(Name->getDecl());
        Sampler && !isa<ParmVarDecl>(Sampler))
      Summary.Samplers.push_back(Sampler);
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&S))
    if (const VarDecl *Array = findArray(Element->getBase());
        Array && Array->getType().getAddressSpace() == LangAS::opencl_private &&
        !Element->getIdx()->isEvaluatable(Context))
      Summary.VariableIndices.insert({Array, Element});
  forEachLiveChild(Context, S, [&](const Stmt &Child) {
    add(Context, Summary, Child, usesValue(S, Child, IsUsed));
  });
}

const FunctionSummary &Program::summarize(const FunctionDecl &F) {
  std::unique_ptr<FunctionSummary> &Summary = Summaries[&F];
  if (!Summary) {
    Summary = std::make_unique<FunctionSummary>();
    add(Context, *Summary, *F.getBody(), /*IsUsed=*/false);
  }
  return *Summary;
}

std::vector<const FunctionDecl *> Program::reach(const FunctionDecl &Kernel) {
  llvm::SetVector<const FunctionDecl *, std::vector<const FunctionDecl *>>
      Reached;
  Reached.insert(&Kernel);
  for (size_t N = 0; N != Reached.size(); ++N)
    for (const FunctionDecl *Callee :
         make_first_range(summarize(*Reached[N]).Calls))
      if (Callee->hasBody())
        Reached.insert(Callee);
  return Reached.takeVector();
}

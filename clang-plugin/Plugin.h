//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What the parts of the plugin share.
//
//===----------------------------------------------------------------------===//

#ifndef R600_CLOVER_CLANG_PLUGIN_PLUGIN_H
#define R600_CLOVER_CLANG_PLUGIN_PLUGIN_H

#include "clang/AST/ASTContext.h"
#include "clang/AST/Decl.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"

namespace clang::clover {

/// What a function's body does by itself.
struct FunctionSummary {
  /// The first call to each function.
  llvm::MapVector<const FunctionDecl *, const CallExpr *> Calls;
  std::vector<const VarDecl *> Variables;
  /// The samplers that it names, which are not its parameters.
  std::vector<const VarDecl *> Samplers;
  /// The first subscript of each private array that is not a constant.
  llvm::MapVector<const VarDecl *, const Expr *> VariableIndices;
  const CallExpr *GlobalAtomicWithResult = nullptr;
  const CallExpr *Printf = nullptr;
};

/// The kernels of a translation unit, and the functions that they reach.
class Program {
public:
  Program(ASTContext &Context, const llvm::StringSet<> &Switches);

  ASTContext &Context;
  std::vector<const FunctionDecl *> Kernels;

  StringRef getChip() const;
  /// Whether the plugin was given this argument.
  bool hasSwitch(StringRef Name) const { return Switches.contains(Name); }
  /// \p F has a body.
  const FunctionSummary &summarize(const FunctionDecl &F);
  /// Returns \p Kernel and each function with a body that it may call.
  std::vector<const FunctionDecl *> reach(const FunctionDecl &Kernel);
  uint64_t getSize(QualType Type) const {
    return Context.getTypeSizeInChars(Type).getQuantity();
  }

  template <unsigned N>
  DiagnosticBuilder error(SourceLocation Loc, const char (&Format)[N]) const {
    return report(DiagnosticIDs::Error, Loc, Format);
  }
  template <unsigned N>
  DiagnosticBuilder note(SourceLocation Loc, const char (&Format)[N]) const {
    return report(DiagnosticIDs::Note, Loc, Format);
  }
  bool isWarningOn(StringRef Name) const;
  /// \p Name is that of the warning's switch, which must be on.
  DiagnosticBuilder warn(StringRef Name, SourceLocation Loc,
                         StringRef Format) const;

private:
  DiagnosticBuilder report(DiagnosticIDs::Level Level, SourceLocation Loc,
                           StringRef Format) const;

  const llvm::StringSet<> &Switches;
  llvm::DenseMap<const FunctionDecl *, std::unique_ptr<FunctionSummary>>
      Summaries;
};

/// Whether \p F comes from OpenCL C, and not from the user.
bool isBuiltin(const FunctionDecl &F);
bool isWriteImage(QualType Type);
/// Visits the statements that can run: not the operand of sizeof, and not the
/// dead side of a constant condition.
void forEachLiveChild(const ASTContext &Context, const Stmt &S,
                      llvm::function_ref<void(const Stmt &)> Visit);

void checkCalls(Program &P);
void checkLimits(Program &P);
void checkDriverFeatures(Program &P);
void checkBarriers(Program &P);

} // namespace clang::clover

#endif

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Registers the checks, which run before code generation, and the host header,
/// for which the driver parses the source again. The plugin links no library of
/// LLVM's, so that any Clang can load it.
//
//===----------------------------------------------------------------------===//

#include "Plugin.h"
#include "HostHeader.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/CloverTargetParser.h"

using namespace clang;
using namespace clang::clover;

constexpr llvm::StringLiteral HeaderArgument = "header=";
/// The executable that the header embeds.
constexpr llvm::StringLiteral BinaryArgument = "binary=";

static ArrayRef<std::string> getArguments(const CompilerInstance &CI) {
  const auto &All = CI.getFrontendOpts().PluginArgs;
  auto Found = All.find("clover");
  return Found == All.end() ? ArrayRef<std::string>() : ArrayRef(Found->second);
}

static StringRef getPath(const CompilerInstance &CI, StringRef Key) {
  for (StringRef Argument : reverse(getArguments(CI)))
    if (Argument.consume_front(Key))
      return Argument;
  return "";
}

namespace {

class Consumer : public ASTConsumer {
public:
  explicit Consumer(CompilerInstance &CI) : CI(CI) {
    Switches.insert(getArguments(CI).begin(), getArguments(CI).end());
  }

protected:
  CompilerInstance &CI;
  llvm::StringSet<> Switches;
};

class Checks final : public Consumer {
public:
  using Consumer::Consumer;
  void Initialize(ASTContext &Context) override;
  void HandleTranslationUnit(ASTContext &Context) override;

private:
  SourceLocation FirstDouble;
};

class Header final : public Consumer {
public:
  using Consumer::Consumer;
  void HandleTranslationUnit(ASTContext &Context) override;

private:
  llvm::Error write(Program &P);
};

template <typename T> class Action : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override {
    return std::make_unique<T>(CI);
  }
};

class ChecksAction final : public Action<Checks> {
  ActionType getActionType() override { return AddBeforeMainAction; }
  bool ParseArgs(const CompilerInstance &CI,
                 const std::vector<std::string> &Arguments) override;
};

class HeaderAction final : public Action<Header> {
  ActionType getActionType() override { return AddAfterMainAction; }
  bool ParseArgs(const CompilerInstance &CI,
                 const std::vector<std::string> &) override {
    return !getPath(CI, HeaderArgument).empty();
  }
};

} // namespace

bool ChecksAction::ParseArgs(const CompilerInstance &CI,
                             const std::vector<std::string> &Arguments) {
  DiagnosticsEngine &Engine = CI.getDiagnostics();
  for (StringRef Argument : Arguments)
    if (!(Argument.starts_with(HeaderArgument) && Argument != HeaderArgument) &&
        !Argument.starts_with(BinaryArgument) &&
        !llvm::is_contained({"executable", "no-barrier", "no-checks",
                             "no-limits", "no-mesa", "no-scratch"},
                            Argument))
      Engine.Report(Engine.getCustomDiagID(
          DiagnosticsEngine::Error,
          "the clover plugin has no argument '%0'; it takes header=FILE, "
          "no-checks, no-barrier, no-limits, no-mesa, no-scratch and "
          "executable"))
          << Argument;
  return CI.getLangOpts().OpenCL && !llvm::is_contained(Arguments, "no-checks");
}

/// Without the extension, no double gets as far as the syntax tree.
void Checks::Initialize(ASTContext &Context) {
  const llvm::clover::Chip *Target =
      llvm::clover::findChip(Program(Context, Switches).getChip());
  if (Target && Target->has(llvm::clover::Chip::Fp64))
    return;
  CI.getPreprocessor().setTokenWatcher([this](const Token &T) {
    if (FirstDouble.isValid() || !T.isOneOf(tok::kw_double, tok::identifier))
      return;
    StringRef Name = T.getIdentifierInfo()->getName();
    if (Name.consume_front("double") &&
        llvm::is_contained({"", "2", "3", "4", "8", "16"}, Name) &&
        !CI.getSourceManager().isInSystemHeader(T.getLocation()))
      FirstDouble = T.getLocation();
  });
}

void Checks::HandleTranslationUnit(ASTContext &Context) {
  Program P(Context, Switches);
  if (!CI.getDiagnostics().hasErrorOccurred())
    for (auto Check :
         {checkCalls, checkLimits, checkDriverFeatures, checkBarriers})
      Check(P);
  else if (FirstDouble.isValid())
    P.error(FirstDouble, "%0 has no double precision; use float, or compile "
                         "for cypress, hemlock, cayman or aruba")
        << P.getChip();
}

static StringRef getMainFile(const CompilerInstance &CI) {
  const SourceManager &Files = CI.getSourceManager();
  return Files.getFileEntryRefForID(Files.getMainFileID())
      ->getNameAsRequested();
}

llvm::Error Header::write(Program &P) {
  StringRef BinaryPath = getPath(CI, BinaryArgument);
  auto Binary = llvm::MemoryBuffer::getFile(BinaryPath);
  if (!Binary || (*Binary)->getBufferSize() == 0)
    return llvm::createStringError("cannot read the binary back from '" +
                                   BinaryPath + "'");
  StringRef Path = getPath(CI, HeaderArgument);
  // Each input of this process has a consumer of its own.
  static HostHeader Whole(llvm::sys::path::filename(Path).split('.').first,
                          (*Binary)->getBuffer());
  Whole.add(P);
  if (getMainFile(CI) != CI.getFrontendOpts().Inputs.back().getFile())
    return llvm::Error::success();
  return llvm::writeToOutput(Path, [&](raw_ostream &OS) {
    OS << Whole.getText();
    return llvm::Error::success();
  });
}

void Header::HandleTranslationUnit(ASTContext &Context) {
  if (CI.getDiagnostics().hasErrorOccurred())
    return;
  Program P(Context, Switches);
  if (llvm::Error E = write(P))
    P.error({}, "cannot write the host header: %0") << toString(std::move(E));
}

static FrontendPluginRegistry::Add<ChecksAction>
    RegisterChecks("clover", "check kernels against the limits of r600-clover");
static FrontendPluginRegistry::Add<HeaderAction>
    RegisterHeader("clover.header", "write a host header");

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Macros and built-ins differ between chips, so each has a run of the driver.
//
//===----------------------------------------------------------------------===//

#include "CloverPackager.h"
#include "CloverLinker.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/InputInfo.h"
#include "clang/Driver/ToolChain.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"

using namespace clang;
using namespace clang::driver;
using namespace llvm::opt;

StringRef tools::clover::getHeaderPath(const Arg &A) {
  StringRef Value =
      A.getOption().matches(options::OPT_fplugin_arg) ? A.getValue() : "";
  return Value.consume_front("clover-header=") ? Value : "";
}

static bool dependsOn(const Action &A, const Arg &Input) {
  if (const auto *Leaf = dyn_cast<InputAction>(&A))
    return &Leaf->getInputArg() == &Input;
  return any_of(A.inputs(),
                [&](const Action *Next) { return dependsOn(*Next, Input); });
}

/// Files and messages beside the output are the first chip's alone.
static bool isForFirstChip(const Arg &A) {
  const Option &O = A.getOption();
  if (!tools::clover::getHeaderPath(A).empty())
    return true;
  return any_of(ArrayRef{options::OPT_o, options::OPT_mcpu_EQ,
                         options::OPT_M_Group, options::OPT_R_Group,
                         options::OPT_save_temps_EQ, options::OPT_config,
                         options::OPT_ftime_trace, options::OPT_ftime_trace_EQ,
                         options::OPT__serialize_diags},
                [&](options::ID ID) { return O.matches(ID); });
}

/// Returns the user's command line, less what does not concern \p JA.
static ArgStringList getSharedArgs(const Compilation &C, const JobAction &JA) {
  const ArgList &Args = C.getArgs();
  ArgStringList Shared = {
      Args.MakeArgString("--target=" +
                         C.getDefaultToolChain().getTripleString()),
      "-w", "-Qunused-arguments"};
  for (const Arg *A : Args) {
    if (!A->getOption().matches(options::OPT_INPUT)) {
      if (!isForFirstChip(*A))
        A->render(Args, Shared);
      continue;
    }
    if (!dependsOn(JA, *A))
      continue;
    StringRef Path = A->getValue();
    if (Path == "-")
      C.getDriver().Diag(C.getDriver().getDiags().getCustomDiagID(
          DiagnosticsEngine::Error,
          "standard input can be compiled for only one chip"));
    Shared.push_back(
        Args.MakeArgString((Path.starts_with('-') ? "./" : "") + Path));
  }
  return Shared;
}

void tools::clover::Packager::addJobsForChips(Compilation &C,
                                              const JobAction &JA,
                                              const InputInfo &Output,
                                              const InputInfoList &Inputs,
                                              const ArgList &Args) const {
  const Driver &D = C.getDriver();
  const ArgStringList Shared = getSharedArgs(C, JA);
  ArgStringList JoinArgs = {
      Args.MakeArgString("--join=" + llvm::join(Chips, ",")), "-o",
      Output.getFilename(), "--"};
  for (StringRef Chip : Chips) {
    const char *Path =
        C.addTempFile(Args.MakeArgString(D.GetTemporaryPath(Chip, "clover")));
    JoinArgs.push_back(Path);
    InputInfo ForChip(Output.getType(), Path, Output.getBaseInput());
    if (Chip == Chips.front()) {
      First.ConstructJob(C, JA, ForChip, Inputs, Args, nullptr);
      continue;
    }
    ArgStringList ChipArgs = Shared;
    ChipArgs.append({Args.MakeArgString("-mcpu=" + Chip), "-o", Path});
    C.addCommand(std::make_unique<Command>(
        JA, *this, ResponseFileSupport::AtFileUTF8(), D.getClangProgramPath(),
        ChipArgs, Inputs, ForChip));
  }
  C.addCommand(
      std::make_unique<Command>(JA, *this, ResponseFileSupport::AtFileUTF8(),
                                getLinkerPath(C), JoinArgs, Inputs, Output));
}

/// The plugin takes the kernels' types from the source.
void tools::clover::Packager::addHeaderJob(Compilation &C, const JobAction &JA,
                                           const InputInfo &Executable) const {
  const ArgList &Args = C.getArgs();
  ArgStringList HeaderArgs = getSharedArgs(C, JA);
  HeaderArgs.append(
      {"-fsyntax-only", Args.MakeArgString("-mcpu=" + Chips.front())});
  for (const std::string &Argument :
       {"header=" + Header.str(),
        "binary=" + std::string(Executable.getFilename())})
    HeaderArgs.append({"-Xclang", "-plugin-arg-clover", "-Xclang",
                       Args.MakeArgString(Argument)});
  C.addCommand(std::make_unique<Command>(
      JA, *this, ResponseFileSupport::AtFileUTF8(),
      C.getDriver().getClangProgramPath(), HeaderArgs, Executable));
}

void tools::clover::Packager::ConstructJob(Compilation &C, const JobAction &JA,
                                           const InputInfo &Output,
                                           const InputInfoList &Inputs,
                                           const ArgList &Args,
                                           const char *LinkingOutput) const {
  bool IsExecutable = Output.getType() == types::TY_Image ||
                      Output.getType() == types::TY_Object;
  if (IsExecutable && Chips.size() > 1)
    addJobsForChips(C, JA, Output, Inputs, Args);
  else
    First.ConstructJob(C, JA, Output, Inputs, Args, LinkingOutput);
  if (IsExecutable && !Header.empty())
    addHeaderJob(C, JA, Output);
}

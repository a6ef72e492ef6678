//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Builds the command lines for a list of chips.
//
//===----------------------------------------------------------------------===//

#include "CloverFamily.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/InputInfo.h"
#include "clang/Driver/ToolChain.h"
#include "clang/Options/Options.h"
#include "llvm/Option/ArgList.h"

using namespace clang;
using namespace clang::driver;
using namespace llvm::opt;

static bool dependsOn(const Action &A, const Arg &Input) {
  if (const auto *Leaf = dyn_cast<InputAction>(&A))
    return &Leaf->getInputArg() == &Input;
  return any_of(A.inputs(),
                [&](const Action *Next) { return dependsOn(*Next, Input); });
}

/// Files and messages beside the output are the first chip's alone.
static bool isForFirstChip(const Arg &A) {
  const Option &O = A.getOption();
  if (O.matches(options::OPT_fplugin_arg))
    return StringRef(A.getValue()).starts_with("clover-header=");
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

void tools::clover::FamilyTool::ConstructJob(Compilation &C,
                                             const JobAction &JA,
                                             const InputInfo &Output,
                                             const InputInfoList &Inputs,
                                             const ArgList &Args,
                                             const char *LinkingOutput) const {
  if (Output.getType() != types::TY_Image &&
      Output.getType() != types::TY_Object)
    return First.ConstructJob(C, JA, Output, Inputs, Args, LinkingOutput);

  const Driver &D = C.getDriver();
  DerivedArgList FirstArgs(C.getInputArgs());
  for (Arg *A : Args)
    FirstArgs.append(A);
  auto AddMember = [&](StringRef Chip, StringRef Path) {
    FirstArgs.AddSeparateArg(
        nullptr, D.getOpts().getOption(options::OPT_mllvm),
        Args.MakeArgString("-amdgpu-clover-member=" + Chip + "=" + Path));
  };
  AddMember(Chips.front(), "");

  const ArgStringList Shared = getSharedArgs(C, JA);
  for (StringRef Chip : Chips.drop_front()) {
    const char *Path =
        C.addTempFile(Args.MakeArgString(D.GetTemporaryPath(Chip, "clover")));
    ArgStringList ChipArgs = Shared;
    ChipArgs.append({Args.MakeArgString("-mcpu=" + Chip), "-o", Path});
    C.addCommand(std::make_unique<Command>(
        JA, *this, ResponseFileSupport::AtFileUTF8(), D.getClangProgramPath(),
        ChipArgs, Inputs, InputInfo(Output.getType(), Path, Path)));
    AddMember(Chip, Path);
  }
  First.ConstructJob(C, JA, Output, Inputs, FirstArgs, LinkingOutput);
}

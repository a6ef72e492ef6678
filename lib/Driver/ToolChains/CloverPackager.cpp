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

/// Returns the user's options, less those that are not to take effect twice.
static ArgStringList getSharedOptions(const Compilation &C) {
  const ArgList &Args = C.getArgs();
  ArgStringList Shared = {
      Args.MakeArgString("--target=" +
                         C.getDefaultToolChain().getTripleString()),
      "-w", "-Qunused-arguments"};
  for (const Arg *A : Args)
    if (!A->getOption().matches(options::OPT_INPUT) &&
        !A->getOption().matches(options::OPT_x) && !isForFirstChip(*A))
      A->render(Args, Shared);
  return Shared;
}

namespace {

struct Input {
  types::ID Type;
  const char *Path;
};

/// Compiles for a chip that may be left out.
class OptionalCommand final : public Command {
public:
  explicit OptionalCommand(const Command &Plain) : Command(Plain) {}

  int Execute(ArrayRef<std::optional<StringRef>>, std::string *Message,
              bool *Failed) const override {
    int Status = Command::Execute({std::nullopt, std::nullopt, StringRef()},
                                  Message, Failed);
    // Anything but an error in the program is to be seen.
    return Status == 1 ? 0 : Status;
  }
};

} // namespace

static void collectInputs(const Compilation &C, const Action &A,
                          SmallVectorImpl<Input> &Found) {
  for (const Action *Next : A.inputs())
    collectInputs(C, *Next, Found);
  const auto *Leaf = dyn_cast<InputAction>(&A);
  if (!Leaf || !Leaf->getInputArg().getOption().matches(options::OPT_INPUT))
    return;
  StringRef Path = Leaf->getInputArg().getValue();
  if (Path == "-")
    C.getDriver().Diag(C.getDriver().getDiags().getCustomDiagID(
        DiagnosticsEngine::Error, "standard input can be compiled for only one "
                                  "chip, and with no header"));
  bool LooksLikeOption = Path.starts_with('-') || Path.starts_with('@');
  Found.push_back({Leaf->getType(), C.getArgs().MakeArgString(
                                        (LooksLikeOption ? "./" : "") + Path)});
}

static void addInput(ArgStringList &Args, Input File) {
  bool HasName = types::canTypeBeUserSpecified(File.Type);
  Args.append(
      {"-x", HasName ? types::getTypeName(File.Type) : "none", File.Path});
}

void tools::clover::Packager::addJobsForChips(Compilation &C,
                                              const JobAction &JA,
                                              const InputInfo &Output,
                                              const InputInfoList &Inputs,
                                              const ArgList &Args) const {
  const Driver &D = C.getDriver();
  ArgStringList Shared = getSharedOptions(C);
  SmallVector<Input> Files;
  collectInputs(C, JA, Files);
  for (Input File : Files)
    addInput(Shared, File);
  ArgStringList JoinArgs = {
      Args.MakeArgString("--join=" + llvm::join(Chips, ",")), "-o",
      Output.getFilename(), MaySkip ? "--skip-missing" : "--skip-missing=0",
      "--"};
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
    Command Compile(JA, *this, ResponseFileSupport::AtFileUTF8(),
                    D.getClangProgramPath(), ChipArgs, Inputs, ForChip);
    C.addCommand(MaySkip ? std::make_unique<OptionalCommand>(Compile)
                         : std::make_unique<Command>(Compile));
  }
  C.addCommand(
      std::make_unique<Command>(JA, *this, ResponseFileSupport::AtFileUTF8(),
                                getLinkerPath(C), JoinArgs, Inputs, Output));
}

/// The plugin takes the kernels' types from the sources, all in one process.
/// Last it reads what the executable itself says, for the kernels that are
/// left.
void tools::clover::Packager::addHeaderJob(Compilation &C, const JobAction &JA,
                                           const InputInfo &Executable) const {
  const ArgList &Args = C.getArgs();
  Input Rest{types::TY_CL,
             C.addTempFile(Args.MakeArgString(
                 C.getDriver().GetTemporaryPath("kernels", "cl")))};
  ArgStringList LinkArgs = {"--emit=declarations", "-o", Rest.Path, "--",
                            Executable.getFilename()};
  C.addCommand(std::make_unique<Command>(JA, *this, ResponseFileSupport::None(),
                                         getLinkerPath(C), LinkArgs,
                                         Executable));

  ArgStringList HeaderArgs = getSharedOptions(C);
  SmallVector<Input> Files;
  collectInputs(C, JA, Files);
  for (Input File : Files)
    if (types::isOpenCL(File.Type)) {
      HeaderArgs.append({"-Xclang", File.Path});
      Rest.Type = File.Type;
    }
  addInput(HeaderArgs, Rest);
  HeaderArgs.append({"-fsyntax-only", "-fplugin-arg-clover-no-checks",
                     Args.MakeArgString("-mcpu=" + Chips.front())});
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

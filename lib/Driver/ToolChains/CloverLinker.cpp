//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Builds the command lines of a link.
//
//===----------------------------------------------------------------------===//

#include "CloverLinker.h"
#include "Clover.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/DriverDiagnostic.h"
#include "clang/Driver/InputInfo.h"
#include "clang/Options/Options.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace clang::driver;
using namespace llvm::opt;

bool tools::clover::wantsLTO(const ArgList &Args) {
  return Args.hasFlag(options::OPT_flto_EQ, options::OPT_fno_lto, false);
}

const char *tools::clover::getLinkerPath(const Compilation &C) {
  SmallString<128> Path(C.getDriver().Dir);
  llvm::sys::path::append(Path, "clover-link");
  return C.getArgs().MakeArgString(Path);
}

static const char *getAction(types::ID Output) {
  switch (Output) {
  case types::TY_Nothing:
    return "-emit-llvm-only";
  case types::TY_PP_Asm:
    return "-S";
  case types::TY_LLVM_IR:
  case types::TY_LTO_IR:
    return "-emit-llvm";
  case types::TY_LLVM_BC:
  case types::TY_LTO_BC:
    return "-emit-llvm-bc";
  default:
    return "-emit-obj";
  }
}

/// Compiles the linked IR in \p Path.
static ArgStringList getCC1Args(const toolchains::CloverToolChain &TC,
                                const ArgList &Args, const char *Path,
                                const InputInfo &Output) {
  ArgStringList CC1Args = {
      "-cc1", "-triple", Args.MakeArgString(TC.getTripleString()),
      "-target-cpu", Args.MakeArgString(TC.getChip().Name),
      getAction(Output.getType()), "-disable-free", "-Wno-override-module",
      // As for OpenCL source.
      Args.hasArg(options::OPT_cl_opt_disable) ? "-O0" : "-O2"};
  Args.AddLastArg(CC1Args, options::OPT_O_Group);
  Args.addAllArgs(CC1Args, {options::OPT_w, options::OPT_W_Group,
                            options::OPT_R_Group, options::OPT_mllvm});
  TC.addABI(CC1Args);
  if (Output.isFilename())
    CC1Args.append({"-o", Output.getFilename()});
  CC1Args.append({"-x", "ir", Path});
  return CC1Args;
}

namespace {
/// The driver compiles in its own process only if it has one command, and to
/// start another Clang takes as long as a small kernel does.
class LinkAndCompile final : public CC1Command {
public:
  using CC1Command::CC1Command;

  void Print(raw_ostream &OS, const char *Terminator, bool Quote,
             CrashReportInfo *Crash) const override {
    Link->Print(OS, Terminator, Quote, Crash);
    CC1Command::Print(OS, Terminator, Quote, Crash);
  }
  int Execute(ArrayRef<std::optional<StringRef>> Redirects,
              std::string *Message, bool *Failed) const override {
    int Status = Link->Execute(Redirects, Message, Failed);
    return Status != 0 ? Status
                       : CC1Command::Execute(Redirects, Message, Failed);
  }

  std::unique_ptr<Command> Link;
};
} // namespace

void tools::clover::Linker::ConstructJob(Compilation &C, const JobAction &JA,
                                         const InputInfo &Output,
                                         const InputInfoList &Inputs,
                                         const ArgList &Args,
                                         const char *) const {
  const auto &TC =
      static_cast<const toolchains::CloverToolChain &>(getToolChain());
  const Driver &D = TC.getDriver();
  for (options::ID Group :
       {options::OPT_opencl_Group, options::OPT_g_Group, options::OPT_O_Group,
        options::OPT_W_Group, options::OPT_R_Group, options::OPT_w,
        options::OPT_mllvm})
    Args.ClaimAllArgs(Group);

  StringRef Product = "bitcode";
  if (Args.hasArg(options::OPT_r))
    Product = "library";
  else if (wantsLTO(Args) && Output.getType() == types::TY_Object)
    Product = "object";
  ArgStringList LinkArgs = {
      Args.MakeArgString("--builtins=" + TC.getBuiltins(Args))};
  if (std::optional<StringRef> Layout = TC.getLayout())
    LinkArgs.push_back(Args.MakeArgString("--layout=" + *Layout));
  for (const std::string &Attribute : TC.getAttributes(/*HasPlugin=*/false))
    LinkArgs.push_back(Args.MakeArgString("--attribute=" + Attribute));
  ArgStringList Files;
  for (const InputInfo &Input : Inputs)
    if (Input.isFilename())
      Files.push_back(Input.getFilename());
  // With -c they are not among the inputs, but SPIR-V is read all the same.
  for (const Arg *A : Args) {
    if (!A->getOption().hasFlag(options::LinkerInput))
      continue;
    for (const char *Value : A->getValues()) {
      if (StringRef(Value).starts_with("--spec-constant="))
        LinkArgs.push_back(Value);
      else if (StringRef(Value) == "--list-spec-constants")
        Product = "constants";
      else
        D.Diag(diag::err_drv_unsupported_opt_for_target)
            << A->getAsString(Args) << TC.getTripleString();
    }
  }

  bool IsLastStep = Product != "bitcode" && Output.isFilename();
  const char *Linked = IsLastStep ? Output.getFilename()
                                  : C.addTempFile(Args.MakeArgString(
                                        D.GetTemporaryPath("linked", "bc")));
  LinkArgs.append(
      {Args.MakeArgString("--emit=" + Product), "-o", Linked, "--"});
  LinkArgs.append(Files);
  auto Link =
      std::make_unique<Command>(JA, *this, ResponseFileSupport::None(),
                                getLinkerPath(C), LinkArgs, Inputs, Output);
  if (Product != "bitcode")
    return C.addCommand(std::move(Link));
  auto Both = std::make_unique<LinkAndCompile>(
      JA, *this, ResponseFileSupport::None(), D.getClangProgramPath(),
      getCC1Args(TC, Args, Linked, Output), Inputs, Output);
  Both->Link = std::move(Link);
  Both->InProcess = D.CC1Main && !D.CCGenDiagnostics;
  C.addCommand(std::move(Both));
}

//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Builds the command line of a link.
//
//===----------------------------------------------------------------------===//

#include "CloverLinker.h"
#include "Clover.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/DriverDiagnostic.h"
#include "clang/Driver/InputInfo.h"
#include "clang/Options/Options.h"
#include "llvm/Option/ArgList.h"

using namespace clang;
using namespace clang::driver;
using namespace llvm::opt;

bool tools::clover::wantsLTO(const ArgList &Args) {
  return Args.hasFlag(options::OPT_flto_EQ, options::OPT_fno_lto, false);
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

void tools::clover::Linker::ConstructJob(Compilation &C, const JobAction &JA,
                                         const InputInfo &Output,
                                         const InputInfoList &Inputs,
                                         const ArgList &Args,
                                         const char *) const {
  const auto &TC =
      static_cast<const toolchains::CloverToolChain &>(getToolChain());
  const Driver &D = TC.getDriver();
  ArgStringList CC1Args = {
      "-cc1", "-triple", Args.MakeArgString(TC.getTripleString()),
      "-target-cpu", Args.MakeArgString(TC.getChip()),
      getAction(Output.getType()), "-disable-free", "-Wno-override-module",
      // As for OpenCL source.
      Args.hasArg(options::OPT_cl_opt_disable) ? "-O0" : "-O2"};
  Args.AddLastArg(CC1Args, options::OPT_O_Group);
  Args.addAllArgs(CC1Args, {options::OPT_w, options::OPT_W_Group,
                            options::OPT_R_Group, options::OPT_mllvm});
  Args.ClaimAllArgs(options::OPT_opencl_Group);
  Args.ClaimAllArgs(options::OPT_g_Group);

  StringRef Kind = "executable";
  if (Args.hasArg(options::OPT_r))
    Kind = "library";
  else if (wantsLTO(Args) && Output.getType() == types::TY_Object)
    Kind = "object";
  auto Add = [&](const Twine &Option) {
    CC1Args.append({"-mllvm", Args.MakeArgString("-amdgpu-clover-" + Option)});
  };
  for (const InputInfo &Input : Inputs) {
    if (Input.isFilename()) {
      Add(Twine("input=") + Input.getFilename());
      continue;
    }
    for (StringRef Value : Input.getInputArg().getValues()) {
      if (Value.starts_with("--spec-constant="))
        Add(Value.drop_front(2));
      else if (Value == "--list-spec-constants")
        Kind = "constants";
      else
        D.Diag(diag::err_drv_unsupported_opt_for_target)
            << Input.getInputArg().getAsString(Args) << TC.getTripleString();
    }
  }
  TC.addBackendOptions(Args, CC1Args, Kind, /*HasPlugin=*/false);
  if (Output.isFilename())
    CC1Args.append({"-o", Output.getFilename()});
  CC1Args.append({"-x", "ir", "/dev/null"});

  if (D.CC1Main && !D.CCGenDiagnostics)
    C.addCommand(std::make_unique<CC1Command>(
        JA, *this, ResponseFileSupport::AtFileUTF8(), D.getClangProgramPath(),
        CC1Args, Inputs, Output));
  else
    C.addCommand(std::make_unique<Command>(
        JA, *this, ResponseFileSupport::AtFileUTF8(), D.getClangProgramPath(),
        CC1Args, Inputs, Output));
}

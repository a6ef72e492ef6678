//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Gives r600-clover the defaults that make a plain command line yield a
/// loadable executable.
//
//===----------------------------------------------------------------------===//

#include "Clover.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/DriverDiagnostic.h"
#include "clang/Driver/Options.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/CloverTargetParser.h"

using namespace clang;
using namespace clang::driver;
using namespace clang::driver::toolchains;
using namespace llvm::opt;

static void reportError(const Driver &D, const llvm::Twine &Message) {
  D.Diag(D.getDiags().getCustomDiagID(DiagnosticsEngine::Error, "%0"))
      << Message.str();
}

CloverToolChain::CloverToolChain(const Driver &D, const llvm::Triple &Triple,
                                 const ArgList &Args)
    : ToolChain(D, Triple, Args),
      Chip(Args.getLastArgValue(options::OPT_mcpu_EQ,
                                llvm::clover::DefaultChip)) {
  if (llvm::Error E = llvm::clover::checkTarget(Triple, Chip))
    reportError(D, toString(std::move(E)));
  if (const Arg *A = Args.getLastArg(options::OPT_gsplit_dwarf,
                                     options::OPT_gsplit_dwarf_EQ))
    D.Diag(diag::err_drv_unsupported_opt_for_target)
        << A->getAsString(Args) << Triple.str();
}

Action *CloverToolChain::buildLinkAction(Compilation &C,
                                         const ActionList &Inputs) {
  if (Inputs.size() == 1 && isa<AssembleJobAction>(Inputs.front()))
    return C.MakeAction<AssembleJobAction>(Inputs.front()->getInputs().front(),
                                           types::TY_Image);
  reportError(C.getDriver(),
              "r600-clover makes an executable from one source file");
  return Inputs.front();
}

DerivedArgList *CloverToolChain::TranslateArgs(const DerivedArgList &Args,
                                               StringRef,
                                               Action::OffloadKind) const {
  // The defaults go first, so that the user's options override them.
  const OptTable &Opts = getDriver().getOpts();
  auto *Translated = new DerivedArgList(Args.getBaseArgs());
  auto AddDefault = [&](Arg *A) {
    A->claim();
    Translated->append(A);
  };
  AddDefault(Translated->MakeJoinedArg(
      nullptr, Opts.getOption(options::OPT_mcpu_EQ), Chip));
  // Each lane of a wavefront is scalar.
  for (options::ID Flag :
       {options::OPT_fno_vectorize, options::OPT_fno_slp_vectorize})
    AddDefault(Translated->MakeFlagArg(nullptr, Opts.getOption(Flag)));

  // All code must stay in .text.
  for (Arg *A : Args)
    if (A->getOption().matches(options::OPT_ffunction_sections) ||
        A->getOption().matches(options::OPT_fdata_sections))
      A->claim();
    else
      Translated->append(A);
  return Translated;
}

std::string CloverToolChain::getBuiltinsPath() const {
  SmallString<128> Path(getDriver().ResourceDir);
  llvm::sys::path::append(Path, "lib", "r600-clover",
                          llvm::clover::hasFMA(Chip) ? "builtins-cypress.a"
                                                     : "builtins-cedar.a");
  return std::string(Path);
}

void CloverToolChain::addClangTargetOptions(const ArgList &DriverArgs,
                                            ArgStringList &CC1Args,
                                            Action::OffloadKind) const {
  CC1Args.append({// It would add a variable that only HSA reads.
                  "-mcode-object-version=none",
                  // The metadata section has the arguments' names.
                  "-cl-kernel-arg-info",
                  // The host's headers mean nothing to a kernel.
                  "-nostdsysteminc",
                  // The device defines this one, not the language.
                  "-D__OPENCL_VERSION__=300"});

  if (!DriverArgs.hasArg(options::OPT_nostdlib, options::OPT_nogpulib))
    CC1Args.append(
        {"-mllvm", DriverArgs.MakeArgString("-amdgpu-clover-builtins=" +
                                            getBuiltinsPath())});
}

llvm::DenormalMode CloverToolChain::getDefaultDenormalModeForType(
    const ArgList &, const JobAction &,
    const llvm::fltSemantics *FPType) const {
  return FPType == &llvm::APFloat::IEEEsingle()
             ? llvm::DenormalMode::getPreserveSign()
             : llvm::DenormalMode::getIEEE();
}

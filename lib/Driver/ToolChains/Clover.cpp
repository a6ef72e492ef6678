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

/// Returns NAME for -Wclover-NAME and -Wno-clover-NAME.
static StringRef getOwnWarning(const Arg &A) {
  StringRef Name = A.getOption().matches(options::OPT_W_Joined) ? A.getValue() : "";
  Name.consume_front("no-");
  return Name.consume_front("clover-") && llvm::is_contained({"barrier", "mesa", "scratch"}, Name) ? Name : "";
}

bool CloverToolChain::isWarningOn(StringRef Name) const {
  for (const Arg *A : UserArgs.filtered_reverse(options::OPT_W_Joined))
    if (getOwnWarning(*A) == Name)
      return !StringRef(A->getValue()).starts_with("no-");
  return true;
}

CloverToolChain::CloverToolChain(const Driver &D, const llvm::Triple &Triple,
                                 const ArgList &Args)
    : ToolChain(D, Triple, Args), UserArgs(Args),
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

  // All code must stay in .text, and Clang does not know our warnings.
  for (Arg *A : Args)
    if (A->getOption().matches(options::OPT_ffunction_sections) ||
        A->getOption().matches(options::OPT_fdata_sections) || !getOwnWarning(*A).empty())
      A->claim();
    else
      Translated->append(A);
  return Translated;
}

std::string CloverToolChain::getBuiltinsPath() const {
  SmallString<128> Path(getDriver().ResourceDir);
  llvm::sys::path::append(Path, llvm::clover::getBuiltinsFile(Chip));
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

  CC1Args.append({"-D__IMAGE_SUPPORT__=1",
                  "-cl-ext=+__opencl_c_images,+__opencl_c_3d_image_writes,+cl_khr_3d_image_writes"});
  if (llvm::clover::hasFMA(Chip))
    CC1Args.push_back("-cl-ext=+cl_khr_fp64,+__opencl_c_fp64");

  auto AddBackendOption = [&](const Twine &Option) {
    CC1Args.append({"-mllvm", DriverArgs.MakeArgString("-amdgpu-clover-" + Option)});
  };
  bool HasBuiltins = !DriverArgs.hasArg(options::OPT_nostdlib, options::OPT_nogpulib);
  AddBackendOption("builtins=" + (HasBuiltins ? getBuiltinsPath() : ""));
  if (HasBuiltins)
    AddBackendOption("whole-program");
  if (!isWarningOn("mesa"))
    AddBackendOption("warn-mesa=false");
}

llvm::DenormalMode CloverToolChain::getDefaultDenormalModeForType(
    const ArgList &, const JobAction &,
    const llvm::fltSemantics *FPType) const {
  return FPType == &llvm::APFloat::IEEEsingle()
             ? llvm::DenormalMode::getPreserveSign()
             : llvm::DenormalMode::getIEEE();
}

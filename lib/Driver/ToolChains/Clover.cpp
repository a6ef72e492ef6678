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
#include "CloverLinker.h"
#include "CloverPackager.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/DriverDiagnostic.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;
using namespace clang::driver;
using namespace clang::driver::toolchains;
using namespace llvm::opt;

static void reportError(const Driver &D, const llvm::Twine &Message) {
  D.Diag(D.getDiags().getCustomDiagID(DiagnosticsEngine::Error, "%0"))
      << Message.str();
}

constexpr llvm::StringLiteral PluginWarnings[] = {"barrier", "mesa", "scratch"};
/// The first two are about Mesa too, and go when that warning does.
constexpr llvm::StringLiteral BackendWarnings[] = {"group-size", "reread",
                                                   "mesa"};

/// Returns NAME for -Wclover-NAME and -Wno-clover-NAME.
static StringRef getOwnWarning(const Arg &A) {
  StringRef Name =
      A.getOption().matches(options::OPT_W_Joined) ? A.getValue() : "";
  Name.consume_front("no-");
  return Name.consume_front("clover-") &&
                 (llvm::is_contained(PluginWarnings, Name) ||
                  llvm::is_contained(BackendWarnings, Name))
             ? Name
             : "";
}

/// A kernel that is past a limit is an error by default.
static bool isLimitsOption(const Arg &A) {
  return A.getOption().matches(options::OPT_W_Joined) &&
         llvm::is_contained({"error=clover-limits", "no-error=clover-limits"},
                            StringRef(A.getValue()));
}

static bool keepsGoing(const ArgList &Args) {
  for (const Arg *A : Args.filtered_reverse(options::OPT_W_Joined))
    if (isLimitsOption(*A))
      return StringRef(A->getValue()).starts_with("no-");
  return false;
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
      Chips(llvm::clover::parseChipList(Args.getLastArgValue(
          options::OPT_mcpu_EQ, llvm::clover::DefaultChip))),
      Chip(llvm::clover::findChipOrDefault(Chips.front())) {
  for (StringRef Each : Chips)
    if (llvm::Error E = llvm::clover::checkTarget(Triple, Each)) {
      reportError(D, toString(std::move(E)));
      break;
    }
  if (Chips.size() > 1 &&
      (Args.hasArg(options::OPT_S, options::OPT_emit_llvm, options::OPT_r) ||
       (Args.hasArg(options::OPT_c) && tools::clover::wantsLTO(Args))))
    reportError(D, "only an executable can be for several chips; give -mcpu "
                   "one for assembly, IR, an object or a library");
  if (const Arg *A = Args.getLastArg(options::OPT_gsplit_dwarf,
                                     options::OPT_gsplit_dwarf_EQ))
    D.Diag(diag::err_drv_unsupported_opt_for_target)
        << A->getAsString(Args) << Triple.str();
  // The chips flush floats and keep doubles, whatever the compiler assumes.
  for (const Arg *A : Args.filtered(options::OPT_fdenormal_fp_math_EQ))
    D.Diag(diag::warn_drv_unsupported_option_for_target)
        << A->getAsString(Args) << Triple.str();
  if (const Arg *A = Args.getLastArg(options::OPT_flto_jobs_EQ))
    if (unsigned Count = 0; !llvm::to_integer(A->getValue(), Count))
      D.Diag(diag::err_drv_invalid_int_value)
          << A->getAsString(Args) << A->getValue();
  readSanitizers();
  readHeaderOption();
}

/// One set of probes finds what each of these three would, so any of them
/// turns all on.
void CloverToolChain::readSanitizers() {
  llvm::StringSet<> Enabled;
  for (const Arg *A : UserArgs.filtered(options::OPT_fsanitize_EQ,
                                        options::OPT_fno_sanitize_EQ))
    for (StringRef Name : A->getValues()) {
      bool Enables = A->getOption().matches(options::OPT_fsanitize_EQ);
      if (!Enables && Name == "all")
        Enabled.clear();
      else if (!Enables)
        Enabled.erase(Name);
      else if (llvm::is_contained({"address", "memory", "thread"}, Name))
        Enabled.insert(Name);
      else
        reportError(getDriver(), "r600-clover has no sanitizer '" + Name +
                                     "'; it has address, memory and thread");
    }
  Sanitizes = !Enabled.empty();
}

void CloverToolChain::readHeaderOption() {
  for (const Arg *A : UserArgs)
    if (StringRef Path = tools::clover::getHeaderPath(*A); !Path.empty())
      HeaderPath = Path;
  if (HeaderPath.empty() ||
      UserArgs.hasArg(options::OPT_E, options::OPT_M, options::OPT_MM))
    return;
  bool HasOneOutput = !UserArgs.hasArg(options::OPT_c) ||
                      UserArgs.getAllArgValues(options::OPT_INPUT).size() == 1;
  bool WritesExecutable =
      !UserArgs.hasArg(options::OPT_S, options::OPT_emit_llvm, options::OPT_r,
                       options::OPT_fsyntax_only, options::OPT_nostdlib) &&
      !(UserArgs.hasArg(options::OPT_c) && tools::clover::wantsLTO(UserArgs)) &&
      UserArgs.getLastArgValue(options::OPT_o) != "-";
  if (!HasOneOutput || !WritesExecutable)
    reportError(getDriver(), "cannot write the host header: it needs one "
                             "executable that is written to a file");
}

/// Returns the input of \p A's chain of actions, if that is IR.
static Action *findIRInput(const Action &A) {
  if (A.size() != 1)
    return nullptr;
  Action *Input = A.getInputs().front();
  if (!isa<InputAction>(Input))
    return findIRInput(*Input);
  return types::isLLVMIR(Input->getType()) ? Input : nullptr;
}

/// Returns the action that gives the IR of which \p A would make code.
static Action *findIR(Action *A) {
  if (Action *Input = findIRInput(*A))
    return Input;
  for (Action *Step = A; isa<AssembleJobAction, BackendJobAction>(Step);)
    if (isa<CompileJobAction>(Step = Step->getInputs().front()))
      return Step;
  return A;
}

Action *CloverToolChain::makeLink(Compilation &C, const ActionList &Inputs,
                                  types::ID Output) {
  static_cast<const CloverToolChain &>(C.getDefaultToolChain()).HasLinkJob =
      true;
  ActionList Linked(map_range(Inputs, findIR));
  if (any_of(Linked, llvm::IsaPred<AssembleJobAction>))
    reportError(C.getDriver(), "assembly is a whole program, and cannot be "
                               "linked; give it alone, without -r");
  return C.MakeAction<LinkJobAction>(Linked, Output);
}

Action *CloverToolChain::buildLinkAction(Compilation &C,
                                         const ActionList &Inputs) {
  Action *First = Inputs.front();
  if (Inputs.size() == 1 && isa<AssembleJobAction>(First) &&
      !findIRInput(*First) && !C.getArgs().hasArg(options::OPT_r))
    return C.MakeAction<AssembleJobAction>(First->getInputs().front(),
                                           types::TY_Image);
  return makeLink(C, Inputs, types::TY_Image);
}

void CloverToolChain::linkObjects(Compilation &C, ActionList &Actions) {
  for (Action *&A : Actions)
    if (tools::clover::wantsLTO(C.getArgs()) && isa<AssembleJobAction>(A) &&
        findIR(A) != A)
      A = makeLink(C, {A}, types::TY_Object);
}

bool CloverToolChain::wantsBareIR(const ArgList &Args) {
  return Args.hasArg(options::OPT_S, options::OPT_emit_llvm);
}

types::ID CloverToolChain::LookupTypeForExtension(StringRef Extension) const {
  return Extension == "spv" || Extension == "spir"
             ? types::TY_LLVM_BC
             : ToolChain::LookupTypeForExtension(Extension);
}

Tool *CloverToolChain::buildLinker() const {
  return new tools::clover::Linker(*this);
}

Tool *CloverToolChain::SelectTool(const JobAction &JA) const {
  Tool *First = selectToolForChip(JA);
  if (Chips.size() == 1 && HeaderPath.empty())
    return First;
  std::unique_ptr<Tool> &Wrapper = Packagers[First];
  if (!Wrapper)
    Wrapper = std::make_unique<tools::clover::Packager>(
        *First, Chips, UserArgs.getLastArgValue(options::OPT_mcpu_EQ) == "any",
        HeaderPath);
  return Wrapper.get();
}

Tool *CloverToolChain::selectToolForChip(const JobAction &JA) const {
  // Clang would read IR without a look at its triple.
  if (!isa<AssembleJobAction>(JA) && findIRInput(JA))
    return getTool(Action::LinkJobClass);
  return ToolChain::SelectTool(JA);
}

/// Whether Clang's common code must not see \p A. All code must stay in .text,
/// and the other options mean something else here.
static bool isHandledHere(const Arg &A) {
  for (options::ID ID :
       {options::OPT_ffunction_sections, options::OPT_fdata_sections,
        options::OPT_fdenormal_fp_math_EQ, options::OPT_flto_jobs_EQ,
        options::OPT_fsanitize_EQ, options::OPT_fno_sanitize_EQ,
        options::OPT_mabi_EQ, options::OPT_march_EQ, options::OPT_mcpu_EQ})
    if (A.getOption().matches(ID))
      return true;
  return !getOwnWarning(A).empty() || isLimitsOption(A) ||
         !tools::clover::getHeaderPath(A).empty();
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
  // Without it, assembly is for the chip that it names.
  if (Args.hasArg(options::OPT_mcpu_EQ))
    AddDefault(Translated->MakeJoinedArg(
        nullptr, Opts.getOption(options::OPT_mcpu_EQ), Chip.Name));
  // Each lane of a wavefront is scalar.
  for (options::ID Flag :
       {options::OPT_fno_vectorize, options::OPT_fno_slp_vectorize})
    AddDefault(Translated->MakeFlagArg(nullptr, Opts.getOption(Flag)));
  // A report quotes its lines.
  if (Sanitizes)
    for (options::ID Flag : {options::OPT_gdwarf_5, options::OPT_gembed_source})
      AddDefault(Translated->MakeFlagArg(nullptr, Opts.getOption(Flag)));

  for (Arg *A : Args)
    if (isHandledHere(*A))
      A->claim();
    else
      Translated->append(A);
  return Translated;
}

std::string CloverToolChain::getBuiltins(const ArgList &Args) const {
  if (Args.hasArg(options::OPT_nostdlib, options::OPT_no_offloadlib))
    return "";
  SmallString<128> Path(getDriver().ResourceDir);
  llvm::sys::path::append(Path, Chip.builtinsFile());
  return Path.str().str();
}

std::optional<StringRef> CloverToolChain::getLayout() const {
  if (const Arg *Layout = UserArgs.getLastArg(options::OPT_mabi_EQ))
    return Layout->getValue();
  return std::nullopt;
}

void CloverToolChain::addABI(ArgStringList &CC1Args) const {
  if (std::optional<StringRef> Layout = getLayout())
    CC1Args.append({"-target-abi", UserArgs.MakeArgString(*Layout)});
}

SmallVector<std::string> CloverToolChain::getAttributes(bool HasPlugin) const {
  namespace option = llvm::clover::option;
  SmallVector<std::string> Attributes;
  if (UserArgs.hasArg(options::OPT_cl_fp32_correctly_rounded_divide_sqrt))
    Attributes.emplace_back(option::RoundCorrectly);
  if (Sanitizes)
    Attributes.emplace_back(option::Sanitize);
  if (getBuiltins(UserArgs).empty())
    Attributes.emplace_back(option::NoBuiltins);
  if (keepsGoing(UserArgs))
    Attributes.emplace_back(option::KeepGoing);
  if (const Arg *A = UserArgs.getLastArg(options::OPT_flto_jobs_EQ))
    Attributes.push_back((option::Threads + "=" + A->getValue()).str());

  SmallVector<StringRef> Silenced;
  for (StringRef Name : BackendWarnings)
    if (!isWarningOn(Name))
      Silenced.push_back(Name);
  if (HasPlugin)
    Silenced.push_back("source");
  if (!Silenced.empty())
    Attributes.push_back(
        (option::NoWarnings + "=" + llvm::join(Silenced, ",")).str());
  return Attributes;
}

bool CloverToolChain::addPlugin(const ArgList &Args,
                                ArgStringList &CC1Args) const {
  SmallString<128> Path(getDriver().Dir);
  llvm::sys::path::append(Path, "../lib/clover-plugin.so");
  if (Args.hasArg(options::OPT_nostdlib) || !getVFS().exists(Path))
    return false;
  CC1Args.append({"-load", Args.MakeArgString(Path)});
  for (StringRef Name : PluginWarnings)
    if (!isWarningOn(Name))
      CC1Args.append({"-plugin-arg-clover", Args.MakeArgString("no-" + Name)});
  if (keepsGoing(UserArgs))
    CC1Args.append({"-plugin-arg-clover", "no-limits"});

  // The plugin declares their functions.
  CC1Args.append({"-cl-ext=+cl_amd_media_ops,+cl_amd_media_ops2",
                  "-Dcl_amd_popcnt=1", "-Dcl_amd_printf=1", "-Dcl_amd_vec3=1"});
  if (Chip.has(llvm::clover::Chip::Fp64))
    CC1Args.push_back("-Dcl_amd_fp64=1");
  if (Args.getLastArgValue(options::OPT_cl_std_EQ)
          .starts_with_insensitive("clc++"))
    CC1Args.push_back("-Dmangled_name(name)=annotate(\"mangled_name=\" #name)");
  return !llvm::is_contained(Args.getAllArgValues(options::OPT_fplugin_arg),
                             "clover-no-checks");
}

void CloverToolChain::addClangTargetOptions(const ArgList &DriverArgs,
                                            ArgStringList &CC1Args,
                                            Action::OffloadKind) const {
  if (!DriverArgs.hasArg(options::OPT_mcpu_EQ))
    CC1Args.append({"-target-cpu", Chip.Name});
  addABI(CC1Args);
  CC1Args.append({// It would add a variable that only HSA reads.
                  "-mcode-object-version=none",
                  // The metadata section has the arguments' names.
                  "-cl-kernel-arg-info",
                  // The host's headers mean nothing to a kernel.
                  "-nostdsysteminc",
                  // The device defines this one, not the language.
                  "-D__OPENCL_VERSION__=300"});
  // Kernels for these cards pick their code by the macros of AMD's compiler.
  CC1Args.append({"-D__GPU__=1", DriverArgs.MakeArgString(
                                     Twine("-D__") + Chip.AMDName + "__=1")});
  // Preprocessed input, such as that of -save-temps, would lack some built-ins:
  // the default header's macro is gone.
  if (!DriverArgs.hasArg(options::OPT_cl_no_stdinc))
    CC1Args.push_back("-D__opencl_c_named_address_space_builtins=1");

  // Kernels rely on these being warnings, as they were up to Clang 20.
  if (!llvm::is_contained(DriverArgs.getAllArgValues(options::OPT_W_Joined),
                          "error"))
    CC1Args.append(
        {"-Wno-error=incompatible-pointer-types", "-Wno-error=parentheses"});

  CC1Args.append({"-D__IMAGE_SUPPORT__=1",
                  "-cl-ext=+__opencl_c_images,+__opencl_c_3d_"
                  "image_writes,+cl_khr_3d_image_writes"});
  if (Chip.has(llvm::clover::Chip::Fp64))
    CC1Args.push_back("-cl-ext=+cl_khr_fp64,+__opencl_c_fp64");

  // It is the default for OpenCL source, but not for the IR of -save-temps.
  if (getDriver().isSaveTempsEnabled() &&
      !DriverArgs.hasArg(options::OPT_O_Group, options::OPT_cl_opt_disable))
    CC1Args.push_back("-O2");

  // Otherwise the source is the whole program. What is to be linked is
  // optimized afterwards.
  bool IsPart =
      HasLinkJob || getDriver().isUsingLTO() ||
      DriverArgs.hasArg(options::OPT_nostdlib, options::OPT_no_offloadlib);
  if (IsPart)
    CC1Args.push_back("-fgpu-rdc");
  if (HasLinkJob)
    CC1Args.push_back("-disable-llvm-passes");
  bool HasPlugin = addPlugin(DriverArgs, CC1Args);
  if (HasPlugin && !IsPart && !DriverArgs.hasArg(options::OPT_fsyntax_only))
    CC1Args.append({"-plugin-arg-clover", "executable"});
  for (const std::string &Attribute : getAttributes(HasPlugin))
    CC1Args.append(
        {"-default-function-attr", DriverArgs.MakeArgString(Attribute)});
}

void CloverToolChain::addClangCC1ASTargetOptions(
    const ArgList &Args, ArgStringList &CC1ASArgs) const {
  addABI(CC1ASArgs);
  // Clang gives only some files a checksum then, of which MC would warn.
  if (getDriver().isSaveTempsEnabled())
    CC1ASArgs.push_back("-massembler-no-warn");
}

llvm::DenormalMode CloverToolChain::getDefaultDenormalModeForType(
    const ArgList &, const JobAction &,
    const llvm::fltSemantics *FPType) const {
  return FPType == &llvm::APFloat::IEEEsingle()
             ? llvm::DenormalMode::getPreserveSign()
             : llvm::DenormalMode::getIEEE();
}

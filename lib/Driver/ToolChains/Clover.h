//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The toolchain for r600-clover.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_CLANG_LIB_DRIVER_TOOLCHAINS_CLOVER_H
#define LLVM_CLANG_LIB_DRIVER_TOOLCHAINS_CLOVER_H

#include "clang/Driver/Compilation.h"
#include "clang/Driver/Tool.h"
#include "clang/Driver/ToolChain.h"
#include "llvm/TargetParser/CloverTargetParser.h"

namespace clang::driver::toolchains {

class LLVM_LIBRARY_VISIBILITY CloverToolChain final : public ToolChain {
public:
  CloverToolChain(const Driver &D, const llvm::Triple &Triple,
                  const llvm::opt::ArgList &Args);

  /// The backend writes executables itself, so a lone source needs no link.
  static Action *buildLinkAction(Compilation &C, const ActionList &Inputs);
  /// With -c -flto, the linker makes an object of each source's IR.
  static void linkObjects(Compilation &C, ActionList &Actions);
  /// Whether Clang's own handling of -flto applies: it writes bare IR.
  static bool wantsBareIR(const llvm::opt::ArgList &Args);

  types::ID LookupTypeForExtension(StringRef Extension) const override;
  Tool *SelectTool(const JobAction &JA) const override;
  /// The function attributes that carry the user's options to the backend.
  SmallVector<std::string> getAttributes(bool HasPlugin) const;
  void addABI(llvm::opt::ArgStringList &CC1Args) const;
  /// The path of their archive, or nothing with -nostdlib.
  std::string getBuiltins(const llvm::opt::ArgList &Args) const;
  std::optional<StringRef> getLayout() const;
  const llvm::clover::Chip &getChip() const { return Chip; }

  llvm::opt::DerivedArgList *
  TranslateArgs(const llvm::opt::DerivedArgList &Args, StringRef BoundArch,
                Action::OffloadKind DeviceOffloadKind) const override;
  void
  addClangTargetOptions(const llvm::opt::ArgList &DriverArgs,
                        llvm::opt::ArgStringList &CC1Args,
                        Action::OffloadKind DeviceOffloadKind) const override;
  void addClangCC1ASTargetOptions(
      const llvm::opt::ArgList &Args,
      llvm::opt::ArgStringList &CC1ASArgs) const override;
  llvm::DenormalMode getDefaultDenormalModeForType(
      const llvm::opt::ArgList &DriverArgs, const JobAction &JA,
      const llvm::fltSemantics *FPType) const override;

  bool useIntegratedAs() const override { return true; }
  bool IsMathErrnoDefault() const override { return false; }
  bool isCrossCompiling() const override { return true; }
  bool isPICDefault() const override { return false; }
  bool isPIEDefault(const llvm::opt::ArgList &) const override { return false; }
  bool isPICDefaultForced() const override { return false; }
  bool SupportsProfiling() const override { return false; }

private:
  static Action *makeLink(Compilation &C, const ActionList &Inputs,
                          types::ID Output);
  void readSanitizers();
  void readHeaderOption();
  Tool *buildLinker() const override;
  Tool *selectToolForChip(const JobAction &JA) const;
  /// Returns whether the plugin will check the source.
  bool addPlugin(const llvm::opt::ArgList &Args,
                 llvm::opt::ArgStringList &CC1Args) const;
  bool isWarningOn(StringRef Name) const;

  /// Before TranslateArgs.
  const llvm::opt::ArgList &UserArgs;
  /// What -mcpu lists, and the first of them.
  SmallVector<StringRef> Chips;
  const llvm::clover::Chip &Chip;
  StringRef HeaderPath;
  bool Sanitizes = false;
  mutable llvm::DenseMap<Tool *, std::unique_ptr<Tool>> Packagers;
  /// Whether the sources become IR for a link job.
  mutable bool HasLinkJob = false;
};

} // namespace clang::driver::toolchains

#endif // LLVM_CLANG_LIB_DRIVER_TOOLCHAINS_CLOVER_H

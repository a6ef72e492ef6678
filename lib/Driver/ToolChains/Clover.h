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
#include "clang/Driver/ToolChain.h"

namespace clang::driver::toolchains {

class LLVM_LIBRARY_VISIBILITY CloverToolChain final : public ToolChain {
public:
  CloverToolChain(const Driver &D, const llvm::Triple &Triple,
                  const llvm::opt::ArgList &Args);

  /// Returns the action that makes an executable of \p Inputs. There is no
  /// linker to run, since the backend writes the executable itself.
  static Action *buildLinkAction(Compilation &C, const ActionList &Inputs);

  llvm::opt::DerivedArgList *
  TranslateArgs(const llvm::opt::DerivedArgList &Args, StringRef BoundArch,
                Action::OffloadKind DeviceOffloadKind) const override;
  void
  addClangTargetOptions(const llvm::opt::ArgList &DriverArgs,
                        llvm::opt::ArgStringList &CC1Args,
                        Action::OffloadKind DeviceOffloadKind) const override;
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
  std::string getBuiltinsPath() const;
  bool isWarningOn(StringRef Name) const;

  /// Before TranslateArgs.
  const llvm::opt::ArgList &UserArgs;
  StringRef Chip;
};

} // namespace clang::driver::toolchains

#endif // LLVM_CLANG_LIB_DRIVER_TOOLCHAINS_CLOVER_H

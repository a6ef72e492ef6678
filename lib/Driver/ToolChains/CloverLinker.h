//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The job that links for r600-clover.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_CLANG_LIB_DRIVER_TOOLCHAINS_CLOVERLINKER_H
#define LLVM_CLANG_LIB_DRIVER_TOOLCHAINS_CLOVERLINKER_H

#include "clang/Driver/Tool.h"

namespace clang::driver::tools::clover {

bool wantsLTO(const llvm::opt::ArgList &Args);
/// Where clover-link is.
const char *getLinkerPath(const Compilation &C);

/// Runs clover-link, and then Clang on the linked IR unless that is the output.
/// It also takes a lone file of IR to any kind of output.
class LLVM_LIBRARY_VISIBILITY Linker final : public Tool {
public:
  explicit Linker(const ToolChain &TC) : Tool("clover::Linker", "linker", TC) {}

  bool canEmitIR() const override { return true; }
  bool hasGoodDiagnostics() const override { return true; }
  bool hasIntegratedAssembler() const override { return true; }
  bool hasIntegratedCPP() const override { return false; }
  bool isLinkJob() const override { return true; }
  void ConstructJob(Compilation &C, const JobAction &JA,
                    const InputInfo &Output, const InputInfoList &Inputs,
                    const llvm::opt::ArgList &Args,
                    const char *LinkingOutput) const override;
};

} // namespace clang::driver::tools::clover

#endif

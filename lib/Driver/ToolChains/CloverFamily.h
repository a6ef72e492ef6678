//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The tool that makes one executable for several chips.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_CLANG_LIB_DRIVER_TOOLCHAINS_CLOVERFAMILY_H
#define LLVM_CLANG_LIB_DRIVER_TOOLCHAINS_CLOVERFAMILY_H

#include "clang/Driver/Tool.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace clang::driver::tools::clover {

/// Runs the driver once for each further chip, since macros and built-ins
/// differ. Then \p First works for the first chip, and appends their files.
class LLVM_LIBRARY_VISIBILITY FamilyTool final : public Tool {
public:
  FamilyTool(const Tool &First, ArrayRef<StringRef> Chips)
      : Tool("clover::Family", "clang", First.getToolChain()), First(First),
        Chips(Chips) {}

  bool canEmitIR() const override { return First.canEmitIR(); }
  bool hasGoodDiagnostics() const override { return true; }
  bool hasIntegratedAssembler() const override {
    return First.hasIntegratedAssembler();
  }
  bool hasIntegratedBackend() const override {
    return First.hasIntegratedBackend();
  }
  bool hasIntegratedCPP() const override { return First.hasIntegratedCPP(); }
  bool isLinkJob() const override { return First.isLinkJob(); }
  void ConstructJob(Compilation &C, const JobAction &JA,
                    const InputInfo &Output, const InputInfoList &Inputs,
                    const llvm::opt::ArgList &Args,
                    const char *LinkingOutput) const override;

private:
  const Tool &First;
  ArrayRef<StringRef> Chips;
};

} // namespace clang::driver::tools::clover

#endif // LLVM_CLANG_LIB_DRIVER_TOOLCHAINS_CLOVERFAMILY_H

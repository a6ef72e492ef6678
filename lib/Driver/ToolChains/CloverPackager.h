//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The jobs that follow the compilation of an executable.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_CLANG_LIB_DRIVER_TOOLCHAINS_CLOVERPACKAGER_H
#define LLVM_CLANG_LIB_DRIVER_TOOLCHAINS_CLOVERPACKAGER_H

#include "clang/Driver/Tool.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Option/Arg.h"

namespace clang::driver::tools::clover {

/// Takes the path from -fplugin-arg-clover-header=, or else returns nothing.
StringRef getHeaderPath(const llvm::opt::Arg &A);

/// Lets \p First compile for the first chip. Then it adds the other chips'
/// executables to the file, and writes the host header, if there is to be one.
class LLVM_LIBRARY_VISIBILITY Packager final : public Tool {
public:
  Packager(const Tool &First, ArrayRef<StringRef> Chips, bool MaySkip,
           StringRef Header)
      : Tool("clover::Packager", "clang", First.getToolChain()), First(First),
        Chips(Chips), MaySkip(MaySkip), Header(Header) {}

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
  void addJobsForChips(Compilation &C, const JobAction &JA,
                       const InputInfo &Output, const InputInfoList &Inputs,
                       const llvm::opt::ArgList &Args) const;
  void addHeaderJob(Compilation &C, const JobAction &JA,
                    const InputInfo &Executable) const;

  const Tool &First;
  ArrayRef<StringRef> Chips;
  /// Whether a chip after the first is left out if it cannot take the program.
  bool MaySkip;
  StringRef Header;
};

} // namespace clang::driver::tools::clover

#endif // LLVM_CLANG_LIB_DRIVER_TOOLCHAINS_CLOVERPACKAGER_H

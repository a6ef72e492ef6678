//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// A checked kernel tells the software card what its source does, through
/// probes. docs/architecture.md has their form.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_INSTRUMENT_CLOVERPROBES_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_INSTRUMENT_CLOVERPROBES_H

#include "AMDGPUClover/Format/Probes.h"
#include "AMDGPUClover/Format/SourceText.h"
#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"

namespace llvm::clover {

/// Objects count from 1. For any other, a probe has 0 and the address itself.
constexpr unsigned MaxProbedObjects = 255;

/// Returns "file:line", with a path that leads from the compiler's folder.
std::string describePlace(const DILocalScope &Scope, const DIFile &File,
                          unsigned Line);

class ProbeWriter {
public:
  explicit ProbeWriter(Module &M) : M(M) {}

  /// What is known of a probe before it runs.
  struct Site {
    ProbeKind Kind;
    unsigned Space = 0;
    uint64_t Bytes = 0;
    /// Of an object or an image, or of the variables that may have no value.
    std::string Name = "";
    Align Alignment = Align(1);
  };
  /// Returns the first \p NumResults dwords of the card's answer.
  Bits probe(Instruction &Before, const Site &S, Value *X, Value *Y = nullptr,
             unsigned NumResults = 1);

private:
  StringRef findText(const DILocation &Loc);
  void printPlace(raw_ostream &OS, const DILocation *Loc, StringRef Name);

  Module &M;
  StringMap<GlobalVariable *> Sites;
  DenseMap<const DIFile *, NumberedLines> Files;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_INSTRUMENT_CLOVERPROBES_H

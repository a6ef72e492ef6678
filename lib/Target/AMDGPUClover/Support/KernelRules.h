//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Validates a kernel of a binary, with what its records add to the code.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_SUPPORT_KERNELRULES_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_SUPPORT_KERNELRULES_H

#include "AMDGPUClover/Format/Executable.h"
#include "AMDGPUClover/ISA/Validator.h"
#include "llvm/ADT/StringExtras.h"

namespace r600 {

inline isa::Intent describeIntent(const llvm::clover::KernelDescriptor &K) {
  auto [X, Y, Z] = K.Symbol.ReqdWorkGroupSize;
  bool HasRestrict = llvm::any_of(K.SourceArgs, [](const auto &Arg) {
    return Arg.Qualifiers.find("restrict") != std::string::npos;
  });
  // Without the types' names, the records would not tell of restrict either.
  bool IsDescribed = !K.SourceArgs.empty() && !K.SourceArgs[0].TypeName.empty();
  return {unsigned(X * Y * Z), IsDescribed && !HasRestrict};
}

/// Returns the first breach of each rule, the gravest first.
inline std::vector<Fault>
validateKernel(const llvm::clover::Executable &File,
               const llvm::clover::KernelDescriptor &K, const isa::Chip &Chip) {
  llvm::StringRef Code = llvm::StringRef(File.Text).substr(K.Symbol.CodeOffset);
  isa::Program P;
  if (std::optional<Fault> F = decodeInto(P, arrayRefFromStringRef(Code), Chip))
    return {*F};
  return validate(P, Chip, {K.Resources.GPRs, K.Resources.StackEntries},
                  describeIntent(K));
}

} // namespace r600

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_SUPPORT_KERNELRULES_H

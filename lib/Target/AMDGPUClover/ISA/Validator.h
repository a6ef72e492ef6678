//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// \file
/// The rules that machine code must keep, as far as reading it can tell.
/// docs/card.md lists them.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_VALIDATOR_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_VALIDATOR_H

#include "Program.h"

namespace r600::isa {

/// What SQ_PGM_RESOURCES declares for a kernel.
struct Declared {
  unsigned Gprs;
  unsigned StackEntries;

  bool operator==(const Declared &Other) const {
    return Gprs == Other.Gprs && StackEntries == Other.StackEntries;
  }
  bool operator<(const Declared &Other) const {
    return std::pair(Gprs, StackEntries) <
           std::pair(Other.Gprs, Other.StackEntries);
  }
};

/// Returns the first breach of each rule.
std::vector<Fault> validate(const Program &P, const Chip &C, Declared Limits);

/// Returns the first conflict over the ports that feed a bundle its operands.
std::optional<Fault> checkReadPorts(const Bundle &B, const CfInst &Clause);

} // namespace r600::isa

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_VALIDATOR_H

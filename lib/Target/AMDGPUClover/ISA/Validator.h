//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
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

/// What a binary's records say, and its code does not.
struct Intent {
  /// The size of a work-group that must fit, or 0.
  unsigned RequiredItems = 0;
  /// Whether any two writes to global memory may be to one buffer.
  bool AllMayAlias = false;
};

enum class Severity : uint8_t {
  /// No card runs it.
  Fatal,
  /// The manuals forbid it and other compilers avoid it, but files of earlier
  /// releases have it. Only the software card runs it.
  Hazard,
  /// The sources differ. Every card runs it, and our compiler avoids it.
  Disputed
};

/// Takes a fault of the decoder or the validator.
Severity getSeverity(const Fault &F);

/// Returns the first breach of each rule, the gravest first.
std::vector<Fault> validate(const Program &P, const Chip &C, Declared Limits,
                            Intent Known = {});

/// Whether the bank swizzle reads each LDS queue in that queue's cycle.
bool readsQueuesInTime(const AluInst &I);

/// Returns the first conflict over the ports that feed a bundle its operands.
std::optional<Fault> checkReadPorts(const Bundle &B, const CfInst &Clause);

} // namespace r600::isa

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_VALIDATOR_H

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The rules that machine code must keep, as far as reading it can tell.
/// docs/card.md lists them.

#ifndef R600_CLOVER_RUNTIME_ISA_VALIDATOR_H
#define R600_CLOVER_RUNTIME_ISA_VALIDATOR_H

#include "isa/Program.h"
#include "isa/Support.h"

namespace r600::isa {

/// What SQ_PGM_RESOURCES declares for a kernel.
struct Declared {
  unsigned Gprs;
  unsigned StackEntries;

  auto operator<=>(const Declared &) const = default;
};

/// Returns the first breach of each rule.
std::vector<Fault> validate(const Program &P, const Chip &C, Declared Limits);

/// Returns the first conflict over the ports that feed a bundle its operands.
std::optional<Fault> checkReadPorts(const Bundle &B, const CfInst &Clause);

} // namespace r600::isa

#endif // R600_CLOVER_RUNTIME_ISA_VALIDATOR_H

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Code that our card runs, and that some source says a real one may get wrong.
/// The first release wrote it; docs/card.md has the sources.

#ifndef R600_ISA_DOUBTS_H
#define R600_ISA_DOUBTS_H

#include "AMDGPUClover/ISA/Program.h"
#include "AMDGPUClover/ISA/Support.h"

namespace r600::isa {

/// What the machine code does not say.
struct Intent {
  unsigned Gprs;
  unsigned StackEntries;
  /// The size of a work-group that must fit, or 0.
  unsigned RequiredItems;
  /// Whether any two writes to global memory may be to one place.
  bool AllMayAlias;
};

/// Returns the first case of each doubt.
std::vector<Fault> findDoubts(const Program &P, const Chip &C, Intent Known);

} // namespace r600::isa

#endif // R600_ISA_DOUBTS_H

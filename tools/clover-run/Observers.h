// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Prints what the software card sees of a launch.

#ifndef R600_CLOVER_TOOLS_CLOVER_RUN_OBSERVERS_H
#define R600_CLOVER_TOOLS_CLOVER_RUN_OBSERVERS_H

#include "simulator/card/Options.h"
#include "llvm/ADT/StringRef.h"

namespace r600::tools {

void printStatistics(const card::Statistics &S, const isa::Chip &C);

/// Prints each step, after its source line if \p Binary was built with -g.
card::Trace makeTrace(std::array<uint64_t, 3> Item, llvm::StringRef Binary,
                      uint32_t KernelOffset);

} // namespace r600::tools

#endif // R600_CLOVER_TOOLS_CLOVER_RUN_OBSERVERS_H

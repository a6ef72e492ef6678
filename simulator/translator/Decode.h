// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The decoder, for code that reports faults by throwing them.

#ifndef R600_CLOVER_SIMULATOR_TRANSLATOR_DECODE_H
#define R600_CLOVER_SIMULATOR_TRANSLATOR_DECODE_H

#include "AMDGPUClover/ISA/Program.h"

namespace r600::isa {

inline Program decode(llvm::ArrayRef<uint8_t> Code, const Chip &C) {
  Program Result;
  if (std::optional<Fault> F = decodeInto(Result, Code, C))
    throw Fault(*F);
  return Result;
}

} // namespace r600::isa

#endif // R600_CLOVER_SIMULATOR_TRANSLATOR_DECODE_H

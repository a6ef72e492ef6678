// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Takes the card over for compute, and keeps its caches coherent.
/// docs/driver.md has the source of each setting.

#ifndef R600_CLOVER_RUNTIME_PIPE_COMPUTEMODE_H
#define R600_CLOVER_RUNTIME_PIPE_COMPUTEMODE_H

#include "pipe/CommandStream.h"
#include "pipe/State.h"

namespace r600::pipe {

/// Once in a stream, before its first launch.
void emitPreamble(CommandStream &CS, const isa::Chip &C, const GridInfo &Grid);

/// Gives the whole shader core to \p Grid, and turns off what only draws use.
void emitComputeMode(CommandStream &CS, const isa::Chip &C,
                     const GridInfo &Grid);
/// The most wavefronts that a shader engine then holds at once.
unsigned countResidentWavefronts(const GridInfo &Grid, const isa::Chip &C);

/// Waits for the card, then writes back and empties its caches.
void emitFlush(CommandStream &CS, const isa::Chip &C, bool AfterDispatch);

} // namespace r600::pipe

#endif // R600_CLOVER_RUNTIME_PIPE_COMPUTEMODE_H

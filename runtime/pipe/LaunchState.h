// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Programs the card for a launch.

#ifndef R600_CLOVER_RUNTIME_PIPE_LAUNCHSTATE_H
#define R600_CLOVER_RUNTIME_PIPE_LAUNCHSTATE_H

#include "pipe/CommandStream.h"
#include "pipe/State.h"

namespace r600::pipe {

/// Where the driver has put what a launch needs besides its program.
struct LaunchMemory {
  const BufferObject &Pool;
  const BufferObject &Staging;
  uint32_t ParameterOffset;
  /// Null if the launch has no use for them.
  const BufferObject *Scratch, *Returns;
};

/// The sizes of the range, and then the arguments, in whole address units.
size_t countParameterBytes(const GridInfo &Grid);
void writeParameters(const GridInfo &Grid, uint8_t *To);

size_t countScratchBytes(const GridInfo &Grid, const isa::Chip &C);
size_t countReturnBytes(const GridInfo &Grid, const isa::Chip &C);

/// Once in a stream, before its first launch.
void emitPreamble(CommandStream &CS, const isa::Chip &C, const GridInfo &Grid);
void emitLaunchState(CommandStream &CS, const DeviceInfo &Info,
                     const GridInfo &Grid, const LaunchMemory &Memory);
/// Waits for the card, then writes back and empties its caches.
void emitFlush(CommandStream &CS, const isa::Chip &C, bool AfterDispatch);

} // namespace r600::pipe

#endif // R600_CLOVER_RUNTIME_PIPE_LAUNCHSTATE_H

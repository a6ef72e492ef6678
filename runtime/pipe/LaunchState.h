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
  /// Null if the launch has no use for it.
  const BufferObject *Scratch;
  /// Takes the results of atomics.
  const BufferObject &Returns;
};

/// The work-groups of one dispatch.
struct Slice {
  std::array<uint32_t, 3> First, Count;

  uint64_t groups() const { return uint64_t(Count[0]) * Count[1] * Count[2]; }
};

/// The sizes of the range, and then the arguments, in whole address units.
size_t countParameterBytes(const GridInfo &Grid);
void writeParameters(const GridInfo &Grid, uint8_t *To);

size_t countScratchBytes(const GridInfo &Grid, const isa::Chip &C);
size_t countReturnBytes(const isa::Chip &C);

/// All that the slices of a launch share.
void emitLaunchState(CommandStream &CS, const DeviceInfo &Info,
                     const GridInfo &Grid, const LaunchMemory &Memory);
/// Makes the code that a slice needs unless it starts at group 0.
const BufferObject &prepareSlices(const GridInfo &Grid);
/// The staging buffer has the id of its first group at \p FirstGroupOffset,
/// unless that id is 0.
void emitSlice(CommandStream &CS, const GridInfo &Grid, const Slice &Part,
               const LaunchMemory &Memory,
               std::optional<uint32_t> FirstGroupOffset);

} // namespace r600::pipe

#endif // R600_CLOVER_RUNTIME_PIPE_LAUNCHSTATE_H

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Turns state into packets. docs/driver.md has the source of each setting.

#ifndef R600_CLOVER_RUNTIME_DRIVER_EMIT_H
#define R600_CLOVER_RUNTIME_DRIVER_EMIT_H

#include "AMDGPUClover/Format/Resources.h"
#include "driver/CommandStream.h"
#include "driver/Program.h"

namespace r600::driver {

using llvm::clover::FirstWriteImage, llvm::clover::ResourceId;
using enum ResourceId;

// ComputeMode.cpp takes the card over, and keeps its caches coherent.

/// Once in a stream, before its first launch.
void emitPreamble(CommandStream &CS, const isa::Chip &C, const GridInfo &Grid);
/// Gives the whole shader core to \p Grid, and turns off what only draws use.
void emitComputeMode(CommandStream &CS, const isa::Chip &C,
                     const GridInfo &Grid);
/// The most wavefronts that a shader engine then holds at once.
unsigned countResidentWavefronts(const GridInfo &Grid, const isa::Chip &C);
/// Waits for the card, then writes back and empties its caches.
void emitFlush(CommandStream &CS, const isa::Chip &C, bool AfterDispatch);

// Descriptors.cpp describes buffers, images and samplers to the card.

struct Range {
  uint32_t Offset, Bytes;
};

/// For the ALU. The part must be whole address units.
void bindConstants(CommandStream &CS, unsigned Id, const BufferObject &Buffer,
                   Range Part);
/// The fetch instructions give the format.
void bindBuffer(CommandStream &CS, ResourceId Id, const BufferObject &Buffer,
                uint32_t Stride, bool Uncached = false,
                std::optional<Range> Part = {});
void bindReadImage(CommandStream &CS, unsigned Id, const BufferObject &Pool,
                   uint32_t Offset, const pipe::Image &I);
void bindRat(CommandStream &CS, unsigned Id, const BufferObject &Pool,
             uint32_t Offset, const pipe::Image &I);
void bindSampler(CommandStream &CS, unsigned Id, pipe::SamplerState S);

// LaunchState.cpp programs the card for a launch.

/// A launch, and where the driver has put all that it needs.
struct Launch {
  const GridInfo &Grid;
  Program &Code;
  const BufferObject *Pool = nullptr;
  /// Of each binding, in the pool.
  llvm::SmallVector<uint32_t, 16> Addresses = {};
  const BufferObject *Staging = nullptr;
  Range Parameters = {};
  /// Null if the launch has no use for it.
  const BufferObject *Scratch = nullptr;
  /// Takes the results of atomics.
  const BufferObject *Returns = nullptr;

  bool returnsAtomics() const {
    return Grid.Kernel->Needs & llvm::clover::NeedsAtomicReturn;
  }
};

/// The sizes of the range, and then the arguments, in whole address units.
uint32_t countParameterBytes(const GridInfo &Grid);
void writeParameters(const Launch &L);
size_t countScratchBytes(const GridInfo &Grid, const isa::Chip &C);
size_t countReturnBytes(const isa::Chip &C);

/// All that the slices of a launch share.
void emitLaunchState(CommandStream &CS, const DeviceInfo &Info,
                     const Launch &L);
/// Makes the code that a slice needs unless it starts at group 0.
const BufferObject &prepareSlices(const Launch &L);
/// Binds the code of one slice. The staging buffer has the id of its first
/// group at \p FirstGroupOffset, unless that id is 0.
void emitSliceState(CommandStream &CS, const Launch &L,
                    std::optional<uint32_t> FirstGroupOffset);

} // namespace r600::driver

#endif // R600_CLOVER_RUNTIME_DRIVER_EMIT_H

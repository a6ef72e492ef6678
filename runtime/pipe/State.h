// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// What a caller tells the driver, in the manner of Gallium's pipe interface.

#ifndef R600_CLOVER_RUNTIME_PIPE_STATE_H
#define R600_CLOVER_RUNTIME_PIPE_STATE_H

#include "isa/Pm4.h"
#include "pipe/Pool.h"
#include <span>

namespace r600::pipe {

class ComputeProgram;

/// The only representation is finished machine code.
enum ShaderIr : uint8_t { PIPE_SHADER_IR_BINARY };

struct ComputeState {
  ShaderIr IrType;
  /// Code and constant tables.
  std::span<const uint8_t> Program;
  /// Where the kernels start that have marked their reads of their own writes.
  std::vector<uint32_t> Rereaders = {};
  /// Where those start that read their own writes only if arguments overlap.
  std::vector<uint32_t> LateReaders = {};
};

struct ImageFormat {
  uint8_t Components;
  uint8_t ComponentBytes;
  pm4::rat::NumberValue Number;
  /// Whether blue comes first in memory.
  bool Reversed;

  uint32_t bytes() const { return Components * ComponentBytes; }
  bool isNormalized() const { return Number <= pm4::rat::Snorm; }
  /// Writes one element with the value of four 32-bit channels.
  void pack(const void *Colour, uint8_t *Element) const;
};

/// A linear image in the pool.
struct Image {
  pm4::rat::TypeValue Type;
  ImageFormat Format;
  uint32_t Offset = 0;
  /// An array's layers are on the third axis.
  std::array<uint32_t, 3> Size;

  /// In elements. It suits either memory interleave.
  uint32_t pitch() const {
    return Type == pm4::rat::Buffer
               ? Size[0]
               : alignUp(Size[0], pm4::linearPitchAlignment(Format.bytes(),
                                                            Pool::Alignment));
  }
  size_t rowBytes() const { return size_t(pitch()) * Format.bytes(); }
  size_t sliceBytes() const { return rowBytes() * Size[1]; }
};

struct SamplerState {
  pm4::sampler::ClampValue Clamp;
  bool Linear;
};

struct BufferUse {
  Range Where;
  bool Writes;
  /// Whether an unmarked read of it may come after a write to any buffer.
  bool ReadsLate = true;
};

struct GridInfo {
  const ComputeProgram *Program = nullptr;
  uint32_t Pc = 0;
  unsigned Gprs = 0;
  unsigned StackEntries = 0;
  uint32_t LdsBytes = 0;
  /// For each work-item.
  uint32_t ScratchBytes = 0;
  bool ReturnsAtomics = false;

  std::array<uint32_t, 3> Block = {1, 1, 1};
  std::array<uint32_t, 3> Grid = {1, 1, 1};
  /// The kernel's arguments, which follow the sizes in the parameter buffer.
  std::vector<uint8_t> Input;
  /// The numbers among them, any of which may decide how long a loop runs.
  std::vector<double> Numbers;
  /// All of the pool that the kernel should touch.
  std::vector<BufferUse> Buffers;
  std::vector<Image> ReadImages;
  std::vector<Image> WriteImages;
  std::vector<SamplerState> Samplers;

  uint32_t groupItems() const { return Block[0] * Block[1] * Block[2]; }
  unsigned groupWavefronts(const isa::Chip &C) const {
    return divideUp(groupItems(), C.waveSize());
  }
  uint64_t groups() const { return uint64_t(Grid[0]) * Grid[1] * Grid[2]; }
};

} // namespace r600::pipe

#endif // R600_CLOVER_RUNTIME_PIPE_STATE_H

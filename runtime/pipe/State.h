// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Images, samplers and launches, as a caller describes them.

#ifndef R600_CLOVER_RUNTIME_PIPE_STATE_H
#define R600_CLOVER_RUNTIME_PIPE_STATE_H

#include "AMDGPUClover/Format/Executable.h"
#include "common/Device.h"
#include "pipe/Place.h"
#include <variant>

namespace r600::pipe {

class ComputeProgram;
using llvm::clover::KernelDescriptor;

/// An image or a buffer can start at any multiple of this in a resource.
constexpr uint32_t BaseAlignment = 256;

enum class Channel : uint8_t { Unorm, Snorm, Uint, Sint, Float };

struct ImageFormat {
  /// A letter for each component, as they lie in memory: R, G, B or A, or else
  /// I for all four channels, or L for the three of colour.
  std::string_view Order;
  uint8_t ComponentBytes;
  Channel Type;

  uint32_t bytes() const { return Order.size() * ComponentBytes; }
  /// Returns npos if no component holds the channel.
  size_t findComponent(unsigned Chan) const {
    constexpr const char *Letters[] = {"RIL", "GIL", "BIL", "AI"};
    return Order.find_first_of(Letters[Chan]);
  }
  bool isNormalized() const { return Type <= Channel::Snorm; }
  bool isSigned() const {
    return Type == Channel::Snorm || Type == Channel::Sint;
  }
  /// Returns the element that has the value of four 32-bit channels.
  std::vector<uint8_t> pack(const void *Colour) const;
};

enum class Target : uint8_t { Buffer, D1, D1Array, D2, D2Array, D3 };

struct Image {
  Target Type;
  ImageFormat Format;
  /// An array's layers are on the third axis.
  std::array<uint32_t, 3> Size;

  bool isArray() const {
    return Type == Target::D1Array || Type == Target::D2Array;
  }
  /// In elements. All of the chips take rows of 64 elements and 512 bytes.
  uint32_t pitch() const {
    uint32_t Unit = std::max(64U, 512 / Format.bytes());
    return Type == Target::Buffer ? Size[0] : alignUp(Size[0], Unit);
  }
  size_t rowBytes() const { return size_t(pitch()) * Format.bytes(); }
  size_t sliceBytes() const { return rowBytes() * Size[1]; }
};

/// In the order of OpenCL's addressing modes.
enum class Wrap : uint8_t { None, ToEdge, ToBorder, Repeat, Mirror };

struct SamplerState {
  Wrap Addressing;
  bool Linear;
};

/// A part of a resource that a kernel uses.
struct Binding {
  Resource *Of;
  size_t Offset, Bytes;
  /// A set of BufferUse.
  uint32_t Use;
  /// Where in the input its address goes, or what image it is. Images take
  /// their slots in the order of their bindings.
  std::variant<std::monostate, size_t, Image> As = {};
  /// These only serve a device that checks the kernel's accesses.
  uint16_t Argument = UINT16_MAX;
  bool IsReadable = true, IsWritable = true;

  bool isWritten() const { return Use & llvm::clover::BufferWritten; }
};

struct GridInfo {
  ComputeProgram *Program = nullptr;
  const KernelDescriptor *Kernel = nullptr;
  /// With the local arguments.
  uint32_t LdsBytes = 0;
  std::array<uint32_t, 3> Block = {1, 1, 1};
  std::array<uint32_t, 3> Grid = {1, 1, 1};
  /// The kernel's arguments.
  std::vector<uint8_t> Input;
  /// The numbers among them, any of which may decide how long a loop runs.
  std::vector<double> Numbers;
  /// Whether the launch is known to end soon, and so needs no timing.
  bool IsShort = false;
  std::vector<Binding> Bindings;
  std::vector<SamplerState> Samplers;

  uint32_t groupItems() const { return Block[0] * Block[1] * Block[2]; }
  unsigned groupWavefronts(const isa::Chip &C) const {
    return divideUp(groupItems(), C.waveSize());
  }
  uint64_t groups() const { return uint64_t(Grid[0]) * Grid[1] * Grid[2]; }
};

struct GridProgress {
  uint64_t NextGroup = 0;
  /// Why the device has stopped the launch. The commands around it have run.
  std::optional<Fault> Failure;
};

} // namespace r600::pipe

#endif // R600_CLOVER_RUNTIME_PIPE_STATE_H

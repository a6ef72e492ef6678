// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Buffers and images as a shader sees them, and the conversion of their
/// elements.

#ifndef R600_CLOVER_SIMULATOR_OPS_SURFACE_H
#define R600_CLOVER_SIMULATOR_OPS_SURFACE_H

#include "AMDGPUClover/ISA/Formats.h"
#include "AMDGPUClover/ISA/Program.h"
#include <bit>

namespace r600::card {

/// Four register values.
using Texel = std::array<uint32_t, 4>;
using Coordinates = std::array<int32_t, 3>;

// GCC 12 has only ARM's own name there.
#ifdef __aarch64__
using HostHalf = __fp16;
#else
using HostHalf = _Float16;
#endif

constexpr uint32_t reverseBits(uint32_t X) {
  X = (X & 0x55555555) << 1 | (X >> 1 & 0x55555555);
  X = (X & 0x33333333) << 2 | (X >> 2 & 0x33333333);
  return __builtin_bswap32((X & 0x0F0F0F0F) << 4 | (X >> 4 & 0x0F0F0F0F));
}

inline float asFloat(uint32_t Bits) { return std::bit_cast<float>(Bits); }
inline uint32_t asBits(float Value) { return std::bit_cast<uint32_t>(Value); }

struct ElementFormat {
  const isa::Layout *Layout = nullptr;
  isa::DataFormat::NumberType Number = isa::DataFormat::Integer;
  bool Signed = false;
  /// Whether a write rounds a half toward zero.
  bool Truncates = false;

  static ElementFormat of(isa::DataFormat F) {
    return {isa::findLayout(F.Layout), F.Number, F.Signed};
  }

  bool yieldsIntegers() const {
    return Number == isa::DataFormat::Integer && !Layout->IsFloat;
  }
  uint32_t one() const { return yieldsIntegers() ? 1 : asBits(1); }
  /// Whether a register gets the bits that memory holds.
  bool isRaw() const {
    return yieldsIntegers() || (Layout->IsFloat && Layout->ComponentBytes == 4);
  }

  /// Missing components read as 0, 0, 0, 1.
  Texel read(const uint8_t *Element) const;
  void write(uint8_t *Element, const Texel &Value) const;
  Texel select(const Texel &Value, isa::Swizzle Selectors) const;
};

struct Surface {
  enum ShapeType : uint8_t {
    Buffer,
    Line,
    LineArray,
    Plane,
    PlaneArray,
    Volume
  };

  ShapeType Shape = Buffer;
  bool IsCached = true;
  uint8_t *Data = nullptr;
  /// On the card.
  uint64_t Address = 0;
  /// An access checks against this, whatever the other fields claim.
  uint32_t Bytes = 0;
  ElementFormat Format;
  isa::Swizzle Select = {0, 1, 2, 3};
  /// Elements along each axis. An array's layers are on the third.
  std::array<uint32_t, 3> Size = {0, 1, 1};
  /// Bytes between neighbours along each axis.
  std::array<uint64_t, 3> Pitch = {};

  unsigned dimensions() const {
    return Shape == Volume ? 3 : Shape >= Plane ? 2 : 1;
  }
  bool isArray() const { return Shape == LineArray || Shape == PlaneArray; }

  /// Returns null unless all \p Count bytes at \p Offset lie inside.
  uint8_t *bytesAt(uint64_t Offset, unsigned Count) const {
    return Offset + Count <= Bytes ? Data + Offset : nullptr;
  }

  /// Returns null outside the surface.
  uint8_t *elementAt(Coordinates At) const {
    uint64_t Offset = 0;
    for (unsigned Axis = 0; Axis != 3; ++Axis) {
      if (uint32_t(At[Axis]) >= Size[Axis])
        return nullptr;
      Offset += uint32_t(At[Axis]) * Pitch[Axis];
    }
    return bytesAt(Offset, Format.Layout->bytes());
  }
};

} // namespace r600::card

#endif // R600_CLOVER_SIMULATOR_OPS_SURFACE_H

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Memory, and boxes of bytes in it.

#ifndef R600_CLOVER_RUNTIME_PIPE_PLACE_H
#define R600_CLOVER_RUNTIME_PIPE_PLACE_H

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace r600::pipe {

/// Memory that a device can reach. The driver chooses its address, and may
/// change that between two commands.
struct Resource {
  virtual ~Resource() = default;

  size_t Bytes = 0;
  /// Where the host sees it. Null unless it is for staging.
  uint8_t *Data = nullptr;
};

/// Bytes, rows and slices.
using Extent = std::array<size_t, 3>;

/// The corner of a box.
struct Place {
  static Place onHost(const void *Data, size_t RowPitch = 0,
                      size_t SlicePitch = 0) {
    return {nullptr, reinterpret_cast<uintptr_t>(Data), RowPitch, SlicePitch};
  }

  Place at(Extent Offset) const {
    Place Moved = *this;
    Moved.Address +=
        Offset[0] + (Offset[1] * RowPitch) + (Offset[2] * SlicePitch);
    return Moved;
  }
  /// The address after the last byte of a box of \p Size.
  size_t end(Extent Size) const {
    return at({Size[0], Size[1] - 1, Size[2] - 1}).Address;
  }
  uint8_t *data() const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it was a pointer before.
    return reinterpret_cast<uint8_t *>(Address);
  }

  /// Null for the host's own memory.
  Resource *Of = nullptr;
  size_t Address = 0;
  size_t RowPitch = 0;
  size_t SlicePitch = 0;
};

/// Calls \p Visit with the two places and the length of each run of bytes that
/// has no gap in either box, and at most \p Most bytes.
void forEachRun(Place A, Place B, Extent Size, size_t Most, auto Visit) {
  if (A.RowPitch == Size[0] && B.RowPitch == Size[0])
    Size = {Size[0] * Size[1], 1, Size[2]};
  if (Size[1] == 1 && A.SlicePitch == Size[0] && B.SlicePitch == Size[0])
    Size = {Size[0] * Size[2], 1, 1};
  for (size_t Slice = 0; Slice != Size[2]; ++Slice)
    for (size_t Row = 0; Row != Size[1]; ++Row)
      for (size_t Done = 0; Done < Size[0]; Done += Most)
        Visit(A.at({Done, Row, Slice}), B.at({Done, Row, Slice}),
              std::min(Size[0] - Done, Most));
}

} // namespace r600::pipe

#endif // R600_CLOVER_RUNTIME_PIPE_PLACE_H

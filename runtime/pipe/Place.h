// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Boxes of bytes, on the host or on the card.

#ifndef R600_CLOVER_RUNTIME_PIPE_PLACE_H
#define R600_CLOVER_RUNTIME_PIPE_PLACE_H

#include "pipe/Winsys.h"

namespace r600::pipe {

/// Bytes, rows and slices.
using Extent = std::array<size_t, 3>;

/// The corner of a box.
struct Place {
  enum SpaceType : uint8_t { InHost, InPool, InBuffer };

  static Place onHost(const void *Data, size_t RowPitch = 0,
                      size_t SlicePitch = 0) {
    return {reinterpret_cast<uintptr_t>(Data), RowPitch, SlicePitch, InHost};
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

  size_t Address = 0;
  size_t RowPitch = 0;
  size_t SlicePitch = 0;
  SpaceType Space = InPool;
  const BufferObject *Buffer = nullptr;
};

/// Calls \p Visit with the two places and the length of each run of bytes that
/// has no gap in either box.
void forEachRun(Place A, Place B, Extent Size, auto Visit) {
  if (A.RowPitch == Size[0] && B.RowPitch == Size[0])
    Size = {Size[0] * Size[1], 1, Size[2]};
  if (Size[1] == 1 && A.SlicePitch == Size[0] && B.SlicePitch == Size[0])
    Size = {Size[0] * Size[2], 1, 1};
  for (size_t Slice = 0; Slice != Size[2]; ++Slice)
    for (size_t Row = 0; Row != Size[1]; ++Row)
      Visit(A.at({0, Row, Slice}), B.at({0, Row, Slice}), Size[0]);
}

} // namespace r600::pipe

#endif // R600_CLOVER_RUNTIME_PIPE_PLACE_H

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The one buffer object that holds all memory that kernels address.

#ifndef R600_CLOVER_RUNTIME_PIPE_POOL_H
#define R600_CLOVER_RUNTIME_PIPE_POOL_H

#include "pipe/Winsys.h"
#include <map>
#include <mutex>
#include <set>

namespace r600::pipe {

/// Part of the pool. Its offset is its address in a kernel.
struct Range {
  uint32_t Offset = 0;
  uint32_t Bytes = 0;
};

class Pool {
public:
  /// Textures and RATs can start at any multiple of this.
  static constexpr uint32_t Alignment = 512;

  explicit Pool(Winsys &W);

  /// Never returns offset 0, which is the null pointer. Throws std::bad_alloc.
  Range allocate(size_t Bytes);
  void release(Range R);

  uint8_t *data(uint32_t Offset) const {
    return Storage->Bytes.data() + Offset;
  }
  const BufferObject &storage() const { return *Storage; }

private:
  void addGap(size_t Offset, size_t Bytes);
  void removeGap(size_t Offset, size_t Bytes);

  Winsys &Owner;
  std::unique_ptr<BufferObject> Storage;
  std::mutex Lock;
  /// The free ranges: sizes by offset, and offsets by size.
  std::map<size_t, size_t> Gaps;
  std::set<std::pair<size_t, size_t>> GapsBySize;
};

} // namespace r600::pipe

#endif // R600_CLOVER_RUNTIME_PIPE_POOL_H

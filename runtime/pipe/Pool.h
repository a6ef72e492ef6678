// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The one buffer object that holds all memory that kernels address. It starts
/// small, so that programs can share a card, and grows as ranges come into use.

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

  size_t end() const { return size_t(Offset) + Bytes; }
};

class Pool {
public:
  /// Textures and RATs can start at any multiple of this.
  static constexpr uint32_t Alignment = 512;

  explicit Pool(Winsys &W);

  /// Takes only addresses, and never 0, which is the null pointer. Throws
  /// std::bad_alloc.
  Range allocate(size_t Bytes);
  void release(Range R);
  /// In all, and in the largest gap.
  std::pair<size_t, size_t> freeBytes() const;

  /// Null until a range has been used.
  std::shared_ptr<const BufferObject> storage() const;
  /// Makes storage of at least \p Bytes. Throws std::bad_alloc.
  std::shared_ptr<const BufferObject> makeStorage(size_t Bytes) const;
  /// \p Larger must have the contents already.
  void adopt(std::shared_ptr<const BufferObject> Larger);

private:
  size_t endOfRanges() const;
  void addGap(size_t Offset, size_t Bytes);
  void removeGap(size_t Offset, size_t Bytes);

  Winsys &Owner;
  mutable std::mutex Lock;
  std::shared_ptr<const BufferObject> Storage;
  /// The free ranges: sizes by offset, and offsets by size.
  std::map<size_t, size_t> Gaps;
  std::set<std::pair<size_t, size_t>> GapsBySize;
};

} // namespace r600::pipe

#endif // R600_CLOVER_RUNTIME_PIPE_POOL_H

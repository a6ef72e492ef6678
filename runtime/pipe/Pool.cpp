// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// A best-fit allocator.

#include "pipe/Pool.h"
#include "isa/Support.h"

namespace r600::pipe {

constexpr size_t PageBytes = 4096;

/// A spare block follows each buffer, so that the checking mode can tell an
/// overrun from an access to a neighbour.
static size_t footprint(size_t Bytes) {
  return alignUp(Bytes, Pool::Alignment) + Pool::Alignment;
}

static std::span<uint8_t> wholePages(const BufferObject &Storage, Range R) {
  size_t First = alignUp(R.Offset, PageBytes);
  size_t End = (size_t(R.Offset) + R.Bytes) / PageBytes * PageBytes;
  return Storage.Bytes.subspan(First, std::max(End, First) - First);
}

Pool::Pool(Winsys &W) : Owner(W), Storage(W.createBuffer(W.Info.PoolBytes)) {
  addGap(PageBytes, Storage->Bytes.size() - PageBytes);
}

void Pool::addGap(size_t Offset, size_t Bytes) {
  Gaps[Offset] = Bytes;
  GapsBySize.emplace(Bytes, Offset);
}

void Pool::removeGap(size_t Offset, size_t Bytes) {
  Gaps.erase(Offset);
  GapsBySize.erase({Bytes, Offset});
}

Range Pool::allocate(size_t Bytes) {
  std::lock_guard Guard(Lock);
  size_t Needed = footprint(std::min(Bytes, Storage->Bytes.size()));
  auto Best = GapsBySize.lower_bound({Needed, 0});
  if (Best == GapsBySize.end())
    throw std::bad_alloc();
  auto [Size, Offset] = *Best;
  removeGap(Offset, Size);
  if (Size != Needed)
    addGap(Offset + Needed, Size - Needed);
  Range R{uint32_t(Offset), uint32_t(Bytes)};
  Owner.advise(wholePages(*Storage, R), true);
  return R;
}

void Pool::release(Range R) {
  Owner.advise(wholePages(*Storage, R), false);
  std::lock_guard Guard(Lock);
  size_t First = R.Offset;
  size_t End = First + footprint(R.Bytes);
  if (auto After = Gaps.find(End); After != Gaps.end()) {
    End += After->second;
    removeGap(After->first, After->second);
  }
  if (auto After = Gaps.lower_bound(First); After != Gaps.begin())
    if (auto [Offset, Bytes] = *std::prev(After); Offset + Bytes == First) {
      First = Offset;
      removeGap(Offset, Bytes);
    }
  addGap(First, End - First);
}

} // namespace r600::pipe

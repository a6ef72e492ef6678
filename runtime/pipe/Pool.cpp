// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// A best-fit allocator.

#include "pipe/Pool.h"
#include "AMDGPUClover/ISA/Support.h"

namespace r600::pipe {

constexpr size_t PageBytes = 4096;

/// A spare block follows each buffer, so that the checking mode can tell an
/// overrun from an access to a neighbour.
static size_t footprint(size_t Bytes) {
  return alignUp(Bytes, Pool::Alignment) + Pool::Alignment;
}

Pool::Pool(Winsys &W) : Owner(W) {
  addGap(PageBytes, W.Info.PoolBytes - PageBytes);
  // The software card's pages cost nothing until they are used.
  if (W.Info.IsSimulated)
    Storage = W.createBuffer(W.Info.PoolBytes, Domain::Vram);
}

std::shared_ptr<const BufferObject> Pool::storage() const {
  std::lock_guard Guard(Lock);
  return Storage;
}

std::pair<size_t, size_t> Pool::freeBytes() const {
  std::lock_guard Guard(Lock);
  size_t Total = 0;
  for (auto [Offset, Bytes] : Gaps)
    Total += Bytes;
  return {Total, Gaps.empty() ? 0 : GapsBySize.rbegin()->first};
}

size_t Pool::endOfRanges() const {
  std::lock_guard Guard(Lock);
  size_t Limit = Owner.Info.PoolBytes;
  auto Last = Gaps.rbegin();
  return Last != Gaps.rend() && Last->first + Last->second == Limit
             ? Last->first
             : Limit;
}

std::shared_ptr<const BufferObject> Pool::makeStorage(size_t Bytes) const {
  // Each growth copies the whole pool, but the desktop needs VRAM too.
  constexpr size_t Step = 16 << 20;
  size_t Ample = alignUp(std::max(Bytes, endOfRanges()) * 5 / 4, Step);
  // Room to spare is not worth leaving VRAM for.
  if (Bytes <= Owner.Info.VramBytes)
    Ample = std::min(Ample, Owner.Info.VramBytes);
  try {
    return Owner.createBuffer(std::min(Ample, Owner.Info.PoolBytes),
                              Domain::Vram);
  } catch (const std::bad_alloc &) {
    return Owner.createBuffer(std::max(Bytes, Step), Domain::Vram);
  }
}

void Pool::adopt(std::shared_ptr<const BufferObject> Larger) {
  std::lock_guard Guard(Lock);
  Storage = std::move(Larger);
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
  size_t Needed = footprint(std::min(Bytes, Owner.Info.PoolBytes));
  auto Best = GapsBySize.lower_bound({Needed, 0});
  if (Best == GapsBySize.end())
    throw std::bad_alloc();
  auto [Size, Offset] = *Best;
  removeGap(Offset, Size);
  if (Size != Needed)
    addGap(Offset + Needed, Size - Needed);
  if (Storage)
    Owner.advise(*Storage, Offset, Bytes, /*InUse=*/true);
  return {uint32_t(Offset), uint32_t(Bytes)};
}

void Pool::release(Range R) {
  std::lock_guard Guard(Lock);
  if (Storage)
    Owner.advise(*Storage, R.Offset, R.Bytes, /*InUse=*/false);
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

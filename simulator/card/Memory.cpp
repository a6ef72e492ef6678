// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Hands out and resolves addresses.

#include "simulator/card/Memory.h"

namespace r600::card {

void Memory::addGap(uint64_t Address, uint64_t Bytes) {
  Gaps[Address] = Bytes;
  GapsBySize.emplace(Bytes, Address);
}

void Memory::removeGap(uint64_t Address) {
  GapsBySize.erase({Gaps[Address], Address});
  Gaps.erase(Address);
}

/// An unused page follows each range.
static uint64_t footprint(size_t Bytes) { return Bytes + Memory::PageBytes; }

uint64_t Memory::attach(size_t Bytes,
                        const std::function<uint8_t *(uint64_t)> &Find) {
  std::lock_guard Guard(Lock);
  uint64_t Taken = footprint(Bytes);
  auto Best = GapsBySize.lower_bound({Taken, 0});
  if (Best == GapsBySize.end())
    throw std::bad_alloc();
  auto [Size, Address] = *Best;
  Ranges[Address] = {Find(Address), Bytes};
  removeGap(Address);
  if (Size != Taken)
    addGap(Address + Taken, Size - Taken);
  return Address;
}

uint64_t Memory::attach(std::span<uint8_t> Bytes) {
  return attach(Bytes.size(), [&](uint64_t) { return Bytes.data(); });
}

void Memory::detach(uint64_t Address) {
  std::lock_guard Guard(Lock);
  uint64_t End = Address + footprint(Ranges.extract(Address).mapped().size());
  if (auto After = Gaps.find(End); After != Gaps.end()) {
    End += After->second;
    removeGap(After->first);
  }
  if (auto After = Gaps.lower_bound(Address); After != Gaps.begin())
    if (auto [Start, Bytes] = *std::prev(After); Start + Bytes == Address) {
      Address = Start;
      removeGap(Start);
    }
  addGap(Address, End - Address);
}

std::span<uint8_t> Memory::from(uint64_t Address) const {
  std::lock_guard Guard(Lock);
  auto After = Ranges.upper_bound(Address);
  if (After == Ranges.begin())
    return {};
  auto [Start, Range] = *std::prev(After);
  return Range.subspan(std::min<uint64_t>(Address - Start, Range.size()));
}

} // namespace r600::card

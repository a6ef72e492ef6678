// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Hands out and resolves addresses.

#include "card/Memory.h"

namespace r600::card {

uint64_t Memory::findRoom(size_t Bytes) const {
  std::lock_guard Guard(Lock);
  // An unused page lies at address 0 and between any two ranges.
  uint64_t Address = PageBytes;
  for (auto [Start, Range] : Ranges) {
    if (Address + Bytes + PageBytes <= Start)
      break;
    Address = Start + Range.size() + PageBytes;
  }
  return Address;
}

void Memory::attachAt(uint64_t Address, std::span<uint8_t> Bytes) {
  std::lock_guard Guard(Lock);
  Ranges[Address] = Bytes;
}

uint64_t Memory::attach(std::span<uint8_t> Bytes) {
  std::lock_guard Guard(Lock);
  uint64_t Address = findRoom(Bytes.size());
  attachAt(Address, Bytes);
  return Address;
}

void Memory::detach(uint64_t Address) {
  std::lock_guard Guard(Lock);
  Ranges.erase(Address);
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

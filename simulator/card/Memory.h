// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The card's address space. Everything that the card reads or writes lies in a
/// range that was attached here.

#ifndef R600_CLOVER_SIMULATOR_CARD_MEMORY_H
#define R600_CLOVER_SIMULATOR_CARD_MEMORY_H

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <span>

namespace r600::card {

class Memory {
public:
  static constexpr size_t PageBytes = 4096;

  /// Returns the address of \p Bytes, which must be whole pages.
  uint64_t attach(std::span<uint8_t> Bytes);
  /// The same for memory whose place on the host depends on the address.
  uint64_t attach(size_t Bytes, const std::function<uint8_t *(uint64_t)> &Find);
  void detach(uint64_t Address);

  /// Returns the bytes from \p Address to the end of its range, if it has one.
  std::span<uint8_t> from(uint64_t Address) const;

private:
  void addGap(uint64_t Address, uint64_t Bytes);
  void removeGap(uint64_t Address);

  mutable std::mutex Lock;
  std::map<uint64_t, std::span<uint8_t>> Ranges;
  /// What is free, by address and by size. Page 0 is never used.
  static constexpr uint64_t AllBytes = (1ULL << 40) - PageBytes;
  std::map<uint64_t, uint64_t> Gaps = {{PageBytes, AllBytes}};
  std::set<std::pair<uint64_t, uint64_t>> GapsBySize = {{AllBytes, PageBytes}};
};

} // namespace r600::card

#endif // R600_CLOVER_SIMULATOR_CARD_MEMORY_H

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The card's address space. Everything that the card reads or writes lies in a
/// range that was attached here.

#ifndef R600_CLOVER_RUNTIME_CARD_MEMORY_H
#define R600_CLOVER_RUNTIME_CARD_MEMORY_H

#include <cstdint>
#include <map>
#include <mutex>
#include <span>

namespace r600::card {

class Memory {
public:
  static constexpr size_t PageBytes = 4096;

  /// Returns the address of \p Bytes, which must be whole pages.
  uint64_t attach(std::span<uint8_t> Bytes);
  void detach(uint64_t Address);
  /// The two steps of attach, for one thread that needs the address first.
  uint64_t findRoom(size_t Bytes) const;
  void attachAt(uint64_t Address, std::span<uint8_t> Bytes);

  /// Returns the bytes from \p Address to the end of its range, if it has one.
  std::span<uint8_t> from(uint64_t Address) const;

private:
  mutable std::recursive_mutex Lock;
  std::map<uint64_t, std::span<uint8_t>> Ranges;
};

} // namespace r600::card

#endif // R600_CLOVER_RUNTIME_CARD_MEMORY_H

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Who has touched each dword of a memory, so as to find races, and which of
/// its bytes have values.

#ifndef R600_CLOVER_SIMULATOR_CHECKER_HISTORY_H
#define R600_CLOVER_SIMULATOR_CHECKER_HISTORY_H

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace r600::card {

/// The lower two read, and the others write.
enum class Use : uint8_t { Read, AtomicRead, Write, Atomic };

struct Access {
  /// Numbers the stretches between barriers, through all groups of a launch.
  /// The asynchronous copies are numbered in the same way.
  uint32_t Interval = 0;
  /// Which probe announced it, from 1.
  uint32_t Site : 19 = 0;
  /// Whether it is part of an asynchronous copy, which no work-item owns.
  uint32_t IsCopy : 1 = 0;
  /// In its group.
  uint32_t Item : 8 = 0;
  /// A bit for each byte of the dword.
  uint32_t Bytes : 4 = 0;
};

/// How far the group has come that makes an access.
struct Clock {
  /// Whether only a barrier could order \p Earlier before what happens now.
  bool isOpen(Access Earlier) const {
    if (Earlier.Site == 0 || Earlier.Interval < FirstOfGroup)
      return Earlier.Site != 0 && IsSharedByGroups;
    return Earlier.IsCopy ? CopyIsPending[Earlier.Interval - FirstOfGroup]
                          : Earlier.Interval == Interval;
  }

  uint32_t FirstOfGroup, Interval;
  const std::vector<bool> &CopyIsPending;
  bool IsSharedByGroups;
};

/// For each use, a dword remembers two accesses. Each takes room only in the
/// pages where it occurs.
class History {
public:
  explicit History(size_t Bytes);

  struct Conflict {
    Access With;
    Use How;
  };
  /// Adds an access, and returns an earlier one that races with it. \p Value is
  /// the dword of which a write takes its bytes.
  std::optional<Conflict> add(uint32_t Address, Use How, Access Now,
                              uint32_t Value, const Clock &Time);

  /// Returns a bit for each byte that has no value, if the dword was written.
  std::optional<uint8_t> findUnset(uint32_t Address) const {
    const auto &States = Pages[Address / PageBytes].States;
    uint8_t State = States ? (*States)[Address % PageBytes / 4] : 0;
    return State ? std::optional<uint8_t>(State & ~Written) : std::nullopt;
  }
  void setUnset(uint32_t Address, uint8_t Bytes);
  /// No dword counts as written any more.
  void forgetValues();

private:
  static constexpr uint32_t PageBytes = 16384;
  static constexpr uint8_t Written = 0x10;
  template <typename T>
  using Plane = std::unique_ptr<std::array<T, PageBytes / 4>>;
  struct Page {
    /// By use.
    std::array<std::array<Plane<Access>, 2>, 4> Accesses;
    /// Of the two writes.
    std::array<Plane<uint32_t>, 2> Values;
    Plane<uint8_t> States;
  };

  std::vector<Page> Pages;
};

/// Makes a byte of ones of each of four bits.
constexpr uint32_t spreadBits(uint32_t Bits) {
  return ((Bits & 0xF) * 0x00204081 & 0x01010101) * 0xFF;
}

} // namespace r600::card

#endif // R600_CLOVER_SIMULATOR_CHECKER_HISTORY_H

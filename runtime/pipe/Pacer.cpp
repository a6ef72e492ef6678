// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Estimates how long a stream will take.

#include "pipe/Pacer.h"
#include <algorithm>

namespace r600::pipe {

/// A hundredth of Linux's limit: it also keeps the desktop alive.
constexpr double StreamSeconds = 0.1;
/// How far a stream may go beyond what has been timed.
constexpr uint64_t Growth = 8;

Pacer::Pacer(const DeviceInfo &Info) {
  constexpr unsigned GroupsOfSimd = 8;
  GroupsPerRound = uint64_t(GroupsOfSimd) * Info.ComputeUnits;
}

/// Any argument but an address may be the bound of a loop.
static std::vector<uint32_t> findBounds(const GridInfo &Grid) {
  std::vector<uint32_t> Dwords(Grid.Input.size() / 4);
  std::copy_n(Grid.Input.begin(), Dwords.size() * 4,
              reinterpret_cast<uint8_t *>(Dwords.data()));
  for (const BufferUse &Use : Grid.Buffers)
    std::ranges::replace(Dwords, Use.Where.Offset, 0U);
  return Dwords;
}

uint64_t Pacer::admit(Pace &Known, const GridInfo &Grid, uint64_t Wanted) {
  std::vector<uint32_t> Arguments = findBounds(Grid);
  bool IsFamiliar = Known.Rounds != 0 &&
                    std::ranges::equal(Arguments, Known.Arguments,
                                       [](uint32_t New, uint32_t Old) {
                                         return New <= Growth * (Old + Growth);
                                       });
  uint64_t Rounds = divideUp(Wanted, GroupsPerRound);
  if (!IsFamiliar) {
    if (!Admitted.empty())
      return 0;
    if (Rounds > 1)
      Known.Rounds = 0;
    Rounds = 1;
    Expected = StreamSeconds;
  } else {
    auto Found = Admitted.find(&Known);
    uint64_t Taken = Found == Admitted.end() ? 0 : Found->second.Rounds;
    double Affordable =
        std::max(StreamSeconds - Expected, 0.0) / Known.SecondsPerRound;
    Rounds =
        std::min({Rounds, (Growth * Known.Rounds) - Taken,
                  std::max<uint64_t>(uint64_t(Affordable), Admitted.empty())});
    if (Rounds == 0)
      return 0;
    Expected += double(Rounds) * Known.SecondsPerRound;
  }

  Pace &Part = Admitted[&Known];
  Part.Rounds += Rounds;
  Part.Arguments.resize(Arguments.size());
  std::ranges::transform(Arguments, Part.Arguments, Part.Arguments.begin(),
                         std::ranges::max);
  return std::min(Wanted, Rounds * GroupsPerRound);
}

void Pacer::learn(std::optional<double> Seconds) {
  for (auto &[Known, Part] : Admitted) {
    // Any one of the stream's kernels may have taken all of its time.
    Part.SecondsPerRound =
        std::max(Seconds.value_or(0), 1e-6) / double(Part.Rounds);
    Part.Rounds = Seconds ? std::max(Part.Rounds, Known->Rounds) : 0;
    *Known = std::move(Part);
  }
  Admitted.clear();
  Expected = 0;
}

} // namespace r600::pipe

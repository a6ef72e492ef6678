// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Estimates how long a stream will take.

#include "driver/Pacer.h"
#include <algorithm>
#include <cmath>
#include <span>

namespace r600::driver {

/// A hundredth of Linux's limit: it also keeps the desktop alive.
constexpr double StreamSeconds = 0.1;
/// How far a stream may go beyond what has been timed.
constexpr uint64_t Growth = 8;

/// A loop may run to any argument, to a size of the range, or to the end of a
/// buffer. Its step may be a small fraction.
static std::vector<double> findBounds(const GridInfo &Grid) {
  std::vector<double> Bounds = {double(Grid.groupItems())};
  for (unsigned Axis = 0; Axis != 3; ++Axis)
    Bounds.push_back(double(Grid.Grid[Axis]) * Grid.Block[Axis]);
  for (const pipe::Binding &B : Grid.Bindings)
    Bounds.push_back(B.Bytes);
  // Small numbers, such as flags, come and go without meaning much. Nor can any
  // loop be as long as a large one.
  auto Limit = [](double Rounds) {
    return std::fmin(Rounds, 1 << 28) + Growth;
  };
  for (double Number : Grid.Numbers) {
    Bounds.push_back(Limit(std::fabs(Number)));
    Bounds.push_back(Limit(Number != 0 ? 1 / std::fabs(Number) : 0));
  }
  return Bounds;
}

/// How many times as long a round may take, if each bound is that of a loop
/// inside the others. With \p MayBeSteps, one that shrinks counts too.
static double estimateSlowdown(std::span<const double> Timed,
                               std::span<const double> Now, bool MayBeSteps) {
  if (Timed.size() != Now.size())
    return INFINITY;
  double Slowdown = 1;
  for (size_t I = 0; I != Now.size(); ++I)
    Slowdown *= std::max(Now[I] / Timed[I], MayBeSteps ? Timed[I] / Now[I] : 1);
  return Slowdown;
}

uint64_t Pacer::admit(Pace &Known, const GridInfo &Grid, uint64_t Wanted) {
  std::vector<double> Bounds = findBounds(Grid);
  uint64_t Rounds = divideUp(Wanted, GroupsPerRound);
  // To time a launch of one round anew would not make it any shorter.
  double Slowdown =
      estimateSlowdown(Known.Bounds, Bounds, /*MayBeSteps=*/Rounds > 1);
  bool IsFamiliar = Known.Rounds != 0 && Slowdown <= Growth;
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
    double SecondsPerRound = Known.SecondsPerRound * Slowdown;
    double Affordable =
        std::max(StreamSeconds - Expected, 0.0) / SecondsPerRound;
    Rounds =
        std::min({Rounds, (Growth * Known.Rounds) - Taken,
                  std::max<uint64_t>(uint64_t(Affordable), Admitted.empty())});
    if (Rounds == 0)
      return 0;
    Expected += double(Rounds) * SecondsPerRound;
  }

  Pace &Part = Admitted[&Known];
  Part.Rounds += Rounds;
  Part.Bounds.resize(Bounds.size());
  std::ranges::transform(Bounds, Part.Bounds, Part.Bounds.begin(),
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

} // namespace r600::driver

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The steps of the self-test.

#ifndef R600_TOOLS_CLOVER_SELFTEST_STEP_H
#define R600_TOOLS_CLOVER_SELFTEST_STEP_H

#include "Bench.h"
#include <functional>
#include <set>

namespace r600::selftest {

/// How likely a step is to hang a card. Steps run in this order.
enum class Risk : uint8_t {
  /// Mesa's Clover has launched such kernels on real cards.
  Known,
  /// Single instructions, in code that no compiler wrote.
  Instruction,
  Timing,
  /// It needs state that only our driver sets for compute.
  OurState,
  TimingOfOurState,
  Scratch,
  /// It reaches past the end of a buffer, or for the last registers.
  Edge
};

struct Step {
  std::string Name;
  Risk Level;
  /// Returns the line for the report. Throws if the card is wrong.
  std::function<std::string(Bench &)> Run;

  bool operator<(const Step &Other) const { return Level < Other.Level; }
};

/// Steps of equal risk keep their order.
using Plan = std::multiset<Step>;

/// Each compares a feature's results with the host's.
void addChecks(Plan &Steps);
/// Each tries what the driver does around a launch, or a guess that it makes.
void addDriverSteps(Plan &Steps);
/// Each asks what the card does where docs/card.md can only infer it.
void addExperiments(Plan &Steps);
/// Each repeats its work until a launch takes \p Seconds.
void addTimings(Plan &Steps, double Seconds);

} // namespace r600::selftest

#endif // R600_TOOLS_CLOVER_SELFTEST_STEP_H

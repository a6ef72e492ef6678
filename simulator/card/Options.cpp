// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Reads the card's options from the settings.

#include "simulator/card/Options.h"
#include <fstream>
#include <sched.h>

namespace r600::card {

static unsigned countCores() {
  cpu_set_t Allowed;
  return sched_getaffinity(0, sizeof(Allowed), &Allowed) == 0
             ? CPU_COUNT(&Allowed)
             : 1;
}

unsigned Options::threads() const {
  static const unsigned Cores = countCores();
  return Threads != 0 ? Threads : Cores;
}

Options Options::fromSettings() {
  Options O;
  O.Check = settings::Check.get() != settings::Checking::Off;
  O.Probe = settings::Check.get() == settings::Checking::All;
  O.Unchecked = settings::Unchecked.get();
  O.Seed = settings::Seed.get();
  O.Approximations = settings::Approximations.get();
  O.Quirks.Bits = settings::Quirks.getSet();
  // A wrong value is to be reported now, and not by a launch.
  settings::Vectors.get();
  O.TimeLimit = decltype(O.TimeLimit)(settings::Timeout.get());
  O.Threads = settings::Threads.get();

  std::string Path = settings::Counters.get();
  if (Path.empty())
    return O;
  if (!std::ofstream(Path, std::ios::app))
    throw std::invalid_argument("R600_CLOVER_COUNTERS: cannot write " + Path);
  O.OnLaunch = [Path](const Statistics &S) {
    std::ofstream File(Path, std::ios::app);
    File << "bundles " << S.Bundles << "\nestimated_ns "
         << uint64_t(S.Time.Nanoseconds) << '\n';
    for (const auto &[Name, Count] : S.Opcodes)
      File << Name << ' ' << Count << '\n';
  };
  return O;
}

} // namespace r600::card

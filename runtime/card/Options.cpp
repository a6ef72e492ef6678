// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The defaults of the card's options.

#include "card/Options.h"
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

} // namespace r600::card

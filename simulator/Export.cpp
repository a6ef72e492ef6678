// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The one symbol of the simulator's shared library, which the runtime's
/// LoadSimulator.cpp looks for.

#include "winsys/Winsys.h"

extern "C" [[gnu::visibility("default")]] r600::winsys::Winsys *
r600CloverOpenSimulator(const r600::isa::Chip *C) {
  return r600::winsys::openSimulator(*C).release();
}

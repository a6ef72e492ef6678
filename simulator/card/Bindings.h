// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Reads a launch's state out of the registers.

#ifndef R600_CLOVER_SIMULATOR_CARD_BINDINGS_H
#define R600_CLOVER_SIMULATOR_CARD_BINDINGS_H

#include "hardware/Registers.h"
#include "simulator/card/Launch.h"
#include "simulator/card/Memory.h"

namespace r600::card {

/// Fills in the sizes, and checks them against the chip and the stream's
/// set-up.
void readLaunchShape(Launch &L, const Registers &Regs, const isa::Chip &C);

/// Resolves each constant, resource and RAT that the launch's kernel uses.
void resolveBindings(Launch &L, const Registers &Regs, const Memory &Mem);

} // namespace r600::card

#endif // R600_CLOVER_SIMULATOR_CARD_BINDINGS_H

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The memory of a typical card with each chip.

#include "timing/Machine.h"

namespace r600::timing {

Machine::Machine(const isa::Chip &C) : Chip(C) {
  static constexpr struct {
    std::string_view Name;
    unsigned Channels;
    double Bandwidth;
    unsigned LdsBanks;
  } Cards[] = {{"aruba", 4, 29.9, 32},  {"barts", 8, 134.4, 32},
               {"caicos", 2, 25.6, 16}, {"cayman", 8, 176, 32},
               {"cedar", 2, 12.8, 16},  {"cypress", 8, 153.6, 32},
               {"hemlock", 8, 128, 32}, {"juniper", 4, 76.8, 32},
               {"palm", 2, 8.5, 16},    {"redwood", 4, 64, 16},
               {"sumo", 4, 29.9, 16},   {"sumo2", 4, 25.6, 16},
               {"turks", 4, 64, 16}};
  for (const auto &Card : Cards)
    if (Card.Name == C.Name) {
      Channels = Card.Channels;
      Bandwidth = Card.Bandwidth;
      LdsBanks = Card.LdsBanks;
    }
}

double Machine::lineCycles() const {
  double BytesPerCycle =
      Bandwidth * MemoryEfficiency * 1e3 / Chip.Typical.Megahertz;
  return LineBytes * Channels / BytesPerCycle;
}

} // namespace r600::timing

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The card itself has no caches, no queues and no other clients, so it would
/// run a stream that a real one may not. This holds a stream to what AMD's
/// manuals ask of it. Mesa leaves some of that to chance, so only a stream with
/// pm4::OwnStateMarker is refused.

#ifndef R600_CLOVER_SIMULATOR_CHECKER_STATECHECKER_H
#define R600_CLOVER_SIMULATOR_CHECKER_STATECHECKER_H

#include "hardware/Registers.h"
#include "simulator/card/Launch.h"
#include "simulator/card/Packets.h"

namespace r600::card {

class StateChecker {
public:
  explicit StateChecker(const isa::Chip &C) : Chip(C) {}

  void restart();
  /// Takes each packet, before it is executed.
  void follow(const Packet<const uint32_t> &P);
  void checkDispatch(const Launch &L);

private:
  /// What the packets so far have left undone.
  struct Progress {
    bool OwnsState = false;
    bool KernelsRun = false;
    /// A copy that the prefetch parser has not waited for.
    bool CopyRuns = false;
    /// Cayman's compute state has been used, or has been freed.
    bool StateIsUsed = false, StateIsFreed = false;
    /// A bit for each constant buffer, since the last dispatch.
    uint32_t NewSizes = 0, NewAddresses = 0;
  };

  void require(bool Condition, const char *Problem) const;
  void followWrite(const Packet<const uint32_t> &P, uint32_t Register,
                   uint32_t Value);
  /// Refuses a register that the stream has not set.
  uint32_t read(uint32_t Register) const;
  void checkShares(const Launch &L) const;
  void checkConstantBuffers() const;
  void checkRat(unsigned Id) const;

  const isa::Chip &Chip;
  Progress SoFar;
  /// The registers that a dispatch is sure to find as they were written.
  Registers Known;
};

} // namespace r600::card

#endif // R600_CLOVER_SIMULATOR_CHECKER_STATECHECKER_H

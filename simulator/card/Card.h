// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The software card: it executes command streams, and the machine code that
/// they launch.

#ifndef R600_CLOVER_SIMULATOR_CARD_CARD_H
#define R600_CLOVER_SIMULATOR_CARD_CARD_H

#include "hardware/Registers.h"
#include "simulator/card/Dispatcher.h"
#include "simulator/card/Memory.h"
#include "simulator/card/Packets.h"
#include "simulator/checker/StateChecker.h"
#include <span>

namespace r600::card {

/// Of the clock that stamps the end of work, in kHz.
constexpr unsigned TimerRate = 27000;
uint64_t readTimer();

/// As Linux has it. That is a sixteenth of a wavefront, but for Caicos.
inline unsigned countQuadPipes(const isa::Chip &C) {
  return C.Name == std::string_view("caicos") ? 2 : C.waveSize() / 16;
}

class Card {
public:
  Card(const isa::Chip &C, Options Settings)
      : Chip(C), Model(C), Settings(std::move(Settings)) {}

  const isa::Chip &chip() const { return Chip; }
  Memory &memory() { return Mem; }
  /// May be changed between streams.
  Options &options() { return Settings; }
  const Options &options() const { return Settings; }

  /// Runs a stream whose addresses have been relocated, to its end or to the
  /// first Fault. Only one stream may run at a time.
  void execute(std::span<const uint32_t> Stream);

  // The steps of that, for a caller that goes on after a dispatch's Fault.
  using Command = Packet<const uint32_t>;
  void startStream();
  void execute(const Command &P);

private:
  std::span<uint8_t> bytesAt(uint64_t Address, size_t Count) const;
  void copy(const Command &P);
  void write(uint64_t Address, uint64_t Value, size_t Bytes);
  void signal(const Command &P);
  void wait(const Command &P) const;
  const Kernel &findKernel();
  void dispatch(const Command &P);

  const isa::Chip &Chip;
  const timing::Machine Model;
  Options Settings;
  Memory Mem;
  Registers Regs;
  StateChecker State{Chip};
  std::span<const uint32_t> BufferList;
  std::map<std::pair<uint64_t, TranslationMode>, std::unique_ptr<Kernel>>
      Kernels;
  /// Kept for the sake of its vectors' memory.
  Launch Current;
  Dispatcher Cores;
};

} // namespace r600::card

#endif // R600_CLOVER_SIMULATOR_CARD_CARD_H

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// How the card runs, and how it can be watched.

#ifndef R600_CLOVER_SIMULATOR_CARD_OPTIONS_H
#define R600_CLOVER_SIMULATOR_CARD_OPTIONS_H

#include "common/Settings.h"
#include "hardware/Registers.h"
#include "simulator/timing/Costs.h"
#include "simulator/timing/Estimate.h"
#include <chrono>
#include <functional>
#include <map>
#include <span>
#include <string>

namespace llvm::clover {
struct KernelDescriptor;
} // namespace llvm::clover

namespace r600::card {

/// What the wavefronts of one launch executed.
struct Statistics {
  uint64_t Wavefronts = 0;
  uint64_t Bundles = 0;
  uint64_t AluInstructions = 0;
  uint64_t Fetches = 0;
  uint64_t Writes = 0;
  /// Summed over bundles: the lanes that were active, and those that exist.
  uint64_t ActiveLanes = 0;
  uint64_t ValidLanes = 0;
  /// By opcode name, and "relative" for indexed register operands.
  std::map<std::string, uint64_t> Opcodes;
  timing::Estimate Time;
};

struct Trace {
  /// A global id without the offset.
  std::array<uint64_t, 3> Item;
  /// Gets each instruction that the item executes, and the values that it
  /// leaves in registers.
  std::function<void(uint32_t Address, const std::string &Instruction,
                     std::span<const uint32_t> Results)>
      OnStep;
};

using pm4::Registers, settings::Rounding;

/// Behaviour for which there is no evidence. docs/card.md says what the card
/// does in its place, when told to.
enum class Guess : uint8_t {
  BufferEnds,
  OwnScratch,
  FilterBits,
  WideShifts,
  HalfRounding,
  IndexWrap
};

struct GuessSet {
  uint32_t Bits = 0;

  bool has(Guess G) const { return (Bits >> unsigned(G)) & 1; }
  auto operator<=>(const GuessSet &) const = default;
};

struct Options {
  /// Throws std::invalid_argument.
  static Options fromSettings();

  /// Also report accesses outside a buffer, and reads of unfinished writes.
  bool Check = false;
  /// The runtime is to build sources with probes.
  bool Probe = false;
  /// Patterns for the names of kernels whose probes it ignores.
  std::string Unchecked;
  /// The kernel of the present dispatch, if the driver has told.
  const llvm::clover::KernelDescriptor *Launched = nullptr;
  /// In checking mode, it decides how the wavefronts of a group take turns.
  uint32_t Seed = 0;
  Rounding Approximations = Rounding::Nearest;
  GuessSet Quirks;
  /// For one launch; zero is no limit.
  std::chrono::duration<double> TimeLimit{};
  /// What the launch's earlier dispatches have taken of that.
  std::chrono::duration<double> TimeSpent{};
  /// Zero is one for each core.
  unsigned Threads = 0;
  std::function<void(const Statistics &)> OnLaunch;
  std::function<void(const Statistics &, const timing::Costs &)> OnProfile;
  std::optional<Trace> Tracing;

  bool counts() const { return OnLaunch || OnProfile; }
  unsigned threads() const;
};

} // namespace r600::card

#endif // R600_CLOVER_SIMULATOR_CARD_OPTIONS_H
